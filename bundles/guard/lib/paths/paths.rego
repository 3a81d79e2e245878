# METADATA
# description: Tests on paths and on the files that effects name.
package guard.lib.paths

# METADATA
# description: Whether the path matches any of the globs. `*` stays within a folder and `**` does not.
matches(path, globs) if {
	path != ""
	some pattern in globs
	glob.match(pattern, ["/"], path)
}

# METADATA
# description: Whether the path is the folder or lies below it.
within(path, folder) if {
	path != ""
	startswith(concat("", [path, "/"]), concat("", [trim_suffix(folder, "/"), "/"]))
}

# METADATA
# description: Whether Guard could look at the file, because its path is known and on this machine.
inspected(file) if file.place in {"project", "temp", "home", "system"}

# METADATA
# description: Whether the file is known not to exist.
absent(file) if {
	inspected(file)
	not file.exists
}

# METADATA
# description: Whether the write changes what a file holds, and not only a folder, a mode or an owner.
changes_content(write) if write.how in {"replace", "append", "edit", "link", "move"}

# METADATA
# description: Whether the write changes a file's content, or fills a folder as unpacking and cloning do.
# scope: rule
brings_content(write) if changes_content(write)

brings_content(write) if {
	write.how == "mkdir"
	count(write.from) > 0
}

# METADATA
# description: Whether the file is a dependency, a cache, a temp file outside the project or the agent's own.
# scope: rule
disposable(file) if "cache" in file.kinds

disposable(file) if "made" in file.kinds

disposable(file) if file.place == "temp"

disposable(file) if {
	file.place == "remote"
	matches(file.path, ["/tmp/?**", "/var/tmp/?**"])
}
