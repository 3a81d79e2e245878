package shell

import (
	"math"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// number returns the value of an arithmetic expression as text.
func (in *interp) number(expr syntax.ArithmExpr, spelled string) value {
	if n, ok := in.arithmetic(expr); ok {
		return value{text: strconv.Itoa(n)}
	}
	return in.newHole(hole{kind: simple, spelled: spelled})
}

// condition is the status of ((expr)).
func (in *interp) condition(expr syntax.ArithmExpr) status {
	n, ok := in.arithmetic(expr)
	if word, plain := expr.(*syntax.Word); !ok || plain && isNumber(word.Lit()) {
		return either
	}
	return statusOf(n != 0)
}

// arithmetic evaluates an expression, and reports whether its value is known.
func (in *interp) arithmetic(expr syntax.ArithmExpr) (int, bool) {
	if !in.spend(entryBytes) {
		return 0, false
	}
	switch e := expr.(type) {
	case *syntax.Word:
		return in.operand(in.word(e).text)
	case *syntax.ParenArithm:
		if !in.descend() {
			return 0, false
		}
		defer in.ascend()
		return in.arithmetic(e.X)
	case *syntax.UnaryArithm:
		return in.unary(e)
	case *syntax.BinaryArithm:
		return in.binary(e)
	case *syntax.FlagsArithm:
		in.arithmetic(e.X)
	case *syntax.CallArithm:
		for _, arg := range e.Args {
			in.arithmetic(arg)
		}
	}
	return 0, false
}

// operand evaluates a number, a variable's name, or text that is itself an expression.
func (in *interp) operand(text string) (int, bool) {
	text = strings.TrimSpace(text)
	if n, err := strconv.ParseInt(text, 0, 0); err == nil || text == "" {
		return int(n), true
	}
	if hasHoles(text) || in.isActive(text) {
		return 0, false
	}
	n, ok := 0, false
	in.recurse(text, nil, func([]value) status {
		if syntax.ValidName(text) {
			n, ok = in.operand(in.lookup(text).text)
		} else if expr, err := syntax.NewParser().Arithmetic(strings.NewReader(text)); err == nil && in.spend(len(text)) {
			outer := in.code
			in.code = code{source: text}
			n, ok = in.arithmetic(expr)
			in.code = outer
		}
		return either
	})
	return n, ok
}

// store assigns the result of an expression to the variable that target names.
func (in *interp) store(target syntax.ArithmExpr, n int, ok bool) (int, bool) {
	if word, isWord := target.(*syntax.Word); isWord && syntax.ValidName(word.Lit()) {
		if ok {
			in.assign(word.Lit(), value{text: strconv.Itoa(n)})
		} else {
			in.assign(word.Lit(), in.newHole(hole{kind: simple, spelled: "$" + word.Lit()}))
		}
	}
	return n, ok
}

func (in *interp) unary(e *syntax.UnaryArithm) (int, bool) {
	n, ok := in.arithmetic(e.X)
	switch e.Op {
	case syntax.Inc, syntax.Dec:
		next := n + 1
		if e.Op == syntax.Dec {
			next = n - 1
		}
		if in.store(e.X, next, ok); !e.Post {
			n = next
		}
	case syntax.Not:
		n = truth(n == 0)
	case syntax.BitNegation:
		n = ^n
	case syntax.Minus:
		n = -n
	}
	return n, ok
}

func (in *interp) binary(e *syntax.BinaryArithm) (int, bool) {
	if e.Op == syntax.Assgn {
		n, ok := in.arithmetic(e.Y)
		return in.store(e.X, n, ok)
	}
	x, xKnown := in.arithmetic(e.X)
	if arms, ok := e.Y.(*syntax.BinaryArithm); ok && e.Op == syntax.TernQuest && xKnown {
		if x != 0 {
			return in.arithmetic(arms.X)
		}
		return in.arithmetic(arms.Y)
	}
	if xKnown && (e.Op == syntax.AndArit && x == 0 || e.Op == syntax.OrArit && x != 0) {
		return truth(x != 0), true
	}
	y, yKnown := in.arithmetic(e.Y)
	op := e.Op.String()
	if n, ok := compare(op, x, y); ok {
		return n, xKnown && yKnown
	}
	op, assigns := strings.CutSuffix(op, "=")
	n, ok := calculate(op, x, y)
	if ok = ok && xKnown && yKnown; assigns {
		return in.store(e.X, n, ok)
	}
	return n, ok
}

func truth(b bool) int {
	if b {
		return 1
	}
	return 0
}

// compare knows each operator as arithmetic and as test spell it.
func compare(op string, x, y int) (int, bool) {
	switch op {
	case "==", "-eq":
		return truth(x == y), true
	case "!=", "-ne":
		return truth(x != y), true
	case "<", "-lt":
		return truth(x < y), true
	case "<=", "-le":
		return truth(x <= y), true
	case ">", "-gt":
		return truth(x > y), true
	case ">=", "-ge":
		return truth(x >= y), true
	}
	return 0, false
}

func calculate(op string, x, y int) (int, bool) {
	switch op {
	case "+":
		return x + y, true
	case "-":
		return x - y, true
	case "*":
		return x * y, true
	case "/":
		if y != 0 {
			return x / y, true
		}
	case "%":
		if y != 0 {
			return x % y, true
		}
	case "**":
		power := math.Pow(float64(x), float64(y))
		return int(power), y >= 0 && math.Abs(power) < 1<<53
	case "&":
		return x & y, true
	case "|":
		return x | y, true
	case "^":
		return x ^ y, true
	case "<<":
		return x << (y & 63), true
	case ">>":
		return x >> (y & 63), true
	case "&&":
		return truth(x != 0 && y != 0), true
	case "||":
		return truth(x != 0 || y != 0), true
	case ",":
		return y, true
	}
	return 0, false
}
