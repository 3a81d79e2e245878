package programs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// isStandard reports whether a path stands for standard input or output.
func isStandard(path Value) bool {
	return path.Text == "-" || path.Text == "/dev/stdin" || path.Text == "/dev/fd/0"
}

// paths drops the values that name no file.
func paths(values []Value) []Value {
	return slices.DeleteFunc(values, func(v Value) bool { return !v.Given() || isStandard(v) })
}

// flowRule chooses a [Flow]. It is [Output] where no condition holds.
type flowRule struct{ Stored, Summary, Nowhere condition }

func (r flowRule) flow(c *call) Flow {
	switch {
	case r.Nowhere.holds(c):
		return Nowhere
	case r.Summary.holds(c):
		return Summary
	case r.Stored.holds(c):
		return Stored
	}
	return Output
}

type readRule struct {
	when     `yaml:",inline"`
	flowRule `yaml:",inline"`
	// Input is like Read, for a program that reads standard input where it is given no file.
	Read, Input                 selector
	Recursive, Visible, Unpiped condition
}

func (r *readRule) apply(c *call) {
	files, flow := r.Read.values(c), r.flow(c)
	if r.Input != nil {
		files, c.Stdin = r.Input.values(c), Nowhere
	}
	if r.Input != nil && len(files) == 0 || slices.ContainsFunc(files, isStandard) {
		c.Stdin = flow
	}
	read := Read{Flow: flow, Recursive: r.Recursive.holds(c), Visible: r.Visible.holds(c), Unpiped: r.Unpiped.holds(c)}
	for _, read.Path = range paths(files) {
		c.add(new(read))
	}
}

type writeRule struct {
	when              `yaml:",inline"`
	Write, Name, Mode selector
	How               string
	// Suffix is added to each path, as gzip adds .gz.
	Suffix            string
	Append, Recursive condition
	IfAbsent          bool `yaml:"if_absent"`
}

func (r *writeRule) apply(c *call) {
	files := paths(r.Write.values(c))
	if len(files) == 0 {
		return
	}
	write := Write{How: cmp.Or(r.How, "replace"), Name: r.Name.value(c), Recursive: r.Recursive.holds(c), IfAbsent: r.IfAbsent}
	if r.Append.holds(c) {
		write.How = "append"
	}
	if r.Mode != nil {
		write.How, write.Grants = "mode", grants(r.Mode.value(c).Text)
	}
	for _, write.Path = range files {
		write.Path.Text += r.Suffix
		c.add(new(write))
	}
}

// grants says what a mode of chmod gives.
func grants(mode string) []string {
	bits, err := strconv.ParseUint(strings.TrimLeft(mode, "+="), 8, 32)
	if err != nil {
		bits = symbolicBits(mode)
	}
	var granted []string
	if bits&0o111 != 0 {
		granted = append(granted, "executable")
	}
	if bits&0o002 != 0 {
		granted = append(granted, "world_writable")
	}
	if bits&0o4000 != 0 {
		granted = append(granted, "setuid")
	}
	return granted
}

// symbolicBits returns the bits that a mode such as "u+x,go=r" leaves switched on.
func symbolicBits(mode string) (bits uint64) {
	who := map[rune]uint64{'u': 0o4700, 'g': 0o2070, 'o': 0o0007, 'a': 0o6777}
	// Copying the owner's rights, as in o=u, hands out the right to write.
	what := map[rune]uint64{'r': 0o444, 'w': 0o222, 'x': 0o111, 's': 0o6000, 'u': 0o666}
	for clause := range strings.SplitSeq(mode, ",") {
		var mask uint64
		var operator rune
		for _, letter := range clause {
			switch {
			case strings.ContainsRune("+-=", letter):
				operator, mask = letter, cmp.Or(mask, 0o6755) // without a who, the usual umask applies
				if operator == '=' {
					bits &^= mask
				}
			case operator == 0:
				mask |= who[letter]
			case operator == '-':
				bits &^= mask & what[letter]
			default:
				bits |= mask & what[letter]
			}
		}
	}
	return bits
}

type deleteRule struct {
	when      `yaml:",inline"`
	Delete    selector
	Recursive condition
}

func (r *deleteRule) apply(c *call) {
	recursive := r.Recursive.holds(c)
	for _, path := range paths(r.Delete.values(c)) {
		c.add(&Delete{Path: path, Recursive: recursive})
	}
}

type extractRule struct {
	when                   `yaml:",inline"`
	Extract, Into, Members selector
}

func (r *extractRule) apply(c *call) {
	archive := r.Extract.value(c)
	if !archive.Given() || isStandard(archive) {
		archive, c.Stdin = Value{}, Stored
	}
	c.add(&Extract{Archive: archive, Into: cmp.Or(r.Into.value(c), fromTable(".")), Members: r.Members.values(c)})
}
