package shell

import (
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// status says how a command may end.
type status uint8

const (
	// leaves is the status of what does not come back: exit, return, break and continue.
	leaves   status = 0
	succeeds status = 1
	fails    status = 2
	either          = succeeds | fails
)

func statusOf(success bool) status {
	if success {
		return succeeds
	}
	return fails
}

func (s status) negated() status { return s&succeeds<<1 | s&fails>>1 }

// junction is a place where ways through the command part, and later meet again.
type junction struct {
	trail   int
	output  *pipe
	written int
	ways    []way
	// lenient takes a variable that one way leaves alone, and that nothing has read, to be empty there.
	lenient bool
}

// way is what has changed along one way since its junction.
type way struct {
	vars   map[string]variable
	output value
	status status
	// unlikely says that the way takes a failure which hardly ever happens.
	unlikely bool
}

func (in *interp) junction() junction {
	j := junction{trail: len(in.scope.trail), output: in.fds[stdout]}
	if j.output != nil {
		j.written = len(j.output.chunks)
	}
	return j
}

// here describes the way from the junction to this point.
func (in *interp) here(j *junction, result status) way {
	w := way{output: in.outputSince(j), status: result}
	if changes := in.scope.trail[j.trail:]; len(changes) > 0 && in.spend(len(changes)*idBytes) {
		w.vars = map[string]variable{}
		for _, c := range changes {
			w.vars[c.name] = in.scope.vars[c.name]
		}
	}
	return w
}

func (in *interp) outputSince(j *junction) value {
	if j.output == nil || len(j.output.chunks) <= j.written {
		return value{}
	}
	output := concat(j.output.chunks[j.written:]...)
	in.spend(len(output.text))
	return output
}

// arrive notes that the current way reaches the junction's meeting point.
func (in *interp) arrive(j *junction, result status) {
	if result != leaves {
		j.ways = append(j.ways, in.here(j, result))
	}
}

// rewind goes back to where the ways parted.
func (in *interp) rewind(j *junction) {
	in.scope.undo(j.trail)
	if j.output != nil && len(j.output.chunks) > j.written {
		j.output.chunks = j.output.chunks[:j.written]
	}
}

// meet goes on with all that the ways may have done.
func (in *interp) meet(j *junction, ways []way) status {
	in.rewind(j)
	var result status
	var outputs []value
	var names []string
	for _, w := range ways {
		result |= w.status
		outputs = append(outputs, w.output)
		names = slices.AppendSeq(names, maps.Keys(w.vars))
	}
	for _, name := range distinct(names) {
		before := in.scope.get(name)
		var versions []variable
		for _, w := range ways {
			v, changed := w.vars[name]
			if !changed {
				v = before
			}
			versions = append(versions, v)
		}
		in.spend(len(ways) * idBytes)
		in.scope.set(name, in.merge(name, versions, j.lenient))
	}
	if slices.ContainsFunc(outputs, func(v value) bool { return v.text != "" }) {
		j.output.chunks = append(j.output.chunks, in.choose(outputs...))
	}
	return result
}

// rejoin lets the current way, which ended with result, meet those that jumped to the junction.
func (in *interp) rejoin(j *junction, result status) status {
	if len(j.ways) == 0 {
		return result
	}
	in.arrive(j, result)
	return in.meet(j, j.ways)
}

// merge returns a variable that may be any of its versions.
func (in *interp) merge(name string, versions []variable, lenient bool) variable {
	if len(versions) == 1 {
		return versions[0]
	}
	if in.soleHole(name) != nil {
		return variable{} // what a test showed about a choice holds on its own way only
	}
	merged := variable{presence: versions[0].presence}
	for _, v := range versions {
		merged.exported = merged.exported || v.exported
		merged.list = merged.list || v.list
		merged.reference = merged.reference || v.reference
		if v.presence != merged.presence {
			merged.presence = assigned
		}
		for _, f := range v.functions {
			if !slices.Contains(merged.functions, f) {
				merged.functions = append(merged.functions, f)
			}
		}
		if len(v.keys) > len(merged.keys) {
			merged.keys = v.keys
		}
	}
	if merged.presence != assigned {
		return merged
	}
	values := make([]value, len(versions))
	for i, v := range versions {
		_, read := in.inherited[name]
		if v.presence == inherited && syntax.ValidName(name) && (read || !lenient) {
			v = scalar(in.inherit(name))
		}
		if merged.keys != nil && !slices.Equal(v.keys, merged.keys[:len(v.keys)]) {
			v = scalar(in.blur(v.value))
		}
		if values[i] = v.value; merged.list {
			values[i] = v.asList()
		}
	}
	merged.value = in.choose(values...)
	return merged
}

// maybe runs what hangs on an undecided condition.
func (in *interp) maybe(body func()) {
	in.doubt++
	in.scene.Maybe(body)
	in.doubt--
}

// branches follows each of n arms from the same start, and goes on with all that they may have done.
func (in *interp) branches(n int, arm func(i int) status) status {
	if n == 1 {
		return arm(0)
	}
	j := in.junction()
	for i := range n {
		in.maybe(func() { in.arrive(&j, arm(i)) })
		in.rewind(&j)
	}
	return in.meet(&j, j.ways)
}

// optionally follows body, which may as well be skipped.
func (in *interp) optionally(body func() status) {
	in.branches(2, func(i int) status {
		if i == 0 {
			return either
		}
		return body()
	})
}
