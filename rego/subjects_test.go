package rego

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

type testEffect struct {
	ID      string   `json:"id"`
	Run     string   `json:"run"`
	From    []string `json:"from"`
	Program string   `json:"program,omitempty"`
	Kinds   []string `json:"kinds"`
	Size    int      `json:"size"`
	Shown   bool     `json:"shown"`
}

type testCall struct {
	Runs   map[string][]*testEffect `json:"runs"`
	Reads  []*testEffect            `json:"reads"`
	Writes []*testEffect            `json:"writes"`
}

func randomCall(random *rand.Rand) testCall {
	call, run := testCall{Runs: map[string][]*testEffect{}}, ""
	for i := range random.IntN(12) {
		effect := &testEffect{ID: fmt.Sprint("e", i), Run: run, Size: random.IntN(3) - 1, Shown: random.IntN(2) == 0}
		effect.Kinds = []string{"a", "b", "c"}[random.IntN(3):][:random.IntN(2)]
		if i > 0 {
			effect.From = []string{fmt.Sprint("e", random.IntN(i))}[:random.IntN(2)]
		}
		switch kind := random.IntN(4); kind {
		case 0:
			call.Reads = append(call.Reads, effect)
		case 1:
			call.Writes = append(call.Writes, effect)
		default:
			effect.Program, run = []string{"git", "ls"}[kind-2], effect.ID
			call.Runs[effect.Program] = append(call.Runs[effect.Program], effect)
		}
	}
	return call
}

// Leaving out bodies, effects and fields, and looking effects up in Go, must never show in the findings.
func TestShortCutsFindWhatStockOPAFinds(t *testing.T) {
	rules := []string{
		`findings contains x.id if { some x in input.reads; "a" in x.kinds; x.shown }`,
		`findings contains x.id if { some x in input.reads; x.size > 0 }`,
		`findings contains x.id if { some x in input.reads; not x.size > 0 }`,
		`findings contains x.id if { some x in effects.runs; effects.has_kind(x, {"a", "b"}) }`,
		`findings contains x.id if { some x in input.runs.git; either(x) }`,
		`findings contains i if { some i, x in input.reads; x.shown }`,
		`findings contains x.id if { some i, x in input.reads; x.shown; i == 1 }`,
		`findings contains x.id if { some i, x in input.reads; x.shown; [1 | input.writes[i]] == [1] }`,
		`findings contains x.id if { i := 1; x := input.reads[i]; x.shown }`,
		`findings contains count(x) if some x in input.runs`,
		`findings contains name if { some name, x in input.runs; x[0].shown }`,
		`findings contains [x.id, y.id] if { some x in input.reads; some y in input.reads; x.shown; y.size > 0 }`,
		`findings contains [x.id, count(input.reads)] if { some x in input.reads; x.shown }`,
		`findings contains x.id if { some x in input.reads; x.shown }
		 findings contains y.id if { some y in input.writes; "c" in y.kinds }`,
		`findings contains effects.cause(x) if some x in input.reads`,
		`findings contains effects.by_id[id].size if { some x in input.writes; some id in x.from }`,
		`findings contains x.id if { some x in input.reads; not effects.by_id[x.run] }`,
		`findings contains id if { some id, x in effects.by_id; x.shown }`,
		`findings contains id if effects.by_id[id].shown`,
		`findings contains count(effects.by_id)`,
		`findings contains [y | y := effects.by_id[id]] if { some x in input.reads; id := x.run }`,
		`findings contains [a, b] if { a := [1 | input.reads[k]]; b := {y.id | y := effects.by_id[k]} }`,
		`findings contains effects.upstream(x) if some x in input.writes`,
		`findings contains y if { some x in input.reads; not effects.by_id[x.id] with input.reads as []; y := x.id }`,
		`findings contains y if { some x in input.writes; y := effects.cause(x) with input.reads as [] }`,
		`findings contains y if y := effects.by_id.e0 with input as {"reads": [{"id": "e0"}]}`,
		`findings := [x.id | some x in input.reads; x.shown] if input.reads[0].shown`,
	}
	files := map[string]string{}
	for i, rule := range rules {
		files[fmt.Sprintf("r%02d.rego", i)] = fmt.Sprintf("package guard.rules.r%02d\nimport data.guard.lib.effects\n%s\n%s", i, rule,
			"either(x) if x.size > 0\neither(_) if input.writes[0].shown\nunused := effects.runs")
	}
	shipped, err := Compile()
	if err != nil {
		t.Fatal(err)
	}
	const library = "guard/lib/effects/effects.rego"
	files[library] = shipped.Layers()[0].Files[library]
	policy, err := Rebuild([]Layer{{Files: files}})
	if err != nil {
		t.Fatal(err)
	}
	random, fired := rand.New(rand.NewPCG(1, 2)), map[int]bool{}
	for range 200 {
		call := randomCall(random)
		for i, rule := range policy.Rules() {
			want := unaided(t, policy, rule, call)
			if got, _ := aided(t, policy, rule, call); got != want {
				t.Fatalf("%s\ngot  %s\nwant %s", rules[i], got, want)
			}
			fired[i] = fired[i] || want != ""
		}
	}
	for i, rule := range rules {
		if !fired[i] {
			t.Errorf("no call has fired %s", rule)
		}
	}
}
