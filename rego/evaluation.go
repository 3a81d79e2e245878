package rego

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/topdown"

	"guard/rego/layout"
)

// How long the labels, or the rules, may run on one input. There has to be time left to name the package
// before the hook gives up: with fail_open, a repository could otherwise stall its way past every rule.
const (
	timeLimit          = 2 * time.Second
	extensionTimeLimit = time.Second
)

var errOutOfTime = errors.New("an earlier package used up the time")

// evaluation is the queries over one input, which share what they work out.
type evaluation struct {
	*Policy
	subject  reflect.Value
	input    ast.Object
	cache    *index
	yields   map[*Package][]yield
	deadline time.Time
}

func (p *Policy) timeLimit() time.Duration {
	if p.extension {
		return extensionTimeLimit
	}
	return timeLimit
}

func (p *Policy) begin(input any) *evaluation {
	return &evaluation{Policy: p, subject: layout.Indirect(reflect.ValueOf(input))}
}

// members returns a package's findings or marks, or nil if it has none.
func (e *evaluation) members(of candidate) (ast.Value, error) {
	var yields []yield
	for _, part := range of.clauses {
		value, err := e.follow(part.plan())
		if err != nil {
			return nil, err
		}
		if collection, sized := value.(interface{ Len() int }); value != nil && (!sized || collection.Len() > 0) {
			yields = append(yields, yield{part, value})
		}
	}
	if len(yields) == 0 {
		return nil, nil
	}
	all := yields[0].members
	for _, more := range yields[1:] {
		all = all.(ast.Set).Union(more.members.(ast.Set))
	}
	// The router takes it from there.
	e.cache.Put(of.document, ast.NewTerm(all))
	e.yields[of.Package] = yields
	return all, nil
}

// follow returns nil where the plan has no result.
func (e *evaluation) follow(steps plan) (ast.Value, error) {
	var members []reflect.Value
	if steps.subjects != nil {
		if members = steps.subjects.of(e.subject); len(members) == 0 {
			return nil, nil
		}
	}
	if e.input != nil && time.Now().After(e.deadline) {
		return nil, errOutOfTime
	}
	e.provide(steps.fields...)
	if members == nil {
		return e.query(steps.query, nil)
	}
	terms := make([]*ast.Term, len(members))
	for i, member := range members {
		terms[i] = e.cache.termOf(member)
	}
	return e.query(append(ast.Body{ast.Equality.Expr(ast.NewTerm(subjectsVar), ast.ArrayTerm(terms...))}, steps.query...), nil)
}

func (e *evaluation) route(fired []*ast.Term) (decision Decision, err error) {
	e.input.Insert(ast.InternedTerm("candidates"), ast.ArrayTerm(fired...))
	value, err := e.follow(e.router())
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

// provide converts the fields of the input that have not been needed so far.
func (e *evaluation) provide(names ...string) {
	if e.input == nil {
		e.input, e.yields, e.deadline = ast.NewObject(), map[*Package][]yield{}, time.Now().Add(e.timeLimit())
		e.cache = &index{VirtualCache: topdown.NewVirtualCache(), input: e.subject}
		if e.configTerm != nil {
			e.input.Insert(ast.InternedTerm(configField), e.configTerm)
		}
	}
	for _, field := range layout.Of(e.subject.Type()) {
		wanted := slices.Contains(names, anyKey) || slices.Contains(names, field.Name)
		if value, present := field.In(e.subject); wanted && present && e.input.Get(ast.InternedTerm(field.Name)) == nil {
			e.input.Insert(ast.InternedTerm(field.Name), termOf(value))
		}
	}
}

// query returns nil for an undefined document.
func (e *evaluation) query(body ast.Body, tracer topdown.QueryTracer) (ast.Value, error) {
	cancel := topdown.NewCancel()
	defer time.AfterFunc(time.Until(e.deadline), cancel.Cancel).Stop()
	query := topdown.NewQuery(body).WithCompiler(e.compiler).WithStore(e.store).WithInput(ast.NewTerm(e.input)).
		WithStrictBuiltinErrors(true).WithCancel(cancel).WithMetrics(metrics.NoOp())
	if query.WithVirtualCache(e.cache); tracer != nil {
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
