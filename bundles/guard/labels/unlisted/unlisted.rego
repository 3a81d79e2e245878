# METADATA
# description: Data from a folder with too many files to list, which may lack the labels that they would give it.
package guard.labels.unlisted

marks contains read.id if {
	some read in input.reads
	read.unlisted == true
}
