package shell

import "slices"

// All that a branch or a subshell can change is a variable. These have names that no script can use.
const (
	dirName       = "."      // the working directory
	dirStackName  = ".."     // what pushd has put aside
	argsName      = "@"      // the positional parameters
	functionSpace = "()"     // before a function's name
	aliasSpace    = "alias " // before an alias's name
	fileSpace     = "file "  // before a path that a test has found to be there or not
	optionSpace   = "set "   // before an option's long name
)

type presence uint8

const (
	// inherited may be anything that the environment holds.
	inherited presence = iota
	assigned
	removed
)

type variable struct {
	value
	presence presence
	exported bool
	// list says that the text is a list of items.
	list bool
	// reference says that the text names the variable that is meant.
	reference bool
	// keys holds the key of each item, unless they count from 0. For a choice it holds the texts left.
	keys      []string
	functions []*function
}

func scalar(v value) variable { return variable{value: v, presence: assigned} }

func array(items []value) variable {
	return variable{value: listOf(items), presence: assigned, list: true}
}

// asList returns the variable's text as a list.
func (v variable) asList() value {
	if v.list || v.presence != assigned {
		return v.value
	}
	return v.with(v.text + itemEnd)
}

// scope holds one process's variables, with a trail by which changes can be undone.
type scope struct {
	parent *scope
	// dir is where a process without a parent starts.
	dir   string
	vars  map[string]variable
	trail []change
}

type change struct {
	name string
	old  variable
	had  bool
}

func (s *scope) get(name string) variable {
	if v, ok := s.vars[name]; ok {
		return v
	}
	if s.parent != nil {
		if v := s.parent.get(name); v.exported || name == dirName {
			return v
		}
	} else if name == dirName {
		return scalar(value{text: s.dir})
	}
	return variable{}
}

func (s *scope) set(name string, v variable) {
	if s.vars == nil {
		s.vars = map[string]variable{}
	}
	old, had := s.vars[name]
	s.trail = append(s.trail, change{name, old, had})
	s.vars[name] = v
}

// undo takes back all changes since the trail had the given length.
func (s *scope) undo(length int) {
	for _, c := range slices.Backward(s.trail[length:]) {
		if c.had {
			s.vars[c.name] = c.old
		} else {
			delete(s.vars, c.name)
		}
	}
	s.trail = s.trail[:length]
}

func (in *interp) dir() string { return in.scope.get(dirName).text }

func (in *interp) option(name string) bool {
	return in.scope.get(optionSpace+name).text == "on"
}

func (in *interp) setOption(name string, on bool) {
	state := "off"
	if on {
		state = "on"
	}
	in.scope.set(optionSpace+name, scalar(value{text: state}))
}
