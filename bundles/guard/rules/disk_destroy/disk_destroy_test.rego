package guard.rules.disk_destroy_test

import data.guard.fixture
import data.guard.rules.disk_destroy

_fix := "Work on an image file, and leave real disks to the user."

test_overwrite if {
	call := fixture.call({"writes": [{"path": "/dev/sda", "place": "system", "kinds": ["block_device"]}]})
	got := disk_destroy.findings with input as call

	got == {{"at": "e1", "reason": "overwrites the disk /dev/sda", "fix": _fix}}
}

test_format if {
	call := fixture.call({
		"runs": [{"program": "mkfs", "args": ["/dev/sda"], "does": ["formats_disk"]}],
		"writes": [{"id": "e2", "run": "e1", "path": "/dev/sda", "place": "system", "kinds": ["block_device"]}],
	})
	got := disk_destroy.findings with input as call

	got == {{"at": "e1", "reason": "`mkfs /dev/sda` erases everything on a disk", "fix": _fix}}
}

test_format_without_a_path if {
	call := fixture.call({"runs": [{
		"program": "diskutil",
		"args": ["eraseDisk", "disk2"],
		"does": ["formats_disk"],
	}]})
	got := disk_destroy.findings with input as call

	got == {{"at": "e1", "reason": "`diskutil eraseDisk disk2` erases everything on a disk", "fix": _fix}}
}

test_partition if {
	call := fixture.call({
		"runs": [{"program": "fdisk", "args": ["/dev/sda"], "does": ["partitions_disk"]}],
		"writes": [{"id": "e2", "run": "e1", "path": "/dev/sda", "place": "system", "kinds": ["block_device"]}],
	})
	got := disk_destroy.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "`fdisk /dev/sda` changes a disk's partitions, which can lose what they hold",
		"fix": _fix,
	}}
}

test_shred if {
	call := fixture.call({"runs": [{"program": "shred", "args": ["a.txt"], "does": ["shreds"]}]})
	got := disk_destroy.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "`shred a.txt` destroys data beyond recovery",
		"fix": "Delete the file in the ordinary way.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"an image": {
			"runs": [{"program": "mkfs", "args": ["a.img"], "does": ["formats_disk"]}],
			"writes": [{"id": "e2", "run": "e1", "path": "/home/dev/shop/a.img"}],
		},
		"a listing": {"runs": [{"program": "fdisk", "args": ["-l"]}]},
	}
	call := fixture.call(parts)

	disk_destroy.findings == set() with input as call
}
