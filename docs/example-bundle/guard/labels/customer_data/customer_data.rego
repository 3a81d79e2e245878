package guard.labels.customer_data

marks contains read.id if {
	some read in input.reads
	glob.match("**/exports/*.csv", ["/"], read.path)
}
