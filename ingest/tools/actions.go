package tools

import "sync"

// action is something that a table entry can say that a tool does.
type action struct {
	// do adds the effects. It is nil where the action amounts to command lines.
	do func(*use)
	// needs are the kinds of argument without which the action cannot be judged.
	needs []role
	// shows is the kind of argument that users know the call by.
	shows role
}

// actions cannot be a sync.OnceValue: they look one another up, which would be a cycle of initialisation.
var actions struct {
	once   sync.Once
	byName map[string]action
}

func actionNamed(name string) action {
	actions.once.Do(func() { actions.byName = allActions() })
	return actions.byName[name]
}

func allActions() map[string]action {
	return map[string]action{
		"shell":       on("command", nil),
		"remote":      on("command", nil),
		"keys":        {},
		"code":        on("code", nil),
		"sql":         on("sql", (*use).query),
		"environment": {do: (*use).printEnvironment},
		"unbranch":    on("branch", (*use).deleteBranch),

		"read":   on("path", (*use).read),
		"attach": {do: (*use).read, shows: "path"},
		"list":   {do: (*use).list, shows: "pattern"},
		"search": on("pattern", (*use).search),

		"write":   on("path", func(u *use) { u.write("replace") }, "text"),
		"append":  on("path", func(u *use) { u.write("append") }, "text"),
		"change":  on("path", func(u *use) { u.writeText("edit", "") }),
		"mkdir":   on("path", func(u *use) { u.writeText("mkdir", "") }),
		"edit":    on("path", (*use).edit),
		"unguard": on("path", (*use).unguard),
		"patch":   on("patch", (*use).patch),
		"copy":    on("source", func(u *use) { u.transferAll("replace") }, "destination"),
		"move":    on("source", func(u *use) { u.transferAll("move") }, "destination"),
		"delete":  on("path", (*use).delete),
		"touch":   on("path", (*use).touch),

		"send":     {do: (*use).send},
		"fetch":    on("url", (*use).fetch),
		"links":    on("url", (*use).fetchLinks),
		"open":     on("url", (*use).open),
		"resource": on("url", (*use).resource),
	}
}

// on describes an action on one kind of argument.
func on(subject role, do func(*use), alsoNeeds ...role) action {
	return action{do: do, needs: append(alsoNeeds, subject), shows: subject}
}
