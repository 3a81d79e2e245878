package programs

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
)

// rule is one item of an entry's uses: it turns the values that it selects into a [Use].
type rule interface {
	applies(*call) bool
	apply(*call)
}

// anyRule is a rule of the kind that one of its keys names.
type anyRule struct{ rule }

func (r *anyRule) UnmarshalYAML(decode func(any) error) error {
	var keys map[string]yaml.Node
	if err := decode(&keys); err != nil {
		return err
	}
	for key := range keys {
		if r.rule = newRule(key); r.rule != nil {
			return decode(r.rule)
		}
	}
	return errors.New("a use needs a key that names its kind, such as read or send")
}

func newRule(kind string) rule {
	switch kind {
	case "chdir":
		return &chdirRule{}
	case "set":
		return &setRule{}
	case "print_env":
		return &printEnvRule{}
	case "read", "input":
		return &readRule{}
	case "write":
		return &writeRule{}
	case "delete":
		return &deleteRule{}
	case "copy":
		return &copyRule{}
	case "extract":
		return &extractRule{}
	case "send":
		return &sendRule{}
	case "run":
		return &runRule{}
	case "code":
		return &codeRule{}
	case "task":
		return &taskRule{}
	case "push":
		return &pushRule{}
	case "install":
		return &installRule{}
	}
	return nil
}

// when is the condition that any rule may have.
type when struct{ If condition }

func (w when) applies(c *call) bool { return w.If == nil || w.If.holds(c) }

type chdirRule struct {
	when  `yaml:",inline"`
	Chdir selector
}

func (r *chdirRule) apply(c *call) {
	for _, path := range paths(r.Chdir.values(c)) {
		c.add(&Chdir{Path: path})
	}
}

type setRule struct {
	when       `yaml:",inline"`
	Set, Value selector
	Lasting    bool
}

func (r *setRule) apply(c *call) {
	for _, v := range r.Set.values(c) {
		if r.Value != nil {
			c.add(&SetEnv{Name: v, Value: r.Value.value(c), Lasting: r.Lasting})
		} else if i := strings.IndexByte(v.Text, '='); i > 0 {
			c.add(&SetEnv{Name: v.cut(0, i), Value: v.from(i + 1), Lasting: r.Lasting})
		}
	}
}

type printEnvRule struct {
	when  `yaml:",inline"`
	Names selector `yaml:"print_env"`
}

func (r *printEnvRule) apply(c *call) { c.add(&PrintEnv{Names: r.Names.values(c)}) }

type runRule struct {
	when         `yaml:",inline"`
	Run, Machine selector
}

func (r *runRule) apply(c *call) {
	if argv := r.Run.values(c); len(argv) > 0 {
		c.add(&Wrap{Argv: argv, Machine: r.Machine.value(c)})
	}
}

type codeRule struct {
	when                      `yaml:",inline"`
	Language                  string `yaml:"code"`
	Text, File, Args, Machine selector
	Endings                   []string
	Joined, Module            bool
	Printed, Keys, Traced     condition
}

func (r *codeRule) apply(c *call) {
	args, machine := r.Args.values(c), r.Machine.value(c)
	add := func(source Source, text []Value) {
		c.add(&Code{
			Language: r.Language, Source: source, Text: text, Args: args, Machine: machine, Endings: r.Endings, Module: r.Module,
			Printed: r.Printed.holds(c), Keys: r.Keys.holds(c), Traced: r.Traced.holds(c),
		})
	}
	texts := r.Text.values(c)
	if r.Joined && len(texts) > 0 {
		add(Literal, texts)
	} else {
		for _, text := range texts {
			add(Literal, []Value{text})
		}
	}
	for _, file := range r.File.values(c) {
		if isStandard(file) {
			add(Stdin, nil)
		} else if file.Given() {
			add(File, []Value{file})
		}
	}
}

type taskRule struct {
	when                          `yaml:",inline"`
	Runner                        string `yaml:"task"`
	Names, File, Args, Workspaces selector
	All                           condition
	OrProgram                     bool `yaml:"or_program"`
}

func (r *taskRule) apply(c *call) {
	c.add(&Task{
		Runner: r.Runner, Names: r.Names.values(c), File: r.File.value(c), Args: r.Args.values(c), OrProgram: r.OrProgram,
		Workspaces: r.Workspaces.values(c), All: r.All.holds(c),
	})
}

type pushRule struct {
	when    `yaml:",inline"`
	Branch  selector `yaml:"push"`
	Deletes condition
}

func (r *pushRule) apply(c *call) {
	for _, branch := range r.Branch.values(c) {
		c.add(&Push{Branch: branch, Delete: r.Deletes.holds(c)})
	}
}
