package extension

import (
	"cmp"
	"fmt"
	"strings"

	"guard/ingest"
	"guard/ingest/payload"
	"guard/ingest/text"
)

// hiddenTextRule asks whether a text is benign, not whether a call is.
const hiddenTextRule = "hidden_unicode"

// An answer has, beside the verdict, all the words that an extension shows, so that they are the same in every agent.
type answer struct {
	ingest.Answer
	Question string   `json:"question,omitempty"`
	Choices  []choice `json:"choices,omitempty"`
	Status   *status  `json:"status,omitempty"`
}

type choice struct {
	Label string      `json:"label"`
	Pick  ingest.Pick `json:"pick"`
}

type status struct {
	*ingest.Status
	Recent []answer `json:"recent"`
	Line   string   `json:"line"`
	Report string   `json:"report"`
}

// Encode writes an answer. An allow is spelled out too, so that silence is never taken for one.
func Encode(a ingest.Answer) ingest.Reply {
	return payload.Reply(present(a))
}

func present(a ingest.Answer) answer {
	for _, field := range []*string{&a.Message, &a.Tool, &a.Target, &a.Reason, &a.Fix, &a.Host} {
		*field = text.Printable(*field)
	}
	out := answer{Answer: a}
	if a.Verdict == ingest.Ask {
		out.Question, out.Choices = dialog(a)
	}
	if a.Status != nil {
		out.Status = presentStatus(a.Status)
	}
	return out
}

// dialog puts the refusal first, where a stray Enter lands.
func dialog(a ingest.Answer) (question string, choices []choice) {
	question = fmt.Sprintf("%s: %s\n%s\n", a.Tool, a.Target, a.Message)
	if a.Rule == hiddenTextRule {
		return question + "Is the hidden text benign or malicious?",
			[]choice{{"Malicious: deny", ingest.PickDeny}, {"Benign: carry on", ingest.PickOnce}}
	}
	choices = []choice{{"Deny", ingest.PickDeny}, {"Approve once", ingest.PickOnce}}
	if a.Host != "" {
		choices = append(choices, choice{"Trust " + a.Host + " for this session", ingest.PickTrustHost})
	}
	return question + "Let this call run?", choices
}

func presentStatus(s *ingest.Status) *status {
	out := &status{Status: s, Recent: []answer{}, Line: fmt.Sprintf("%d checked · %d denied · %d asked", s.Checked, s.Denied, s.Asked)}
	daemon, failMode := "not running (each check starts its own process)", "closed (blocks when it cannot decide)"
	if s.PID != 0 {
		daemon = fmt.Sprintf("running, pid %d", s.PID)
	}
	if s.FailOpen {
		failMode = "open (allows when it cannot decide)"
	}
	lines := []string{out.Line, "daemon     " + daemon, "policy     " + s.Revision, "fail mode  " + failMode}
	for i, recent := range s.Recent {
		shown := present(recent)
		out.Recent = append(out.Recent, shown)
		if i == 0 {
			lines = append(lines, "")
		}
		lines = append(lines, fmt.Sprintf("%-5s %s  %-14s %s: %s",
			strings.ToUpper(string(shown.Verdict)), shown.Decision, cmp.Or(shown.Rule, "-"), shown.Tool, shown.Target))
		if i == 0 && shown.Reason != "" {
			lines = append(lines, "      why  "+shown.Reason, "      fix  "+shown.Fix, "      more guard explain "+shown.Decision)
		}
	}
	out.Report = strings.Join(lines, "\n")
	return out
}
