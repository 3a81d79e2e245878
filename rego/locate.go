package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// locate fills in where each finding's rule is written.
func (e *evaluation) locate(lists ...[]Finding) {
	located := map[*Package]*locator{}
	for _, findings := range lists {
		for i := range findings {
			finding := &findings[i]
			rule := e.Rule(finding.Rule)
			if rule == nil {
				continue
			}
			if located[rule] == nil {
				located[rule] = &locator{bodies: rule.bodies, places: map[[2]string]*ast.Location{}}
				if len(rule.bodies) > 1 {
					// Tracing is slow, so it waits until a rule has fired. Without it the first body stands in.
					_, _ = e.query(rule.query, forgetting{e.cache, rule.query[0].Operand(0).Value.(ast.Ref)}, located[rule])
				}
			}
			place, found := located[rule].places[[2]string{finding.At, finding.Reason}]
			if !found {
				place = rule.bodies[0].Location
			}
			finding.File, finding.Line = place.File, place.Row
			finding.Layer, finding.Revision, finding.Ancestry = rule.Layer, rule.Revision, rule.Ancestry
		}
	}
}

// forgetting is a cache without one document, so that its bodies run again and their helpers need not.
type forgetting struct {
	topdown.VirtualCache
	document ast.Ref
}

func (f forgetting) Get(ref ast.Ref) (*ast.Term, bool) {
	if ref.HasPrefix(f.document) {
		return nil, false
	}
	return f.VirtualCache.Get(ref)
}

// locator is a tracer that sees which body yields which finding.
type locator struct {
	bodies []*ast.Rule
	// places goes by a finding's at and reason.
	places map[[2]string]*ast.Location
}

func (*locator) Enabled() bool { return true }

func (*locator) Config() topdown.TraceConfig { return topdown.TraceConfig{} }

func (l *locator) TraceEvent(event topdown.Event) {
	rule, isRule := event.Node.(*ast.Rule)
	if event.Op != topdown.ExitOp || !isRule || rule.Head.Key == nil || !slices.Contains(l.bodies, rule) {
		return
	}
	var finding Finding
	if decode(event.Plug(rule.Head.Key).Value, &finding) == nil {
		l.places[[2]string{finding.At, finding.Reason}] = rule.Location
	}
}
