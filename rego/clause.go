package rego

import (
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
)

// clause is a part of a package's findings or marks that can be evaluated by itself: one body of
// a set, or all of any other document. So a call pays only for the bodies that can hold for it.
type clause struct {
	location *ast.Location
	need     need
	// plan is made at first use, since most clauses are never needed.
	plan func() plan
}

// plan is how a clause is evaluated.
type plan struct {
	query ast.Body
	// fields are the parts of the input that the query can reach.
	fields []string
	// subjects is nil unless the query expects [subjectsVar] to be bound.
	subjects *subjects
}

const (
	resultVar   = ast.Var("$result")
	subjectsVar = ast.Var("$subjects")
)

func clausesOf(document ast.Ref, bodies []*ast.Rule, needs *analysis) (clauses []*clause) {
	compiler := needs.compiler
	if slices.ContainsFunc(bodies, func(body *ast.Rule) bool {
		return body.Head.RuleKind() != ast.MultiValue || !body.Ref().Equal(document)
	}) {
		return []*clause{{bodies[0].Location, needs.ofRules(bodies, nil, false), sync.OnceValue(func() plan {
			return planOf(compiler, ast.NewTerm(document), nil)
		})}}
	}
	for _, body := range bodies {
		clauses = append(clauses, &clause{body.Location, needs.ofRules([]*ast.Rule{body}, nil, false), sync.OnceValue(func() plan {
			narrowed, chosen := narrow(compiler, body)
			made := planOf(compiler, ast.SetComprehensionTerm(body.Head.Key, narrowed), nil)
			made.subjects = chosen
			return made
		})})
	}
	return clauses
}

// planOf plans a term's evaluation. What lies below known has been worked out by then.
func planOf(compiler *ast.Compiler, term *ast.Term, known ast.Ref) plan {
	query := ast.NewBody(ast.Equality.Expr(ast.NewTerm(resultVar), term))
	return plan{query: query, fields: fieldsOf(compiler, query, known)}
}
