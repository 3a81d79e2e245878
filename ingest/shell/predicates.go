package shell

import (
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

func isTest(name string) bool { return name == "[" || name == "test" }

// test decides what test and [ say of text. A test of a file is never decided: an earlier program may change it.
func (in *interp) test(args []value) status {
	switch {
	case len(args) == 1:
		return in.filled(args[0].text)
	case len(args) == 3 && args[0].text != "!":
		return in.comparison(args[1].text, args[0].text, args[2].text, quotePattern(args[2].text))
	case len(args) > 1 && len(args) <= 4 && args[0].text == "!":
		return in.negate(in.test(args[1:]))
	case len(args) == 2:
		return in.property(args[0].text, args[1].text)
	}
	return either
}

func (in *interp) property(op, text string) status {
	switch op {
	case "-n":
		return in.filled(text)
	case "-z":
		return in.filled(text).negated()
	case "-e", "-f", "-d":
		if file, ok := in.onDisk(text); ok {
			absent := fileMissing
			if entry, exists := in.stat(text); exists && op != "-e" && entry.Dir != (op == "-d") {
				absent = ""
			}
			in.forks = []fork{{fileSpace + file, scalar(value{text: filePresent}), scalar(value{text: absent})}}
		}
	}
	return either
}

// What a test has found of a file.
const (
	filePresent = "present"
	fileMissing = "missing"
)

// found returns what a test on the way here has found of a file. Where the disk says otherwise,
// nothing that is there now is touched, as in "[ -f .env ] || cp .env.example .env".
func (in *interp) found(path string) string {
	if len(in.scope.vars) == 0 {
		return ""
	}
	return in.scope.get(fileSpace + path).text
}

// comparison compares two texts, of which the second is also given as a pattern.
func (in *interp) comparison(op, left, right, rightPattern string) status {
	switch op {
	case "=", "==":
		if right == "" {
			return in.filled(left).negated()
		}
		return in.matches(left, rightPattern)
	case "!=":
		return in.comparison("=", left, right, rightPattern).negated()
	case "<", ">":
		return either
	}
	x, xErr := strconv.Atoi(left)
	y, yErr := strconv.Atoi(right)
	if n, ok := compare(op, x, y); ok && xErr == nil && yErr == nil {
		return statusOf(n != 0)
	}
	return either
}

func (in *interp) testClause(c *syntax.TestClause) status { return in.testExpr(c.X) }

// testExpr decides a part of [[ ]].
func (in *interp) testExpr(expr syntax.TestExpr) status {
	if !in.spend(stepBytes) {
		return either
	}
	switch e := expr.(type) {
	case *syntax.Word:
		return in.testExpr(&syntax.UnaryTest{Op: syntax.TsNempStr, X: e})
	case *syntax.ParenTest:
		return in.testExpr(e.X)
	case *syntax.UnaryTest:
		if word, ok := e.X.(*syntax.Word); ok && e.Op != syntax.TsNot {
			text := in.word(word).text
			return in.decide(expands(word), text, func(text string) status { return in.property(e.Op.String(), text) })
		}
		return in.negate(in.testExpr(e.X))
	case *syntax.BinaryTest:
		return in.binaryTest(e)
	}
	return either
}

func (in *interp) binaryTest(e *syntax.BinaryTest) status {
	left, leftIsWord := e.X.(*syntax.Word)
	right, rightIsWord := e.Y.(*syntax.Word)
	if e.Op == syntax.AndTest || e.Op == syntax.OrTest || !leftIsWord || !rightIsWord {
		x, forks := in.testExpr(e.X), in.forks
		y := in.testExpr(e.Y)
		in.forks = nil
		if e.Op != syntax.AndTest {
			return (x|y)&succeeds | x&y&fails
		}
		for _, f := range forks {
			in.forks = append(in.forks, fork{name: f.name, success: f.success})
		}
		return x&y&succeeds | (x|y)&fails
	}
	text, segments := in.word(left).text, in.wordSegments(nil, right, false)
	if e.Op == syntax.TsReMatch {
		in.scope.set("BASH_REMATCH", scalar(in.blur(value{text: text})))
	}
	return in.decide(expands(left) || expands(right), text, func(text string) status {
		return in.comparison(e.Op.String(), text, in.flatten(segments).text, patternOf(segments))
	})
}

// decide applies a test to each alternative of text, unless the test is constant.
func (in *interp) decide(varies bool, text string, test func(string) status) status {
	in.forks = nil
	result := in.forPicks(in.picks(text), func(p pick) status { return test(in.settle(text, p)) })
	if !varies {
		return either
	}
	return result
}
