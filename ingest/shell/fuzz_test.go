package shell_test

import (
	"slices"
	"testing"

	"guard/ingest/shell"
)

// FuzzAnalyze checks that any text is analysed without a crash, into effects that point into it and at each other.
func FuzzAnalyze(f *testing.F) {
	for _, e := range slices.Concat(wordExamples, dataExamples, controlExamples, folderExamples, variableExamples, wrapperExamples,
		scriptExamples, fileExamples, shownExamples, filterExamples, getExamples, sendExamples, executeExamples) {
		f.Add(e.command)
	}
	w := newWorld(f)
	f.Fuzz(func(t *testing.T, command string) {
		shell.Analyze(w.scene(), command, shell.Options{Complete: true})
		all := w.analyze(command).All()
		ids := map[string]bool{}
		for _, effect := range all {
			ids[effect.Base().ID] = true
		}
		for _, effect := range all {
			e := effect.Base()
			if e.Span.Start < 0 || e.Span.Start > e.Span.End || e.Span.End > len(command) {
				t.Errorf("%s has the span %v in %d bytes", summary(effect), e.Span, len(command))
			}
			if slices.ContainsFunc(e.From, func(id string) bool { return !ids[id] || id == e.ID }) {
				t.Errorf("%s, which is %s, comes from %q", summary(effect), e.ID, e.From)
			}
		}
	})
}

func TestCodeThatIsCutAnywhereKeepsWhatCameBefore(t *testing.T) {
	w := newWorld(t)
	for _, e := range slices.Concat(wordExamples, dataExamples, controlExamples, variableExamples, sendExamples) {
		for end := range len(e.command) {
			scene, code := w.scene(), "rm notes\n"+e.command[:end]
			shell.Analyze(scene, code, shell.Options{Complete: true})
			if len(scene.Effects().Deletes) == 0 {
				t.Errorf("%q deletes nothing", code)
			}
		}
	}
}
