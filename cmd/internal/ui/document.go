package ui

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/url"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"guard/engine"
	"guard/graph"
	"guard/ingest/text"
)

var (
	//go:embed style/*.css
	sheets embed.FS
	//go:embed page.js
	script string
)

func style() string {
	var joined strings.Builder
	names, _ := fs.Glob(sheets, "style/*.css") // What is embedded can always be read.
	for _, name := range names {
		sheet, _ := sheets.ReadFile(name)
		joined.Write(sheet)
	}
	return joined.String()
}

// shield is Guard's mark, in a box of 24 by 24.
const shield = "M12 2 4 5v6c0 5 3.2 9 8 11 4.8-2 8-6 8-11V5z"

// contentPolicy allows the one style and the one script, and no request.
func contentPolicy() string {
	hash := func(source string) string {
		sum := sha256.Sum256([]byte(source))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return fmt.Sprintf("default-src 'none'; base-uri 'none'; img-src data:; style-src %s; script-src %s", hash(style()), hash(script))
}

// document is a whole page. A document in a file has no headers, so it carries the policy in its head.
func document(title string, body ...g.Node) g.Node {
	icon := `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path fill="#3d63dd" d="` + shield + `"/></svg>`
	return h.Doctype(h.HTML(h.Lang("en"),
		h.Head(
			h.Meta(h.Charset("utf-8")),
			h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content(contentPolicy()+"; connect-src 'self'")),
			h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.TitleEl(say(title+" · Guard")),
			h.Link(h.Rel("icon"), h.Href("data:image/svg+xml,"+url.PathEscape(icon))),
			h.StyleEl(g.Raw(style())),
		),
		h.Body(body...),
	))
}

// shell is the page before it is admitted. It holds no data.
func shell() g.Node {
	var tabs g.Group
	for i, name := range []string{"Decisions", "Conversations", "Waiting", "Rules"} {
		route := strings.ToLower(name)
		tabs = append(tabs, h.A(h.ID(route+"-tab"), h.Href("#"+route), h.Aria("keyshortcuts", fmt.Sprint(i+1)), g.Text(name)))
	}
	key := func(keys, does string) g.Node { return h.Span(h.Kbd(g.Text(keys)), g.Text(" "+does)) }
	return document("Decisions",
		masthead(h.Nav(h.Aria("label", "Views"), tabs), h.Span(h.ID("connection"), h.Role("status"))),
		h.Div(h.ID("toast"), h.Role("status")),
		h.Main(h.TabIndex("-1"), h.NoScript(g.Text("This page needs JavaScript."))),
		h.Footer(key("1–4", "views"), key("j k", "move"), key("Enter", "open"), key("/", "search")),
		h.Script(h.Type("module"), g.Raw(script)),
	)
}

func masthead(more ...g.Node) g.Node {
	mark := h.SVG(g.Attr("viewBox", "0 0 24 24"), h.Aria("hidden", "true"), g.El("path", g.Attr("d", shield)))
	return h.Header(div("bar", span("brand", mark, g.Text("Guard")), g.Group(more)))
}

// say is how an agent's text enters the page: as text, with invisible characters spelled out.
func say(theirs string) g.Node { return g.Text(text.Printable(theirs)) }

// prose sets the part that a reason or a fix puts between backticks as code.
func prose(theirs string) g.Node {
	before, rest, _ := strings.Cut(theirs, "`")
	quoted, after, closed := strings.Cut(rest, "`")
	if !closed || strings.Count(theirs, "`") > 2 {
		return say(theirs)
	}
	return g.Group{say(before), h.Code(say(quoted)), say(after)}
}

func div(class string, children ...g.Node) g.Node  { return h.Div(h.Class(class), g.Group(children)) }
func span(class string, children ...g.Node) g.Node { return h.Span(h.Class(class), g.Group(children)) }

func heading(title, remark string) g.Node {
	return div("heading", h.H1(say(title)), g.If(remark != "", h.P(h.Class("quiet"), say(remark))))
}

func card(title string, content ...g.Node) g.Node {
	return h.Section(h.Class("card"), h.H2(say(title)), g.Group(content))
}

func notice(title string, words ...g.Node) g.Node {
	return div("card notice", h.H1(g.Text(title)), h.P(words...))
}

func empty(title, remark string) g.Node {
	return div("card notice", h.H2(g.Text(title)), h.P(g.Text(remark)))
}

// tone is the colour of an outcome or a level: allow, ask or deny.
func tone(outcome engine.Outcome) string {
	switch outcome {
	case engine.Denied, engine.Blocked, engine.Refused:
		return "deny"
	case engine.Asked, engine.Held:
		return "ask"
	default:
		return "allow"
	}
}

func badge(outcome engine.Outcome) g.Node { return span("badge "+tone(outcome), say(string(outcome))) }

// clock leaves out the date if it is today's.
func clock(at time.Time) g.Node {
	at, layout := at.Local(), "Jan 2 15:04"
	if at.Format(time.DateOnly) == time.Now().Format(time.DateOnly) {
		layout = time.TimeOnly
	}
	return h.Time(g.Attr("datetime", at.Format(time.RFC3339)), h.Title(at.Format(time.RFC1123)), g.Text(at.Format(layout)))
}

func counted(count int, singular, plural string) string {
	if count == 1 {
		return "1 " + singular
	}
	return fmt.Sprintf("%d %s", count, plural)
}

func decisionRoute(id graph.ID) string { return "#decision?id=" + id.String() }

func conversationRoute(key string) string { return "#conversation?key=" + url.QueryEscape(key) }
