package render

import (
	"fmt"
	"strings"
	"unicode"

	"guard/engine"
	"guard/ingest/text"
)

func caption(node engine.PictureNode) string {
	return text.Printable(strings.TrimSpace(node.Title + "\n" + text.Clip(node.Text, 100)))
}

// Dot writes a picture for Graphviz.
func Dot(picture engine.Picture) string {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "&", "&amp;").Replace
	shapes := map[string]string{"prompt": "note", "source": "cylinder", "decision": "octagon"}
	var out strings.Builder
	out.WriteString("digraph decision {\n  node [shape=box, fontname=\"sans-serif\"];\n")
	for _, node := range picture.Nodes {
		fmt.Fprintf(&out, "  \"%s\" [label=\"%s\"%s];\n", quote(node.ID), quote(caption(node)), prefixed(", shape=", shapes[node.Kind]))
	}
	for _, edge := range picture.Edges {
		fmt.Fprintf(&out, "  \"%s\" -> \"%s\" [label=\" %s\"];\n", quote(edge.From), quote(edge.To), edge.Kind)
	}
	return out.String() + "}\n"
}

// Mermaid writes a picture as a Mermaid flowchart.
func Mermaid(picture engine.Picture) string {
	var out strings.Builder
	out.WriteString("flowchart TD\n")
	names := map[string]string{}
	for i, node := range picture.Nodes {
		names[node.ID] = fmt.Sprintf("n%d", i)
		fmt.Fprintf(&out, "  %s[\"%s\"]\n", names[node.ID], mermaidText(caption(node)))
	}
	for _, edge := range picture.Edges {
		fmt.Fprintf(&out, "  %s -->|%s| %s\n", names[edge.From], edge.Kind, names[edge.To])
	}
	return out.String()
}

// mermaidText writes all that Mermaid could take for markup as entity codes.
func mermaidText(plain string) string {
	var out strings.Builder
	for _, char := range plain {
		switch {
		case char == '\n':
			out.WriteString("<br>")
		case char > unicode.MaxASCII || unicode.IsLetter(char) || unicode.IsDigit(char) || strings.ContainsRune(" .,/-_=@", char):
			out.WriteRune(char)
		default:
			fmt.Fprintf(&out, "#%d;", char)
		}
	}
	return out.String()
}
