package rego

import (
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// fieldsOf returns the top fields of the input that a query can reach, by itself or through helpers, with
// [anyKey] for all. Only those have to be converted to evaluate it. Documents below known are not followed.
func fieldsOf(compiler *ast.Compiler, query ast.Body, known ast.Ref) []string {
	r := reach{compiler: compiler, known: known, fields: map[string]bool{}, followed: map[*ast.Rule]bool{}}
	r.body(query, ast.NewVarSet())
	return slices.Sorted(maps.Keys(r.fields))
}

type reach struct {
	compiler *ast.Compiler
	known    ast.Ref
	fields   map[string]bool
	followed map[*ast.Rule]bool
}

// body relies on the compiler's order, in which a variable has its value from its first expression on.
func (r *reach) body(body ast.Body, bound ast.VarSet) {
	for _, expr := range body {
		r.walk(expr, bound)
		bound.Update(expr.Vars(ast.VarVisitorParams{SkipClosures: true}))
	}
}

func (r *reach) walk(node any, bound ast.VarSet) {
	ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case ast.Body:
			// OPA may evaluate a comprehension once for all values of the variables around it.
			r.body(node, ast.NewVarSet())
			return true
		case ast.Ref:
			r.ref(node, bound)
			return true
		case *ast.With:
			r.fields[anyKey] = true
		case ast.Var:
			if node == ast.InputRootDocument.Value {
				r.fields[anyKey] = true
			}
		}
		return false
	}).Walk(node)
}

func (r *reach) ref(ref ast.Ref, bound ast.VarSet) {
	for _, key := range ref[1:] {
		r.walk(key, bound)
	}
	switch {
	case len(ref) > 1 && ref.HasPrefix(ast.InputRootRef):
		r.fields[pathOf(ref)[0]] = true
	case !ref.HasPrefix(ast.DefaultRootRef):
		r.walk(ref[0], bound)
	case r.known != nil && ref.HasPrefix(r.known):
	case len(ref) > len(effectByID) && ref.HasPrefix(effectByID) && len(ref[len(effectByID)].Vars().Diff(bound)) == 0:
		// The index answers.
	default:
		for _, helper := range r.compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{IncludeHiddenModules: true}) {
			r.rule(helper)
		}
	}
}

func (r *reach) rule(rule *ast.Rule) {
	for ; rule != nil && !r.followed[rule]; rule = rule.Else {
		r.followed[rule] = true
		r.walk(rule.Head, ast.NewVarSet())
		r.body(rule.Body, rule.Head.Args.Vars())
	}
}
