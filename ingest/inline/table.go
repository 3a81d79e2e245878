package inline

import (
	"embed"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed calls/*.yaml
var tableFiles embed.FS

// entry says what some functions do. Each file in calls/ is a list of entries.
type entry struct {
	// Names are separated by spaces: module.function, type#method, or #method for any receiver.
	// A method's receiver is its first argument. module.{a,b} stands for both.
	Names string
	// Does names one of the actions. Without it the result is the first argument.
	Does string
	// Alias makes the names stand for another module or function.
	Alias string
	// Yields is the type of the result, or the module whose functions it has as methods.
	Yields string
	// Property says that the name has its value without being called.
	Property bool
	// Value is the action's own parameter, such as a constant's text, a default path or mode, or a request's method.
	Value string
	// Skip is the number of leading arguments that do not matter.
	Skip int
	// Prints says that a process's output is shown unless it is captured.
	Prints bool
	// Recursive says that the call always covers everything below a path.
	Recursive bool
	// Each says that every argument is a path.
	Each bool
	// Stores says that a method keeps its result in its receiver.
	Stores bool
	// Channel is how a connection is made.
	Channel string
}

// table holds a language's entries by name.
type table map[string]*entry

var tables = sync.OnceValue(func() map[Language]func() table {
	loaders := map[Language]func() table{}
	for _, language := range []Language{Python, Node, Ruby, Perl, PHP} {
		loaders[language] = sync.OnceValue(func() table { return loadTable(language) })
	}
	return loaders
})

func loadTable(language Language) table {
	var entries []*entry
	file, err := tableFiles.ReadFile("calls/" + string(language) + ".yaml")
	if err == nil {
		err = yaml.Unmarshal(file, &entries)
	}
	if err != nil {
		panic("the table of " + string(language) + " calls: " + err.Error())
	}
	t := table{}
	for _, e := range entries {
		for name := range strings.FieldsSeq(e.Names) {
			prefix, choices, _ := strings.Cut(strings.TrimSuffix(name, "}"), "{")
			for choice := range strings.SplitSeq(choices, ",") {
				t[prefix+choice] = e
			}
		}
	}
	return t
}

func (t table) does(name string) string {
	if e := t[name]; e != nil {
		return e.Does
	}
	return ""
}

func (t table) canonical(name string) string {
	if e := t[name]; e != nil && e.Alias != "" {
		return e.Alias
	}
	return name
}

// method finds the entry for a method of a type, or else of any receiver, and its name in the table.
func (t table) method(receiver, name string) (*entry, string) {
	if e := t[receiver+"#"+name]; e != nil {
		return e, receiver + "." + name
	}
	return t["#"+name], name
}
