// Package find reads the expressions of the program find, and tells which files their actions apply to.
//
// A test that needs more than a file's path and type, such as -mtime, may go either way.
package find

import (
	"math"
	"path"
	"strconv"
	"strings"

	"guard/ingest"
)

// Expression is a parsed argument list.
type Expression struct {
	// The starting points are the arguments from FirstRoot up to EndOfRoots.
	FirstRoot, EndOfRoots int
	// Actions holds each action in order. Without any in the arguments, there is a -print.
	Actions  []*Action
	MaxDepth int
	// Follows says that symbolic links are followed.
	Follows bool

	minDepth int
	root     *node
}

// Action is something that find does with a file.
type Action struct {
	// Name is the action as spelled, such as "-delete" or "-exec".
	Name string
	// Its own arguments are those from Start up to End.
	Start, End int
	// Batch says that one command gets all the files.
	Batch bool
}

// File is a file that the search comes to.
type File struct {
	Path      string
	Depth     int
	Dir, Link bool
}

// Match compares text with a shell pattern, and reports whether it could tell.
type Match func(pattern, text string, foldCase bool) (matched, known bool)

type node struct {
	// op is "-a", "-o", "!", or a test or an action.
	op       string
	operand  string
	children []*node
	action   *Action
}

type parser struct {
	args  []string
	at    int
	depth int
	expr  *Expression
}

// Parse reads the arguments of find. It skips what it does not understand.
func Parse(args []string) *Expression {
	e := &Expression{MaxDepth: math.MaxInt}
	p := parser{args: args, expr: e}
	for len(p.peek()) > 1 && p.peek()[0] == '-' && strings.Trim(p.peek()[1:], "HLPEXdsxO0123") == "" {
		e.Follows = e.Follows || p.peek() == "-L"
		p.at++
	}
	e.FirstRoot = p.at
	for p.at < len(args) && !strings.HasPrefix(p.peek(), "-") && p.peek() != "(" && p.peek() != "!" {
		p.at++
	}
	e.EndOfRoots = p.at
	e.root = &node{op: "-a"}
	for ; p.at < len(args); p.at++ {
		e.root.children = append(e.root.children, p.or())
	}
	if e.Actions == nil {
		e.Actions = []*Action{{Name: "-print"}}
		e.root.children = append(e.root.children, &node{action: e.Actions[0]})
	}
	return e
}

func (p *parser) peek() string {
	if p.at < len(p.args) {
		return p.args[p.at]
	}
	return ""
}

func (p *parser) next() string {
	arg := p.peek()
	p.at = min(p.at+1, len(p.args))
	return arg
}

func (p *parser) or() *node {
	or := &node{op: "-o"}
	for {
		and := &node{op: "-a"}
		or.children = append(or.children, and)
		for p.at < len(p.args) && p.peek() != "-o" && p.peek() != "-or" && p.peek() != "," && p.peek() != ")" {
			and.children = append(and.children, p.primary())
		}
		if p.at == len(p.args) || p.peek() == ")" {
			return or
		}
		if p.next() == "," {
			and.children = append(and.children, &node{op: "-false"})
		}
	}
}

func (p *parser) primary() *node {
	n := &node{op: p.next()}
	if p.depth++; p.depth > ingest.MaxNesting {
		n.op = "-unknown"
	}
	defer func() { p.depth-- }()
	switch n.op {
	case "(":
		n = p.or()
		p.next()
	case "!", "-not":
		n.op, n.children = "!", []*node{p.primary()}
	case "-a", "-and", "-depth", "-xdev", "-mount", "-noleaf", "-follow":
		n.op = "-true"
	case "-maxdepth", "-mindepth":
		if depth, err := strconv.Atoi(p.next()); err == nil && n.op == "-maxdepth" {
			p.expr.MaxDepth = depth
		} else if err == nil {
			p.expr.minDepth = depth
		}
		n.op = "-true"
	case "-exec", "-execdir", "-ok", "-okdir":
		n.action = p.command(n.op)
	case "-delete", "-print", "-print0", "-ls":
		n.action = p.action(n.op, 0)
	case "-printf", "-fprint", "-fprint0", "-fls":
		n.action = p.action(n.op, 1)
	case "-fprintf":
		n.action = p.action(n.op, 2)
	case "-true", "-false", "-prune", "-quit", "-empty", "-readable", "-writable", "-executable", "-nouser", "-nogroup", "-daystart", "-unknown":
	default:
		if strings.HasPrefix(n.op, "-") {
			n.operand = p.next()
		}
	}
	return n
}

func (p *parser) action(name string, operands int) *Action {
	a := &Action{Name: name, Start: p.at, End: min(p.at+operands, len(p.args))}
	p.at = a.End
	p.expr.Actions = append(p.expr.Actions, a)
	return a
}

func (p *parser) command(name string) *Action {
	length := 0
	for _, arg := range p.args[p.at:] {
		if arg == ";" || arg == "+" && p.args[p.at+length-1] == "{}" {
			break
		}
		length++
	}
	a := p.action(name, length)
	a.Batch = p.next() == "+"
	return a
}

// truth is what a test may come to.
type truth uint8

const (
	yes   truth = 1
	no    truth = 2
	maybe       = yes | no
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// evaluation is the state of applying the expression to one file.
type evaluation struct {
	file    File
	match   Match
	wanted  *Action
	applies bool
	prunes  bool
}

// Apply reports whether an action may be applied to a file, and whether the search certainly stays out of it.
func (e *Expression) Apply(action *Action, file File, match Match) (applies, prunes bool) {
	if file.Depth < e.minDepth {
		return false, false
	}
	v := evaluation{file: file, match: match, wanted: action}
	v.evaluate(e.root, true)
	return v.applies, v.prunes
}

// evaluate returns what a node may come to. It is certain if no undecided test leads to it.
func (v *evaluation) evaluate(n *node, certain bool) truth {
	switch n.op {
	case "-a", "-o":
		goesOn, result := truthOf(n.op == "-a"), truth(0)
		for _, child := range n.children {
			outcome := v.evaluate(child, certain)
			if result |= outcome &^ goesOn; outcome&goesOn == 0 {
				return result
			}
			certain = certain && outcome != maybe
		}
		return result | goesOn
	case "!":
		outcome := v.evaluate(n.children[0], certain)
		return outcome&yes<<1 | outcome&no>>1
	case "-prune":
		v.prunes = v.prunes || certain
		return yes
	}
	if n.action == nil {
		return v.test(n)
	}
	v.applies = v.applies || n.action == v.wanted
	if strings.HasPrefix(n.op, "-exec") && !n.action.Batch {
		return maybe
	}
	return yes
}

func (v *evaluation) test(n *node) truth {
	text := v.file.Path
	switch n.op {
	case "-true", "-false":
		return truthOf(n.op == "-true")
	case "-type":
		kind := "f"
		if v.file.Link {
			kind = "l"
		} else if v.file.Dir {
			kind = "d"
		}
		return truthOf(strings.Contains(n.operand, kind))
	case "-name", "-iname":
		text = path.Base(text)
	case "-path", "-ipath", "-wholename", "-iwholename":
	default:
		return maybe
	}
	if matched, known := v.match(n.operand, text, n.op[1] == 'i'); known {
		return truthOf(matched)
	}
	return maybe
}

// TakesAll reports whether an action applies to a whole tree, with no test before it.
func (e *Expression) TakesAll(action *Action) bool {
	if e.minDepth > 0 || e.MaxDepth < math.MaxInt {
		return false
	}
	for _, n := range e.leading(action) {
		if n.op != "-true" && n.action == nil {
			return false
		}
	}
	return e.leading(action) != nil
}

// Name returns the pattern that the names of an action's files all match, or "".
func (e *Expression) Name(action *Action) string {
	for _, n := range e.leading(action) {
		if n.op == "-name" || n.op == "-iname" {
			return n.operand
		}
	}
	return ""
}

// leading returns the tests that are joined to an action by "and", and the action's own node.
func (e *Expression) leading(action *Action) []*node {
	var search func(n *node, before []*node) []*node
	search = func(n *node, before []*node) []*node {
		if n.action == action {
			return append(before, n)
		}
		for i, child := range n.children {
			if n.op == "-o" && i > 0 {
				before = append(before, n) // an earlier alternative has not held
			}
			if found := search(child, before); found != nil {
				return found
			}
			if n.op == "-a" {
				before = append(before, child)
				if child.op == "-o" && len(child.children) == 1 {
					before = append(before[:len(before)-1], child.children[0].children...)
				}
			}
		}
		return nil
	}
	return search(e.root, nil)
}
