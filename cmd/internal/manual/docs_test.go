package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"guard/cmd/internal/cli"
	"guard/engine/settings"
)

const projectRoot = "../../.."

// page is what the tests need of a Markdown file.
type page struct {
	anchors, links, code []string
	// blocks holds the fenced blocks by their language.
	blocks map[string][]string
}

// readManual returns the pages by their paths from the project's root.
func readManual(t *testing.T) map[string]*page {
	t.Helper()
	pages := map[string]*page{"README.md": readPage(t, "README.md")}
	err := fs.WalkDir(os.DirFS(projectRoot), "docs", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".md") {
			pages[path] = readPage(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(projectRoot, path))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func readPage(t *testing.T, path string) *page {
	t.Helper()
	source, p := readFile(t, path), &page{blocks: map[string][]string{}}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	notInAnchors := regexp.MustCompile(`[^\pL\pN _-]`)
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			title := notInAnchors.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			p.anchors = append(p.anchors, strings.ReplaceAll(title, " ", "-"))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.CodeSpan:
			p.code = append(p.code, string(node.FirstChild().(*ast.Text).Value(source)))
		case *ast.FencedCodeBlock:
			language := string(node.Language(source))
			p.blocks[language] = append(p.blocks[language], string(node.Lines().Value(source)))
		}
		return ast.WalkContinue, nil
	})
	return p
}

func TestLinksLeadSomewhereAndEveryPageHasOne(t *testing.T) {
	pages, linked := readManual(t), map[string]bool{"README.md": true}
	for path, p := range pages {
		for _, link := range p.links {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			linked[target] = true
			if _, err := os.Stat(filepath.Join(projectRoot, target)); err != nil {
				t.Errorf("%s links to %s, which is not there", path, link)
			} else if anchor != "" && !slices.Contains(readPage(t, target).anchors, anchor) {
				t.Errorf("%s links to %s, which has no such heading", path, link)
			}
		}
	}
	for path := range pages {
		if !linked[path] {
			t.Errorf("no page links to %s", path)
		}
	}
}

func wholeRoot() *cobra.Command {
	root := cli.Root()
	root.InitDefaultCompletionCmd()
	return root
}

func TestTheCommandsAndFlagsThatPagesNameExist(t *testing.T) {
	root, makefiles := wholeRoot(), "\n"+string(readFile(t, "Makefile"))+string(readFile(t, ".ci/clients.mk"))
	// What follows a quote, a comment, a pipe or a bare -- is not guard's own.
	guard, target := regexp.MustCompile(`^guard ([a-z].*?)(?: ['"#|&>]| -- |$)`), regexp.MustCompile(`^make ([a-z0-9-]+)`)
	for path, p := range readManual(t) {
		for _, line := range slices.Concat(p.code, strings.Split(strings.Join(p.blocks["sh"], ""), "\n")) {
			if named := target.FindStringSubmatch(line); named != nil && !strings.Contains(makefiles, "\n"+named[1]+":") {
				t.Errorf("%s: %s: there is no such target", path, line)
			}
			named := guard.FindStringSubmatch(line)
			if named == nil {
				continue
			}
			command, rest, err := root.Find(strings.Fields(named[1]))
			if err != nil {
				t.Errorf("%s: %s: %v", path, line, err)
				continue
			}
			command.InitDefaultHelpFlag()
			for _, word := range rest {
				if name, long := strings.CutPrefix(strings.Trim(word, "[]"), "--"); long && command.Flag(name) == nil {
					t.Errorf("%s: %s: there is no flag %s", path, line, word)
				}
			}
		}
	}
}

func TestEveryCommandIsDescribed(t *testing.T) {
	described := readPage(t, "docs/commands.md").code
	for waiting := cli.Root().Commands(); len(waiting) > 0; waiting = slices.Concat(waiting[1:], waiting[0].Commands()) {
		name := waiting[0].CommandPath()
		if !waiting[0].Hidden && !slices.ContainsFunc(described, func(code string) bool { return strings.HasPrefix(code+" ", name+" ") }) {
			t.Errorf("docs/commands.md lacks %s", name)
		}
	}
}

func TestEverySettingIsDescribedAndTheExamplesLoad(t *testing.T) {
	p := readPage(t, "docs/settings.md")
	for field := range reflect.TypeFor[settings.Settings]().Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); !slices.Contains(p.code, key) {
			t.Errorf("docs/settings.md lacks %s", key)
		}
	}
	for _, example := range p.blocks["yaml"] {
		if file, err := settings.Parse("example", example); err != nil {
			t.Error(err)
		} else if len(file.Warnings) > 0 {
			t.Error(file.Warnings)
		}
	}
}
