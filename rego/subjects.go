package rego

import (
	"reflect"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// subjectKey stands in a probe's path for the member that a body is looking at.
const subjectKey = "\x01"

// subjects picks those members of a list in the input for which a body can hold.
// So one rm among 10,000 commands costs a rule no more than a lone rm.
type subjects struct {
	path   []string
	need   need
	root   *branch
	probes int
}

// narrow makes a body's first loop over the input go over [subjectsVar]. Without such a loop it returns the body and nil.
func narrow(compiler *ast.Compiler, rule *ast.Rule) (ast.Body, *subjects) {
	body := rule.Body
	for i, expr := range body {
		member, key, path := loopIn(expr)
		if path == nil || mentions(body[:i], member) || mentions(slices.Concat(body[:i], body[i+1:]), key) || rule.Head.Key.Vars().Contains(key) {
			continue
		}
		rest := newAnalysis(compiler).begin()
		rest.aliases[member] = ast.RefTerm(ast.InputRootDocument, ast.StringTerm(subjectKey))
		rest.addAll(body[i+1:])
		chosen := &subjects{path: path, need: below(subjectKey, rest.needs), root: &branch{}}
		chosen.probes = chosen.root.addAll(chosen.need)

		narrowed := slices.Clone(body)
		narrowed[i] = ast.Equality.Expr(ast.NewTerm(member), ast.RefTerm(ast.NewTerm(subjectsVar), ast.NewTerm(key)))
		narrowed[i].Index, narrowed[i].Location = expr.Index, expr.Location
		return narrowed, chosen
	}
	return body, nil
}

// loopIn reads "some member in" a list of the input, or in the library's set of all runs. For anything else the path is nil.
func loopIn(expr *ast.Expr) (member, key ast.Var, path []string) {
	if !expr.IsEquality() || expr.Negated || len(expr.With) > 0 {
		return "", "", nil
	}
	member, _ = expr.Operand(0).Value.(ast.Var)
	ref, _ := expr.Operand(1).Value.(ast.Ref)
	if member == "" || len(ref) < 3 {
		return "", "", nil
	}
	list := ref[:len(ref)-1]
	switch key, _ = ref[len(list)].Value.(ast.Var); {
	case key == "" || key == member:
	case list.Equal(everyRun):
		path = runsPath
	case list.HasPrefix(ast.InputRootRef) && !slices.Contains(pathOf(list), anyKey) && pathOf(list)[0] != configField:
		path = pathOf(ref)
	}
	return member, key, path
}

func mentions(body ast.Body, name ast.Var) bool {
	return body.Vars(ast.VarVisitorParams{}).Contains(name)
}

// below keeps what a need asks of one key of the input, with paths from there on.
func below(key string, condition need) need {
	each := func(parts []need) (kept []need) {
		for _, part := range parts {
			kept = append(kept, below(key, part))
		}
		return kept
	}
	switch condition := condition.(type) {
	case allOf:
		return allOf(each(condition))
	case anyOf:
		return anyOf(each(condition))
	case *probe:
		if condition.path[0] == key {
			return &probe{path: condition.path[1:], values: condition.values, excluded: condition.excluded}
		}
	}
	return allOf{}
}

// of returns the members for which the body can hold.
func (s *subjects) of(input reflect.Value) (members []reflect.Value) {
	found := newHits(s.probes)
	eachAt(input, s.path, func(member reflect.Value) {
		clear(found)
		if s.root.visit(member, found); s.need.met(found) {
			members = append(members, member)
		}
	})
	return members
}
