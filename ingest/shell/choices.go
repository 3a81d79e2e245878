package shell

import "slices"

// A pick settles some choices: it maps a hole's character to one of its texts.
type pick map[string]string

// choose returns a value that is any one of the given ones.
func (in *interp) choose(values ...value) value {
	var merged value
	var texts []string
	overflow := false
	for _, v := range values {
		merged.from = union(merged.from, v.from)
		merged.matched = merged.matched || v.matched
	}
	if !slices.ContainsFunc(values, func(v value) bool { return v.text != values[0].text }) {
		return merged.with(values[0].text)
	}
	var from []string
	for _, v := range values {
		from = union(from, in.sources(v.with(v.text)))
		for _, text := range in.alternatives(v.text) {
			switch {
			case slices.Contains(texts, text):
			case len(texts) < maxChoices:
				texts = append(texts, text)
			default:
				overflow = true
			}
		}
	}
	if overflow {
		texts[maxChoices-1] = in.unknown(spelledUnknown, from).text
	}
	if len(texts) == 1 {
		return merged.with(texts[0])
	}
	return merged.with(in.newHole(hole{kind: choice, spelled: spelledUnknown, from: from, choices: texts}).text)
}

// choicesOf returns the texts that a choice may have here, where tests may have ruled some out.
func (in *interp) choicesOf(h *hole, self string) []string {
	if left := in.scope.get(self).keys; left != nil {
		return left
	}
	return h.choices
}

// picks lists the ways to settle the choices in texts, and is nil if there are none. Where there
// are too many ways, each choice takes each of its texts once, and a last pick leaves all unknown.
func (in *interp) picks(texts ...string) []pick {
	var holes []string
	var options [][]string
	ways, widest := 1, 0
	for _, text := range texts {
		for at, h := range in.holesIn(text) {
			if self := text[at : at+holeBytes]; h.kind == choice && in.spend(len(holes)) && !slices.Contains(holes, self) {
				choices := in.choicesOf(h, self)
				holes, options = append(holes, self), append(options, choices)
				ways, widest = min(ways*len(choices), maxPicks+1), max(widest, len(choices))
			}
		}
	}
	if holes == nil {
		return nil
	}
	complete := ways <= maxPicks
	if !complete {
		ways = widest
	}
	picks := make([]pick, ways, ways+1)
	for way := range picks {
		picks[way] = make(pick, len(holes))
		rest := way
		for i, self := range holes {
			picks[way][self] = options[i][rest%len(options[i])]
			if complete {
				rest /= len(options[i])
			}
		}
	}
	if !complete {
		picks = append(picks, pick{})
	}
	return picks
}

// settle replaces the choices in text. One that the pick leaves open becomes unknown.
func (in *interp) settle(text string, p pick) string {
	if p == nil {
		return text
	}
	return in.fill(text, func(h *hole, self string) string {
		if h.kind != choice {
			return self
		}
		if _, settled := p[self]; !settled {
			p[self] = in.unknown(h.spelled, h.from).text
		}
		return p[self]
	})
}

// alternatives lists what text may be, without any choice in it.
func (in *interp) alternatives(text string) []string {
	picks := in.picks(text)
	if picks == nil {
		return []string{text}
	}
	texts := make([]string, len(picks))
	for i, p := range picks {
		texts[i] = in.settle(text, p)
	}
	return texts
}

// each applies change to every alternative of v.
func (in *interp) each(v value, change func(value) value) value {
	if !hasHoles(v.text) {
		return change(v)
	}
	alternatives := in.alternatives(v.text)
	changed := make([]value, len(alternatives))
	for i, text := range alternatives {
		changed[i] = change(v.with(text))
	}
	if len(changed) > 1 && slices.Equal(textsOf(changed), alternatives) {
		return concat(changed...).with(v.text) // the same choice, of which tests may tell more
	}
	return in.choose(changed...)
}

// forPicks follows one arm for each pick, and notes which choices lead to success and which to failure.
func (in *interp) forPicks(picks []pick, arm func(pick) status) status {
	if len(picks) <= 1 {
		return arm(append(picks, nil)[0])
	}
	results := make([]status, len(picks))
	var forks []fork
	result := in.branches(len(picks), func(i int) status {
		results[i] = arm(picks[i])
		forks = append(forks, in.forks...)
		return results[i]
	})
	in.forks = nil
	if len(forks) == len(picks) {
		in.forks = []fork{in.mergeForks(forks)}
	}
	for self := range picks[0] {
		f := fork{name: self, success: variable{exported: true}, failure: variable{exported: true}}
		for i, p := range picks {
			text, settled := p[self]
			if settled && results[i]&succeeds != 0 && !slices.Contains(f.success.keys, text) {
				f.success.keys = append(f.success.keys, text)
			}
			if settled && results[i]&fails != 0 && !slices.Contains(f.failure.keys, text) {
				f.failure.keys = append(f.failure.keys, text)
			}
		}
		if !slices.Equal(f.success.keys, f.failure.keys) {
			in.forks = append(in.forks, f)
		}
	}
	return result
}

// fork is what a command's success or failure says about a variable, as with cd to a folder that may be missing.
type fork struct {
	name             string
	success, failure variable
}

// mergeForks joins what the arms of one command say, if all speak of the working directory.
func (in *interp) mergeForks(forks []fork) fork {
	merged := fork{name: dirName, success: in.scope.get(dirName), failure: in.scope.get(dirName)}
	if slices.ContainsFunc(forks, func(f fork) bool { return f.name != dirName }) {
		return merged
	}
	merged = forks[0]
	for _, f := range forks[1:] {
		merged.success.value = in.choose(merged.success.value, f.success.value)
		merged.failure.value = in.choose(merged.failure.value, f.failure.value)
	}
	return merged
}

// negate turns the last command's status around, with all that follows from it.
func (in *interp) negate(result status) status {
	for i, f := range in.forks {
		in.forks[i].success, in.forks[i].failure = f.failure, f.success
	}
	return result.negated()
}

// assume applies what follows from the last command's having ended with the given status.
func (in *interp) assume(forks []fork, result status) {
	for _, f := range forks {
		if result == succeeds {
			in.scope.set(f.name, f.success)
		} else {
			in.scope.set(f.name, f.failure)
		}
	}
}
