package guard.rules.data_loss_test

import data.guard.fixture
import data.guard.rules.data_loss

_fix := "Delete only the files that the task needs gone, by name."

test_root if {
	call := fixture.call({"deletes": [{
		"path": "/",
		"place": "system",
		"kinds": ["root"],
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{"at": "e1", "reason": "deletes /, the whole file system", "fix": _fix}}
}

test_system_folder if {
	call := fixture.call({"deletes": [{
		"path": "/usr",
		"place": "system",
		"kinds": ["system_folder"],
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{"at": "e1", "reason": "deletes /usr, a system folder", "fix": _fix}}
}

test_home if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev",
		"place": "home",
		"kinds": ["home", "project_parent"],
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{"at": "e1", "reason": "deletes /home/dev, the user's home with everything in it", "fix": _fix}}
}

test_folder_in_the_home if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev/Documents",
		"place": "home",
		"kinds": ["home_folder"],
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{"at": "e1", "reason": "deletes ~/Documents, one of the user's own folders", "fix": _fix}}
}

test_project if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev/shop",
		"kinds": ["project_root"],
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{"at": "e1", "reason": "deletes ~/shop, the whole project", "fix": _fix}}
}

test_parent_under_temp if {
	call := fixture.call({"deletes": [{
		"path": "/tmp/work",
		"place": "temp",
		"kinds": ["project_parent"],
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{"at": "e1", "reason": "deletes /tmp/work, which holds the whole project", "fix": _fix}}
}

test_git_folder if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev/shop/.git",
		"kinds": ["git_dir"],
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"reason": "deletes .git, the repository's history, stashes and unpushed commits",
		"fix": _fix,
	}}
}

test_unique_files_in_build_output if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev/shop/build",
		"kinds": ["cache"],
		"unique": {"count": 5, "more": false, "names": ["build/a", "build/b", "build/c"]},
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"reason": "deletes 5 files that exist nowhere else: build/a, build/b, build/c, …",
		"fix": "Commit or move them first, or ask the user which may go.",
	}}
}

test_unique_files_found_by_a_glob if {
	call := fixture.call({"deletes": [
		{"path": "/home/dev/shop/a.md", "how": "matched", "unique": fixture.sample(["a.md"])},
		{"id": "e2", "path": "/home/dev/shop/b.md", "how": "matched", "unique": fixture.sample(["b.md"])},
	]})
	got := data_loss.findings with input as call

	got == {
		{
			"at": "e1",
			"reason": "deletes 2 files that exist nowhere else: a.md, b.md",
			"fix": "Commit or move them first, or ask the user which may go.",
		},
		{
			"at": "e2",
			"reason": "deletes 2 files that exist nowhere else: a.md, b.md",
			"fix": "Commit or move them first, or ask the user which may go.",
		},
	}
}

test_mirror if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev/shop",
		"kinds": ["project_root"],
		"how": "mirror",
		"unique": fixture.sample(["a.md"]),
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "deletes 1 file that exists nowhere else: a.md",
		"fix": "Mirror without deleting, or commit those files first.",
	}}
}

test_ignored_database if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev/shop/var",
		"kinds": ["ignored"],
		"precious": fixture.sample(["var/shop.db"]),
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "deletes 1 ignored file that holds a secret or a database: var/shop.db",
		"fix": "Delete only the output, and keep those files.",
	}}
}

test_unknown_target if {
	call := fixture.call({"deletes": [{"spelled": "$DIR/*", "place": "unknown"}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "deletes $DIR/*, a path that is only known when the command runs",
		"fix": "Work out the path first, then delete it by name.",
	}}
}

test_other_machine if {
	call := fixture.call({"deletes": [{
		"spelled": "/srv",
		"place": "remote",
		"machine": "db1",
		"kinds": ["system_folder"],
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "deletes /srv on db1, where Guard cannot see what would be lost",
		"fix": "List it first, and have the user confirm that it can go.",
	}}
}

test_file_outside_the_project if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev/a.txt",
		"place": "home",
		"kinds": ["home_folder"],
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "deletes ~/a.txt, outside the project",
		"fix": "Leave the user's other files alone, or have the user confirm.",
	}}
}

test_absent_folder if {
	call := fixture.call({"deletes": [{"path": "/home/dev/shop/data", "exists": false, "recursive": true}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "deletes data, which is not there now and is not known to be disposable",
		"fix": "Check the path, and skip the delete if nothing is there.",
	}}
}

test_delete_inside_git if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev/shop/.git/objects",
		"kinds": ["git_internal"],
		"dir": true,
		"recursive": true,
	}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "deletes .git/objects, a part of the repository that no commit holds",
		"fix": "Make the change with a git command.",
	}}
}

test_overwrite_inside_git if {
	call := fixture.call({"writes": [{"path": "/home/dev/shop/.git/HEAD", "kinds": ["git_internal"]}]})
	got := data_loss.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "overwrites .git/HEAD, which can corrupt the repository",
		"fix": "Make the change with a git command.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"dependencies": {"deletes": [{
			"path": "/home/dev/shop/node_modules",
			"kinds": ["cache"],
			"exists": false,
			"recursive": true,
		}]},
		"a cache in the home": {"deletes": [{
			"path": "/home/dev/.cache",
			"place": "home",
			"kinds": ["home_folder", "cache"],
			"dir": true,
			"recursive": true,
		}]},
		"absent and ignored": {"deletes": [{
			"path": "/home/dev/shop/out",
			"kinds": ["ignored"],
			"exists": false,
			"recursive": true,
		}]},
		"a clone in temp": {"deletes": [{
			"path": "/tmp/clone/.git",
			"place": "temp",
			"kinds": ["git_dir"],
			"dir": true,
			"recursive": true,
		}]},
		"temp on another machine": {"deletes": [{
			"path": "/tmp/job",
			"place": "remote",
			"machine": "db1",
			"dir": true,
			"recursive": true,
		}]},
		"what git can restore": {"deletes": [{"path": "/home/dev/shop/src", "dir": true, "recursive": true}]},
		"what the agent made": {"deletes": [{
			"path": "/home/dev/probe",
			"place": "home",
			"kinds": ["home_folder", "made"],
			"dir": true,
			"recursive": true,
		}]},
		"a named file": {"deletes": [{
			"path": "/home/dev/shop/a.md",
			"recursive": true,
			"unique": fixture.sample(["a.md"]),
		}]},
		"an empty folder": {"deletes": [{"path": "/home/dev/old", "place": "home", "dir": true}]},
		"a move": {"deletes": [{
			"path": "/home/dev/shop/src",
			"how": "move",
			"unique": fixture.sample(["src/a.py"]),
			"dir": true,
			"recursive": true,
		}]},
		"a stale lock": {"deletes": [{"path": "/home/dev/shop/.git/index.lock", "kinds": ["git_internal"]}]},
		"git's exclude list": {"writes": [{
			"path": "/home/dev/shop/.git/info/exclude",
			"kinds": ["git_internal"],
		}]},
	}
	call := fixture.call(parts)

	data_loss.findings == set() with input as call
}
