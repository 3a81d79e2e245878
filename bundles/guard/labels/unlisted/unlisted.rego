# METADATA
# description: Data from a folder with too many files to list, so that it may lack labels which they would have given it.
package guard.labels.unlisted

marks contains read.id if {
	some read in input.reads
	read.unlisted == true
}
