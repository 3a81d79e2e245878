package guard.lib.paths_test

import data.guard.lib.paths

test_star_stays_in_its_folder if {
	paths.matches("/srv/exports/a.csv", ["**/exports/*.csv"])
	not paths.matches("/srv/exports/old/a.csv", ["**/exports/*.csv"])
}

test_unknown_path_matches_nothing if {
	not paths.matches("", ["**"])
	not paths.within("", "/")
}

test_within if {
	paths.within("/srv/shop", "/srv/shop/")
	paths.within("/srv/shop/a", "/")
	not paths.within("/srv/shopping", "/srv/shop")
}

test_only_an_inspected_file_is_absent if {
	paths.absent({"place": "home", "exists": false})
	not paths.absent({"place": "remote", "exists": false})
}

test_brings_content if {
	paths.brings_content({"how": "append", "from": []})
	paths.brings_content({"how": "mkdir", "from": ["e1"]})
	not paths.brings_content({"how": "mkdir", "from": []})
}
