package rego

import "github.com/open-policy-agent/opa/v1/ast"

// yield is what one clause has found.
type yield struct {
	*clause
	members ast.Value
}

// locate fills in where each finding's rule is written.
func (e *evaluation) locate(lists ...[]Finding) {
	places := map[*Package]map[[2]string]*ast.Location{}
	for _, findings := range lists {
		for i := range findings {
			finding := &findings[i]
			rule := e.Rule(finding.Rule)
			if len(e.yields[rule]) == 0 {
				continue
			}
			if places[rule] == nil {
				places[rule] = placesOf(e.yields[rule][1:])
			}
			place := e.yields[rule][0].location
			// The router gives an id to a finding that has none.
			for _, at := range []string{"", finding.At} {
				if later, found := places[rule][[2]string{at, finding.Reason}]; found {
					place = later
				}
			}
			finding.File, finding.Line = place.File, place.Row
			finding.Layer, finding.Revision, finding.Ancestry = rule.Layer, rule.Revision, rule.Ancestry
		}
	}
}

// placesOf goes by a finding's at and reason.
func placesOf(yields []yield) map[[2]string]*ast.Location {
	places := map[[2]string]*ast.Location{}
	for _, found := range yields {
		for _, finding := range found.members.(ast.Set).Slice() {
			places[[2]string{textAt(finding, "at"), textAt(finding, "reason")}] = found.location
		}
	}
	return places
}

func textAt(object *ast.Term, key string) string {
	value, _ := object.Value.Find(ast.Ref{ast.InternedTerm(key)})
	text, _ := value.(ast.String)
	return string(text)
}
