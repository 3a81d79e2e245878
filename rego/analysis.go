package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// maxHelperDepth bounds how far the analysis follows helpers, which could otherwise multiply without end.
const maxHelperDepth = 6

// analysis derives needs from compiled rules. Whatever it does not understand adds no need.
type analysis struct {
	compiler *ast.Compiler
	// known holds the needs of bodies that take no arguments.
	known map[*ast.Rule]*bodyAnalysis
	depth int
}

func newAnalysis(compiler *ast.Compiler) *analysis {
	return &analysis{compiler: compiler, known: map[*ast.Rule]*bodyAnalysis{}}
}

// ofRules is what one of the rules needs to yield a value or, if truthy, a value other than false.
func (a *analysis) ofRules(rules []*ast.Rule, arguments []*ast.Term, truthy bool) need {
	if len(rules) == 0 || a.depth == maxHelperDepth {
		return allOf{}
	}
	a.depth++
	defer func() { a.depth-- }()
	var ways anyOf
	for _, rule := range rules {
		for ; rule != nil; rule = rule.Else {
			if !truthy || rule.Head.Value == nil || !rule.Head.Value.Equal(ast.InternedTerm(false)) {
				ways = append(ways, a.ofBody(rule, arguments).needs)
			}
		}
	}
	if len(ways) == 1 {
		return ways[0]
	}
	return ways
}

func (a *analysis) ofBody(rule *ast.Rule, arguments []*ast.Term) *bodyAnalysis {
	if known, found := a.known[rule]; found {
		return known
	}
	body := a.begin()
	for i, parameter := range rule.Head.Args {
		if name, isVar := parameter.Value.(ast.Var); isVar && i < len(arguments) && isTracked(arguments[i]) {
			body.aliases[name] = arguments[i]
		}
	}
	body.addAll(rule.Body)
	if len(rule.Head.Args) == 0 {
		a.known[rule] = body
	}
	return body
}

// bodyAnalysis reads one body, in which the compiler has left only flat expressions.
type bodyAnalysis struct {
	*analysis
	// aliases holds the variables that stand for a constant, or for a part of input or data.
	aliases map[ast.Var]*ast.Term
	// counts holds the variables that stand for the size of something.
	counts map[ast.Var]*ast.Term
	needs  allOf
}

func (a *analysis) begin() *bodyAnalysis {
	return &bodyAnalysis{analysis: a, aliases: map[ast.Var]*ast.Term{}, counts: map[ast.Var]*ast.Term{}}
}

func (b *bodyAnalysis) addAll(body ast.Body) {
	for _, expr := range body {
		if !expr.Negated && len(expr.With) == 0 {
			b.add(expr)
		}
	}
}

func (b *bodyAnalysis) add(expr *ast.Expr) {
	if term, bare := expr.Terms.(*ast.Term); bare {
		b.require(b.resolve(term), []ast.Value{ast.Boolean(false)}, true)
		return
	}
	if !expr.IsCall() {
		return
	}
	operands := make([]*ast.Term, len(expr.Operands()))
	for i, operand := range expr.Operands() {
		operands[i] = b.resolve(operand)
	}
	if operator := expr.Operator(); operator.HasPrefix(ast.DefaultRootRef) {
		functions := b.compiler.GetRulesExact(operator)
		b.needs = append(b.needs, b.ofRules(functions, operands, len(functions) > 0 && len(operands) == len(functions[0].Head.Args)))
	} else if len(operands) == 2 {
		b.addBuiltin(operator.String(), operands[0], operands[1])
	}
}

func (b *bodyAnalysis) addBuiltin(name string, left, right *ast.Term) {
	switch name {
	case ast.Equality.Name:
		b.unify(left, right)
		b.unify(right, left)
	case ast.NotEqual.Name:
		b.require(left, constants(right), true)
	case ast.Member.Name:
		b.require(left, members(b.constant(right)), false)
		if collection, isRef := right.Value.(ast.Ref); isRef {
			b.require(elementOf(collection), constants(left), false)
		}
	case ast.Count.Name:
		if size, isVar := right.Value.(ast.Var); isVar {
			b.counts[size] = left
		}
	case ast.GreaterThan.Name:
		if right.Equal(ast.InternedTerm(0)) {
			b.addPositive(left)
		}
	}
}

func (b *bodyAnalysis) addPositive(number *ast.Term) {
	b.require(number, []ast.Value{zero}, true)
	size, _ := number.Value.(ast.Var)
	if counted := b.counts[size]; counted != nil {
		if collection, isRef := counted.Value.(ast.Ref); isRef && collection.HasPrefix(ast.InputRootRef) {
			b.require(elementOf(collection), nil, false)
		}
	}
}

func (b *bodyAnalysis) unify(one, other *ast.Term) {
	if name, isVar := one.Value.(ast.Var); isVar && isTracked(other) {
		b.aliases[name] = b.origin(other)
	}
	b.require(one, constants(other), false)
}

// origin looks through a helper set that only gathers parts of the input, to the part that its members are.
func (b *bodyAnalysis) origin(member *ast.Term) *ast.Term {
	ref, isRef := member.Value.(ast.Ref)
	if !isRef || ref.IsGround() || !ref[:len(ref)-1].IsGround() {
		return member
	}
	rules := b.compiler.GetRulesExact(ref[:len(ref)-1])
	if len(rules) != 1 || rules[0].Head.RuleKind() != ast.MultiValue || !rules[0].Ref().IsGround() {
		return member
	}
	if gathered := b.ofBody(rules[0], nil).resolve(rules[0].Head.Key); isTracked(gathered) {
		return gathered
	}
	return member
}

// require notes that a reference must be defined, with one of the values or, if excluded, none of them.
func (b *bodyAnalysis) require(term *ast.Term, values []ast.Value, excluded bool) {
	ref, isRef := term.Value.(ast.Ref)
	switch {
	case !isRef || len(ref) < 2:
	case ref.HasPrefix(ast.InputRootRef):
		b.addProbe(&probe{path: pathOf(ref), values: values, excluded: excluded})
	case ref.HasPrefix(ast.DefaultRootRef):
		rules := b.compiler.GetRulesForVirtualDocument(ref.GroundPrefix())
		if len(rules) == 0 || slices.ContainsFunc(rules, func(rule *ast.Rule) bool { return !rule.Ref().IsGround() }) {
			return
		}
		// A set is defined even when it is empty, so only a look inside it needs anything.
		whole := len(ref) == len(rules[0].Ref())
		if !whole || rules[0].Head.RuleKind() == ast.SingleValue {
			b.needs = append(b.needs, b.ofRules(rules, nil, whole && excluded && slices.Contains(values, ast.Value(ast.Boolean(false)))))
		}
	}
}

// addProbe also drops the earlier probes that the new one implies.
func (b *bodyAnalysis) addProbe(added *probe) {
	b.needs = slices.DeleteFunc(b.needs, func(earlier need) bool {
		plain, isProbe := earlier.(*probe)
		return isProbe && plain.values == nil && len(plain.path) <= len(added.path) && slices.Equal(plain.path, added.path[:len(plain.path)])
	})
	b.needs = append(b.needs, added)
}

// resolve replaces the variables that have an alias.
func (b *bodyAnalysis) resolve(term *ast.Term) *ast.Term {
	switch value := term.Value.(type) {
	case ast.Var:
		if alias, found := b.aliases[value]; found {
			return alias
		}
	case ast.Ref:
		resolved := ast.Ref{value[0]}
		if name, isVar := value[0].Value.(ast.Var); isVar && b.aliases[name] != nil {
			if head, isRef := b.aliases[name].Value.(ast.Ref); isRef {
				resolved = slices.Clone(head)
			}
		}
		for _, key := range value[1:] {
			if key = b.resolve(key); !ast.IsScalar(key.Value) {
				key = ast.VarTerm("_")
			}
			resolved = append(resolved, key)
		}
		return ast.NewTerm(resolved)
	}
	return term
}

// constant looks through a reference to a rule that has only one, fixed value.
func (b *bodyAnalysis) constant(term *ast.Term) *ast.Term {
	if ref, isRef := term.Value.(ast.Ref); isRef && ref.IsGround() {
		if rules := b.compiler.GetRulesExact(ref); len(rules) == 1 && rules[0].Else == nil && rules[0].Head.Value != nil && rules[0].Ref().IsGround() {
			return rules[0].Head.Value
		}
	}
	return term
}

func isTracked(term *ast.Term) bool {
	if ref, isRef := term.Value.(ast.Ref); isRef {
		return ref.HasPrefix(ast.InputRootRef) || ref.HasPrefix(ast.DefaultRootRef)
	}
	return ast.IsConstant(term.Value)
}

func elementOf(collection ast.Ref) *ast.Term {
	return ast.NewTerm(collection.Copy().Append(ast.VarTerm("_")))
}

func pathOf(ref ast.Ref) []string {
	path := make([]string, len(ref)-1)
	for i, part := range ref[1:] {
		path[i] = anyKey
		if key, named := part.Value.(ast.String); named {
			path[i] = string(key)
		}
	}
	return path
}

// constants returns the terms' values if all are strings or booleans, and else nil.
func constants(terms ...*ast.Term) []ast.Value {
	var values []ast.Value
	for _, term := range terms {
		switch term.Value.(type) {
		case ast.String, ast.Boolean:
			values = append(values, term.Value)
		default:
			return nil
		}
	}
	return values
}

func members(collection *ast.Term) []ast.Value {
	var terms []*ast.Term
	if literal, isLiteral := collection.Value.(interface{ Foreach(func(*ast.Term)) }); isLiteral {
		literal.Foreach(func(member *ast.Term) { terms = append(terms, member) })
	}
	return constants(terms...)
}
