package rego

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// How long the labels, or the rules, may run on one input. There has to be time left to name the package
// before the hook gives up: with fail_open, a repository could otherwise stall its way past every rule.
const (
	timeLimit          = 2 * time.Second
	extensionTimeLimit = time.Second
)

var errOutOfTime = errors.New("an earlier package used up the time")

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
		if only != nil && !only(label) {
			continue
		}
		var ids []string
		value, err := run.members(label, nil)
		if value != nil {
			err = decode(value, &ids)
		}
		if err != nil {
			failures = append(failures, Failure{label, err})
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
		if findings, err := run.members(rule, nil); err != nil {
			failures = append(failures, Failure{rule, err})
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
		// The trace shows a failure as well.
		_, _ = run.members(rule, tracer)
		topdown.PrettyTraceWithLocation(out, *tracer)
	}
}

// evaluation is the queries over one input, which share what they work out.
type evaluation struct {
	*Policy
	subject  reflect.Value
	input    ast.Object
	cache    topdown.VirtualCache
	deadline time.Time
}

func (p *Policy) timeLimit() time.Duration {
	if p.extension {
		return extensionTimeLimit
	}
	return timeLimit
}

func (p *Policy) begin(input any) *evaluation {
	return &evaluation{Policy: p, subject: indirect(reflect.ValueOf(input))}
}

// members returns a package's findings or marks, or nil if it has none.
func (e *evaluation) members(of *Package, tracer topdown.QueryTracer) (ast.Value, error) {
	if e.input != nil && time.Now().After(e.deadline) {
		return nil, errOutOfTime
	}
	e.provide(of.fields...)
	value, err := e.query(of.query, e.cache, tracer)
	if collection, sized := value.(interface{ Len() int }); sized && collection.Len() == 0 {
		return nil, err
	}
	return value, err
}

func (e *evaluation) route(fired []*ast.Term) (decision Decision, err error) {
	e.provide(anyKey)
	e.input.Insert(ast.StringTerm("candidates"), ast.ArrayTerm(fired...))
	value, err := e.query(queryOf(ast.Ref{ast.DefaultRootDocument, ast.StringTerm("guard"), ast.StringTerm("router"), ast.StringTerm("decision")}), e.cache, nil)
	if err != nil {
		return decision, fmt.Errorf("the router failed: %w", err)
	}
	if value == nil {
		return decision, fmt.Errorf("the router gave no decision on the findings of %v", fired)
	}
	if err := decode(value, &decision); err != nil {
		return decision, fmt.Errorf("a finding of %v is malformed: %w", fired, err)
	}
	e.locate(decision.Findings, decision.Lifted)
	return decision, nil
}

const resultVar = ast.Var("result")

func queryOf(document ast.Ref) ast.Body {
	return ast.NewBody(ast.Equality.Expr(ast.NewTerm(document), ast.NewTerm(resultVar)))
}

// provide converts the fields of the input that have not been needed so far.
func (e *evaluation) provide(names ...string) {
	if e.input == nil {
		e.input, e.cache, e.deadline = ast.NewObject(), topdown.NewVirtualCache(), time.Now().Add(e.timeLimit())
		if e.configTerm != nil {
			e.input.Insert(ast.InternedTerm("config"), e.configTerm)
		}
	}
	for _, field := range layoutOf(e.subject.Type()).fields {
		wanted := slices.Contains(names, anyKey) || slices.Contains(names, string(field.key.Value.(ast.String)))
		if value, present := field.in(e.subject); wanted && present && e.input.Get(field.key) == nil {
			e.input.Insert(field.key, termOf(value))
		}
	}
}

// query returns nil for an undefined document.
func (e *evaluation) query(body ast.Body, cache topdown.VirtualCache, tracer topdown.QueryTracer) (ast.Value, error) {
	cancel := topdown.NewCancel()
	defer time.AfterFunc(time.Until(e.deadline), cancel.Cancel).Stop()
	query := topdown.NewQuery(body).WithCompiler(e.compiler).WithStore(e.store).WithInput(ast.NewTerm(e.input)).
		WithStrictBuiltinErrors(true).WithCancel(cancel).WithMetrics(metrics.NoOp())
	if query.WithVirtualCache(cache); tracer != nil {
		query.WithQueryTracer(tracer)
	}
	var value ast.Value
	ctx := context.Background()
	err := storage.Txn(ctx, e.store, storage.TransactionParams{}, func(txn storage.Transaction) error {
		return query.WithTransaction(txn).Iter(ctx, func(result topdown.QueryResult) error {
			value = result[resultVar].Value
			return nil
		})
	})
	if topdown.IsCancel(err) {
		err = fmt.Errorf("it ran for more than %s", e.timeLimit())
	}
	if err != nil {
		return nil, err
	}
	return value, nil
}
