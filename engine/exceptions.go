package engine

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"guard/engine/settings"
	"guard/ingest"
	"guard/rego"
)

// exceptionFor returns an exception that covers this finding and as little else as can be.
func (s *step) exceptionFor(finding rego.Finding) *settings.Exception {
	exception := &settings.Exception{Rule: finding.Rule, In: cmp.Or(s.input.Facts.Project, s.input.Call.Cwd)}
	effect := s.effect(finding.At)
	cause, _ := effect.(*ingest.Run)
	if effect != nil && cause == nil {
		cause, _ = s.effect(effect.Base().Run).(*ingest.Run)
	}
	if cause == nil {
		exception.Tool = literalGlob(s.input.Call.Tool)
	} else {
		exception.Command = literalGlob(commandLine(cause))
		if !strings.HasPrefix(cause.Cwd+"/", exception.In+"/") {
			exception.In = cause.Cwd
		}
	}
	if send, sends := effect.(*ingest.Send); sends {
		exception.Host = send.Host
	} else if file := fileOf(effect); file != nil && filepath.IsAbs(file.Path) {
		exception.Path = literalGlob(file.Path)
	}
	// With only a tool to go by, it would switch the rule off for that tool.
	if exception.Command == "" && exception.Host == "" && exception.Path == "" {
		return nil
	}
	return exception
}

func fileOf(effect ingest.Any) *ingest.File {
	switch effect := effect.(type) {
	case *ingest.Read:
		return &effect.File
	case *ingest.Write:
		return &effect.File
	case *ingest.Delete:
		return &effect.File
	}
	return nil
}

// literalGlob matches only the text itself, and any characters where a secret was masked.
func literalGlob(literal string) string {
	var glob strings.Builder
	for i, char := range literal {
		masked := char == '*' && strings.Contains(literal[max(0, i-minMasked+1):min(len(literal), i+minMasked)], strings.Repeat("*", minMasked))
		if masked {
			char = '?'
		} else if strings.ContainsRune(`*?[]{}\`, char) {
			glob.WriteByte('\\')
		}
		glob.WriteRune(char)
	}
	return glob.String()
}

// AllowRequest asks for lasting exceptions that let a stopped call run.
type AllowRequest struct {
	Decision string `json:"decision"`
	// Until and Why go into the exceptions as they are.
	Until string `json:"until"`
	Why   string `json:"why"`
}

// Allow adds an exception for each finding of a decision to the user's settings, and returns them.
// The caller must make sure that it is a person who asks.
func (e *Engine) Allow(request AllowRequest) (added []settings.Exception, err error) {
	x, err := e.Explain(request.Decision)
	if err != nil {
		return nil, err
	}
	for _, fault := range x.Faults {
		if fault.Why != "" || fault.Level == "audit" {
			continue
		}
		if fault.Exception == nil || settings.Match("exceptions", e.loader.Settings().Lock) != "" {
			return nil, fmt.Errorf("%s has no narrow exception here, or the machine's settings lock it; `guard explain %s` shows the other ways forward", fault.Rule, x.ID)
		}
		exception := *fault.Exception
		exception.Until, exception.Why = request.Until, cmp.Or(request.Why, "guard allow "+x.ID.String())
		if !slices.Contains(added, exception) {
			added = append(added, exception)
		}
	}
	if len(added) == 0 {
		return nil, fmt.Errorf("no rule stopped %s, so it needs no exception", x.ID)
	}
	return added, settings.AddExceptions(filepath.Join(e.options.Home, "guard.yaml"), added)
}
