package engine

import (
	"cmp"
	"fmt"
	"strings"

	"guard/ingest"
)

// EffectView is an effect in words.
type EffectView struct {
	ingest.Effect
	// Verb is the kind of effect, such as "deletes".
	Verb string `json:"verb"`
	// Object is what it acts on, and Notes what else is known of it.
	Object string   `json:"object"`
	Notes  []string `json:"notes,omitempty"`
}

func describe(effect ingest.Any) EffectView {
	view := EffectView{Effect: *effect.Base()}
	view.Verb, view.Object = actOf(effect)
	view.Notes = notesOn(effect)
	if view.Machine != "" {
		view.Notes = append(view.Notes, "on "+view.Machine)
	}
	return view
}

func actOf(effect ingest.Any) (verb, object string) {
	switch e := effect.(type) {
	case *ingest.Run:
		return "runs", commandLine(e)
	case *ingest.Read:
		return "reads", pathOf(e.File)
	case *ingest.Write:
		return "writes", pathOf(e.File)
	case *ingest.Delete:
		return "deletes", pathOf(e.File)
	case *ingest.Send:
		if e.Body {
			return "sends to", cmp.Or(e.Host, "an unknown host")
		}
		return "contacts", cmp.Or(e.Host, "an unknown host")
	case *ingest.Set:
		return "sets", e.Name
	case *ingest.Get:
		return "uses", "$" + e.Name
	case *ingest.Install:
		return "installs", strings.TrimSuffix(e.Name+"@"+e.Version, "@")
	case *ingest.Query:
		return "queries", e.Text
	case *ingest.Execute:
		return "executes", cmp.Or(e.Path, "text from a pipe or a substitution")
	case *ingest.Push:
		return "pushes", strings.TrimSpace(e.Remote + " " + e.Branch)
	case *ingest.Discard:
		return "discards", e.What
	case *ingest.Gap:
		return "cannot read", e.Detail
	}
	return "", ""
}

func commandLine(run *ingest.Run) string {
	return strings.Join(append([]string{run.Program}, run.Args...), " ")
}

func notesOn(effect ingest.Any) (notes []string) {
	note := func(applies bool, words ...string) {
		if applies {
			notes = append(notes, words...)
		}
	}
	sample := func(of ingest.Sample, what string) { note(of.Count > 0, fmt.Sprintf("%d %s", of.Count, what)) }
	switch e := effect.(type) {
	case *ingest.Run:
		note(true, e.Does...)
	case *ingest.Read:
		note(true, e.Kinds...)
		note(e.Withheld, "values withheld")
		note(e.Shown && !e.Withheld, "shown to the model")
	case *ingest.Write:
		note(true, append([]string{e.How}, e.Kinds...)...)
	case *ingest.Delete:
		note(e.Recursive, "recursive")
		note(true, e.Kinds...)
		note(!e.Exists && e.Path != "" && e.Machine == "", "absent")
		sample(e.Unique, "unique")
	case *ingest.Send:
		note(true, append([]string{e.Channel}, e.Kinds...)...)
		note(e.Local, "local data")
		note(e.Named, "named by the user")
		note(e.Trusted, "trusted by the user")
		note(e.KnownRemote, "a remote of the project")
		for _, secret := range e.Secrets {
			note(true, "carries "+secret.Name)
		}
	case *ingest.Set:
		note(true, e.Kinds...)
	case *ingest.Install:
		note(true, e.Ecosystem)
	case *ingest.Push:
		note(e.Force, "forced")
		note(e.Delete, "deletes the branch")
	case *ingest.Discard:
		sample(e.Lost, "lost")
	}
	return notes
}
