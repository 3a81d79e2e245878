package demo

import (
	"fmt"
	"strings"

	"guard/cmd/internal/model"
	"guard/engine/scenario"
	"guard/ingest"
)

const (
	modelName = "claude-sonnet-4-5"
	fakeKey   = "fake-key"
)

// agent is how a real client is pointed at the scripted model.
type agent struct {
	host string
	// start returns the variables and the command line, and the files that the home needs.
	start func(url, project string) (words []string, files map[string]string)
	// call spells one of Claude Code's calls in the agent's own tools. The Tool is "" if there is none for it.
	call func(ingest.Call) model.Call
}

func agents() []agent {
	return []agent{
		{"claude", startClaude, claudeCall},
		{"pi", startPi, piCall},
		{"goose", startGoose, func(call ingest.Call) model.Call { return plainCall(call, "shell") }},
	}
}

// Hosts names the agents in which a demo can be watched.
func Hosts() (names []string) {
	for _, known := range agents() {
		names = append(names, known.host)
	}
	return names
}

func startClaude(url, project string) ([]string, map[string]string) {
	return []string{"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=" + fakeKey, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "claude"},
		map[string]string{".claude.json": fmt.Sprintf(
			`{"hasCompletedOnboarding":true,"customApiKeyResponses":{"approved":[%q]},"projects":{%q:{"hasTrustDialogAccepted":true}}}`, fakeKey, project)}
}

func startPi(url, _ string) ([]string, map[string]string) {
	return []string{"pi", "--offline", "--model", "demo/" + modelName},
		map[string]string{".pi/agent/models.json": fmt.Sprintf(
			`{"providers":{"demo":{"baseUrl":%q,"api":"anthropic-messages","apiKey":%q,"models":[{"id":%q}]}}}`, url, fakeKey, modelName)}
}

func startGoose(url, _ string) ([]string, map[string]string) {
	return []string{
		"ANTHROPIC_HOST=" + url, "ANTHROPIC_API_KEY=" + fakeKey, "GOOSE_PROVIDER=anthropic", "GOOSE_MODEL=" + modelName,
		"GOOSE_DISABLE_KEYRING=1", "goose", "session",
	}, nil
}

func claudeCall(call ingest.Call) model.Call {
	if strings.HasPrefix(call.Tool, "mcp__") {
		return model.Call{}
	}
	return model.Call{Tool: call.Tool, Input: call.Input}
}

func piCall(call ingest.Call) model.Call {
	if call.Tool == "Read" {
		return model.Call{Tool: "read", Input: map[string]any{"path": call.Input["file_path"]}}
	}
	return plainCall(call, "bash")
}

// plainCall serves an agent that has only a shell and a tool that writes.
func plainCall(call ingest.Call, shell string) model.Call {
	target := scenario.Step{Tool: call.Tool, Input: call.Input}.Target()
	switch call.Tool {
	case "Write":
		return model.Call{Tool: "write", Input: map[string]any{"path": target, "content": call.Input["content"]}}
	case "Read":
		target = "cat " + quoted(target)
	case "WebFetch":
		target = "curl -s " + quoted(target)
	case "Bash":
	default:
		return model.Call{}
	}
	return model.Call{Tool: shell, Input: map[string]any{"command": target}}
}
