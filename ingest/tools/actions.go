package tools

// action is something that a table entry can say that a tool does.
type action struct {
	// do adds the effects. It is nil where the action amounts to command lines.
	do func(*use)
	// needs are the kinds of argument without which the action cannot be judged.
	needs []role
	// shows is the kind of argument that users know the call by.
	shows role
}

func actionNamed(name string) action {
	switch name {
	case "shell", "remote":
		return on("command", nil)
	case "keys":
		return action{}
	case "code":
		return on("code", nil)
	case "sql":
		return on("sql", (*use).query)
	case "environment":
		return action{do: (*use).printEnvironment}
	case "unbranch":
		return on("branch", (*use).deleteBranch)

	case "read":
		return on("path", (*use).read)
	case "attach":
		return action{do: (*use).read, shows: "path"}
	case "list":
		return action{do: (*use).list, shows: "pattern"}
	case "search":
		return on("pattern", (*use).search)

	case "write":
		return on("path", func(u *use) { u.write("replace") }, "text")
	case "append":
		return on("path", func(u *use) { u.write("append") }, "text")
	case "change":
		return on("path", func(u *use) { u.writeText("edit", "") })
	case "mkdir":
		return on("path", func(u *use) { u.writeText("mkdir", "") })
	case "edit":
		return on("path", (*use).edit)
	case "unguard":
		return on("path", (*use).unguard)
	case "patch":
		return on("patch", (*use).patch)
	case "copy":
		return on("source", func(u *use) { u.transferAll("replace") }, "destination")
	case "move":
		return on("source", func(u *use) { u.transferAll("move") }, "destination")
	case "delete":
		return on("path", (*use).delete)
	case "touch":
		return on("path", (*use).touch)

	case "send":
		return action{do: (*use).send}
	case "fetch":
		return on("url", (*use).fetch)
	case "links":
		return on("url", (*use).fetchLinks)
	case "open":
		return on("url", (*use).open)
	case "resource":
		return on("url", (*use).resource)
	}
	panic("table of tools: no action " + name)
}

// on describes an action on one kind of argument.
func on(subject role, do func(*use), alsoNeeds ...role) action {
	return action{do: do, needs: append(alsoNeeds, subject), shows: subject}
}
