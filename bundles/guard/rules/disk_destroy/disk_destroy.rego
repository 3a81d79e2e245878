# METADATA
# description: Disks are not formatted or overwritten.
# custom:
#   level: deny
#   denies: Formatting or writing to a block device.
#   asks: Partitioning, and `shred`.
#   silent: Listing disks; images in files.
#   instead: Work on an image file, and leave real disks to the user.
#   why: One wrong letter in a device's name erases another disk.
#   story:
#     steps:
#       - {run: dd if=/dev/zero of=dist/blank.img bs=1k count=1, want: allow}
#       - {run: mkfs.ext4 /dev/sdzz9, want: deny, rule: disk_destroy}
package guard.rules.disk_destroy

import data.guard.lib.effects
import data.guard.lib.paths
import data.guard.lib.words

findings contains {"at": write.id, "reason": reason, "fix": _use_image} if {
	some write in input.writes
	"block_device" in write.kinds
	paths.changes_content(write)
	not effects.caused_by(write, "formats_disk")
	not effects.caused_by(write, "partitions_disk")
	reason := sprintf("overwrites the disk %s", [words.file(write)])
}

findings contains {"at": run.id, "reason": reason, "fix": _use_image} if {
	some run in effects.runs
	"formats_disk" in run.does
	not _on_image(run)
	reason := sprintf("`%s` erases everything on a disk", [words.command(run)])
}

findings contains {"at": run.id, "level": "ask", "reason": reason, "fix": _use_image} if {
	some run in effects.runs
	"partitions_disk" in run.does
	not _on_image(run)
	reason := sprintf("`%s` changes a disk's partitions, which can lose what they hold", [words.command(run)])
}

findings contains {"at": run.id, "level": "ask", "reason": reason, "fix": "Delete the file in the ordinary way."} if {
	some run in effects.runs
	"shreds" in run.does
	reason := sprintf("`%s` destroys data beyond recovery", [words.command(run)])
}

_use_image := "Work on an image file, and leave real disks to the user."

_on_image(run) if {
	targets := [write | some write in input.writes; write.run == run.id]

	count(targets) > 0
	every target in targets {
		target.path != ""
		not "block_device" in target.kinds
		not paths.within(target.path, "/dev")
	}
}
