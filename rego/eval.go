package rego

import (
	"io"
	"reflect"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// Decision is the router's answer.
type Decision struct {
	// Verdict is allow, ask or deny.
	Verdict string `json:"verdict"`
	// Findings are in force, the strictest first.
	Findings []Finding `json:"findings,omitempty"`
	// Lifted are the findings that a setting lets through.
	Lifted []Finding `json:"lifted,omitempty"`
	// Evaluated names the rules that had something to look at.
	Evaluated []string `json:"evaluated,omitempty"`
}

// Finding is one rule's objection to one effect.
type Finding struct {
	Rule  string `json:"rule"`
	Level string `json:"level"`
	// At is the id of the effect at fault.
	At     string `json:"at"`
	Reason string `json:"reason"`
	Fix    string `json:"fix,omitempty"`
	// Host is the host that the user could trust to lift the finding.
	Host string `json:"host,omitempty"`
	// Remember is what the conversation keeps once a person approves the call.
	Remember string `json:"remember,omitempty"`
	// SetBy is the setting that gave the level.
	SetBy string `json:"set_by,omitempty"`
	// Why is what lifted the finding.
	Why string `json:"why,omitempty"`

	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Layer    string `json:"layer,omitempty"`
	Revision string `json:"revision,omitempty"`
	// Ancestry names the labels whose ancestry the rule tests.
	Ancestry []string `json:"ancestry,omitempty"`
}

// Failure is a package that could not be evaluated.
type Failure struct {
	Package *Package
	Err     error
}

// Marks returns, by label, the ids of the effects that are marked. Only chooses the labels, or is nil.
// The input is a struct, or a pointer to one. A label that fails does not stop the others.
func (p *Policy) Marks(input any, only func(*Package) bool) (marks map[string][]string, failures []Failure) {
	run := p.begin(input)
	for _, label := range p.labels.sift(run.subject) {
		if only != nil && !only(label.Package) {
			continue
		}
		var ids []string
		value, err := run.members(label)
		if value != nil {
			err = decode(value, &ids)
		}
		if err != nil {
			failures = append(failures, Failure{label.Package, err})
		} else if len(ids) > 0 {
			if marks == nil {
				marks = map[string][]string{}
			}
			marks[label.Name] = ids
		}
	}
	return marks, failures
}

// Decide evaluates the rules and, if any finds something, the router. A rule that
// fails does not stop the others. The error says that the router gave no decision.
func (p *Policy) Decide(input any) (decision Decision, failures []Failure, err error) {
	run := p.begin(input)
	var evaluated []string
	var fired []*ast.Term
	for _, rule := range p.rules.sift(run.subject) {
		evaluated = append(evaluated, rule.Name)
		if findings, err := run.members(rule); err != nil {
			failures = append(failures, Failure{rule.Package, err})
		} else if findings != nil {
			fired = append(fired, ast.StringTerm(rule.Name))
		}
	}
	decision.Verdict = "allow"
	if len(fired) > 0 {
		// What the rules before a slow one have found still counts.
		run.deadline = time.Now().Add(p.timeLimit())
		decision, err = run.route(fired)
	}
	if err != nil && p.extension {
		// An extension's trouble is its own, and must not void the other policy's decision.
		for _, name := range fired {
			failures = append(failures, Failure{p.Rule(string(name.Value.(ast.String))), err})
		}
		decision, err = Decision{Verdict: "allow"}, nil
	}
	decision.Evaluated = evaluated
	return decision, failures, err
}

// Trace writes OPA's trace of the rules that have something to look at.
func (p *Policy) Trace(out io.Writer, input any) {
	for _, rule := range p.rules.sift(reflect.ValueOf(input)) {
		// Each rule's trace stands by itself.
		run, tracer := p.begin(input), topdown.NewBufferTracer()
		run.provide(anyKey)
		// The trace shows a failure as well.
		_, _ = run.query(planOf(p.compiler, ast.NewTerm(rule.document), nil).query, tracer)
		topdown.PrettyTraceWithLocation(out, *tracer)
	}
}
