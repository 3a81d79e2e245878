package rego

import (
	"reflect"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// The library's two views of the input. OPA would build either from every effect, the second anew for each id.
var (
	everyRun   = guardRef("lib", "effects", "runs")
	effectByID = guardRef("lib", "effects", "by_id")

	runsPath = []string{"runs", anyKey, anyKey}
)

func guardRef(keys ...string) ast.Ref {
	ref := ast.Ref{ast.DefaultRootDocument, ast.StringTerm("guard")}
	for _, key := range keys {
		ref = append(ref, ast.StringTerm(key))
	}
	return ref
}

// index is a cache of documents that also finds an effect by its id, and converts only that one.
type index struct {
	topdown.VirtualCache
	input reflect.Value
	byID  map[string]reflect.Value
	terms map[any]*ast.Term
	// replaced counts the "with" clauses in force, under which the input may be another.
	replaced int
}

func (x *index) Push() {
	x.replaced++
	x.VirtualCache.Push()
}

func (x *index) Pop() {
	x.replaced--
	x.VirtualCache.Pop()
}

func (x *index) Get(ref ast.Ref) (*ast.Term, bool) {
	if len(ref) != len(effectByID)+1 || x.replaced > 0 || !ref.HasPrefix(effectByID) {
		return x.VirtualCache.Get(ref)
	}
	id, _ := ref[len(effectByID)].Value.(ast.String)
	if effect, found := x.effects()[string(id)]; found {
		return x.termOf(effect), false
	}
	return nil, false
}

func (x *index) effects() map[string]reflect.Value {
	if x.byID == nil {
		x.byID = map[string]reflect.Value{}
		add := func(effect reflect.Value) {
			if effect.Kind() == reflect.Pointer {
				eachAt(effect, []string{"id"}, func(id reflect.Value) { x.byID[id.String()] = effect })
			}
		}
		eachAt(x.input, runsPath, add)
		eachAt(x.input, []string{anyKey, anyKey}, add)
	}
	return x.byID
}

// termOf converts an effect once, however many clauses look at it.
func (x *index) termOf(member reflect.Value) *ast.Term {
	if member.Kind() != reflect.Pointer {
		return termOf(member)
	}
	if x.terms == nil {
		x.terms = map[any]*ast.Term{}
	}
	term, converted := x.terms[member.Interface()]
	if !converted {
		term = termOf(member)
		x.terms[member.Interface()] = term
	}
	return term
}
