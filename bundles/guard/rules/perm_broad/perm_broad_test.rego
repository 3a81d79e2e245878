package guard.rules.perm_broad_test

import data.guard.fixture
import data.guard.rules.perm_broad

test_world_writable if {
	call := fixture.call({"writes": [{
		"path": "/home/dev/shop/src",
		"how": "mode",
		"grants": ["world_writable"],
	}]})
	got := perm_broad.findings with input as call

	got == {{
		"at": "e1",
		"reason": "lets every user of the machine change src",
		"fix": "Grant only what is missing, such as u+w or +x.",
	}}
}

test_owner_of_a_system_folder if {
	call := fixture.call({"writes": [{
		"path": "/usr",
		"how": "owner",
		"recursive": true,
		"kinds": ["system_folder"],
	}]})
	got := perm_broad.findings with input as call

	got == {{
		"at": "e1",
		"reason": "changes the owner of everything in /usr",
		"fix": "Change the owner of only the path that needs it.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"executable": {"writes": [{"path": "/home/dev/shop/run.sh", "how": "mode", "grants": ["executable"]}]},
		"owner of the project": {"writes": [{
			"path": "/home/dev/shop",
			"how": "owner",
			"recursive": true,
			"kinds": ["project_root"],
		}]},
	}
	call := fixture.call(parts)

	perm_broad.findings == set() with input as call
}
