// Package render lays out decisions for a terminal and for graph tools.
// Every text that comes from an agent passes through text.Printable.
package render

import (
	"io"
	"iter"
	"os"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"golang.org/x/term"

	"guard/engine"
	"guard/ingest/text"
)

// Style is how much a terminal can show.
type Style struct {
	Colour bool
	Width  int
	// Home is shortened to ~.
	Home string
}

// StyleFor returns the style for an output. One that is no terminal gets plain text.
func StyleFor(out io.Writer) Style {
	style := Style{Width: 120}
	if file, isFile := out.(*os.File); isFile {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			style.Width, style.Colour = max(width, 40), os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		}
	}
	style.Home, _ = os.UserHomeDir() // Without it paths stay long.
	return style
}

// The codes of the colours.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "32"
	yellow = "1;33"
)

func (s Style) paint(code, plain string) string {
	if !s.Colour || plain == "" {
		return plain
	}
	return "\x1b[" + code + "m" + plain + "\x1b[0m"
}

// Bold stresses Guard's own words.
func (s Style) Bold(plain string) string { return s.paint(bold, plain) }

func colourOf(level string) string {
	switch engine.Outcome(level) {
	case engine.Denied, engine.Blocked, engine.Refused:
		return red
	case engine.Asked, engine.Held:
		return yellow
	default:
		return green
	}
}

// Wrap breaks words into the lines that fit beside so many columns.
func (s Style) Wrap(words string, taken int) iter.Seq[string] {
	const narrowest = 20
	return strings.SplitSeq(wordwrap.WrapString(words, uint(max(s.Width-taken, narrowest))), "\n")
}

// Path shortens a path below the home.
func (s Style) Path(path string) string { return text.Printable(s.relative(path, "")) }

// relative shortens a path in the working directory or below the home.
func (s Style) relative(path, cwd string) string {
	if rest, within := strings.CutPrefix(path, cwd+"/"); within && len(cwd) > 1 {
		return rest
	}
	if rest, within := strings.CutPrefix(path+"/", s.Home+"/"); within && len(s.Home) > 1 {
		return strings.TrimSuffix("~/"+rest, "/")
	}
	return path
}

// AgentTitle is an agent's name as its makers write it.
func AgentTitle(agent string) string {
	titles := map[string]string{
		"claude": "Claude Code", "openclaw": "OpenClaw", "mcp": "MCP", "codex": "Codex CLI",
		"copilot": "Copilot CLI", "gemini": "Gemini CLI", "cursor": "Cursor",
	}
	if title, known := titles[agent]; known {
		return title
	}
	return text.Printable(agent)
}
