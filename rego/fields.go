package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// fieldsOf returns the top fields of the input that the rules can reach, by themselves or through
// their helpers, with [anyKey] for all. Only those have to be converted to evaluate them.
func (a *analysis) fieldsOf(rules ...*ast.Rule) (fields []string) {
	for _, rule := range rules {
		if _, known := a.fields[rule]; !known {
			a.fields[rule] = nil
			own := fieldsIn(rule)
			for branch := rule; branch != nil; branch = branch.Else {
				for helper := range a.compiler.Graph.Dependencies(branch) {
					own = append(own, a.fieldsOf(helper.(*ast.Rule))...)
				}
			}
			a.fields[rule] = slices.Compact(slices.Sorted(slices.Values(own)))
		}
		fields = append(fields, a.fields[rule]...)
	}
	return slices.Compact(slices.Sorted(slices.Values(fields)))
}

func fieldsIn(rule *ast.Rule) (fields []string) {
	var visitor *ast.GenericVisitor
	visitor = ast.NewGenericVisitor(func(node any) bool {
		if ref, isRef := node.(ast.Ref); isRef && len(ref) > 1 && ref.HasPrefix(ast.InputRootRef) {
			fields = append(fields, pathOf(ref)[0])
			for _, key := range ref[1:] {
				visitor.Walk(key)
			}
			return true
		}
		if name, isVar := node.(ast.Var); isVar && name == ast.InputRootDocument.Value {
			fields = append(fields, anyKey)
		}
		return false
	})
	visitor.Walk(rule)
	return fields
}
