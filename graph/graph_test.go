package graph_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"guard/graph"
)

func TestMain(m *testing.M) {
	// A seed on the command line still wins.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type failer interface {
	Helper()
	Fatal(...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, folder string) *graph.Store {
	t.Helper()
	store, err := graph.Open(folder)
	must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func change(t failer, store *graph.Store, key string, apply func(*graph.Tx)) {
	t.Helper()
	must(t, store.Update(key, time.Now(), func(tx *graph.Tx) error {
		apply(tx)
		return nil
	}))
}

func call(tx *graph.Tx, labels ...string) *graph.Node {
	node := &graph.Node{Kind: graph.CallNode}
	for i, label := range labels {
		node.Entries = append(node.Entries, graph.Entry{Label: label, Position: tx.Position + 1, Effect: fmt.Sprint("e", i)})
	}
	return node
}

// walked works a conversation's ancestry out from its nodes alone.
func walked(t failer, store *graph.Store, last graph.ID) graph.Ancestry {
	entries, withdrawn := map[string][]graph.Entry{}, map[graph.ID]bool{}
	for node, err := range store.Walk(last) {
		must(t, err)
		withdrawn[node.Withdraws] = true
		for _, entry := range node.Entries {
			if !withdrawn[node.ID] {
				entries[entry.Label] = append(entries[entry.Label], entry)
			}
		}
	}
	ancestry := graph.Ancestry{}
	for label, all := range entries {
		slices.SortStableFunc(all, func(a, b graph.Entry) int { return b.Position - a.Position })
		ancestry[label] = graph.Summary{Count: len(all), First: all[len(all)-1].Position, Last: all[0].Position, Sources: all[:min(3, len(all))]}
	}
	return ancestry
}

func TestTheSummaryEqualsAWalk(t *testing.T) {
	store, forks := open(t, t.TempDir()), 0
	rapid.Check(t, func(t *rapid.T) {
		fresh := func() string { forks++; return fmt.Sprint("conversation ", forks) }
		keys, asks := []string{fresh()}, []graph.ID{0}
		pick := func(t *rapid.T) string { return rapid.SampledFrom(keys).Draw(t, "conversation") }
		t.Repeat(map[string]func(*rapid.T){
			"call": func(t *rapid.T) {
				labels := rapid.SliceOfN(rapid.SampledFrom([]string{"secret", "untrusted", "edit"}), 0, 3).Draw(t, "labels")
				change(t, store, pick(t), func(tx *graph.Tx) {
					node := call(tx, labels...)
					node.Tentative = rapid.Bool().Draw(t, "asked")
					tx.Append(node)
					asks = append(asks, node.ID)
				})
			},
			"answer": func(t *rapid.T) {
				change(t, store, pick(t), func(tx *graph.Tx) {
					result, ask := &graph.Node{Kind: graph.ResultNode}, rapid.SampledFrom(asks).Draw(t, "ask")
					if rapid.Bool().Draw(t, "ran") {
						tx.Confirm(ask)
					} else {
						tx.Withdraw(ask, result)
					}
					tx.Append(result)
				})
			},
			"fork": func(t *rapid.T) {
				parent, child := pick(t), fresh()
				change(t, store, child, func(tx *graph.Tx) { tx.Inherit(parent) })
				keys = append(keys, child)
			},
			"fail": func(t *rapid.T) {
				failure := errors.New("failed")
				err := store.Update(pick(t), time.Now(), func(tx *graph.Tx) error {
					tx.Append(call(tx, "lost"))
					return failure
				})
				if !errors.Is(err, failure) {
					t.Fatal(err)
				}
			},
			"": func(t *rapid.T) {
				key := pick(t)
				stored, err := store.Conversation(key)
				must(t, err)
				change(t, store, key, func(cached *graph.Tx) {
					for _, ancestry := range []graph.Ancestry{stored.Ancestry(), cached.Ancestry()} {
						if diff := cmp.Diff(walked(t, store, stored.Last), ancestry, cmpopts.EquateEmpty()); diff != "" {
							t.Fatal(diff)
						}
					}
				})
			},
		})
	})
}

func TestIDsPrintAndParse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id := graph.ID(rapid.Uint64().Draw(t, "id"))
		if parsed, err := graph.ParseID(id.String()); parsed != id || id < 1<<24 && len(id.String()) != 6 {
			t.Fatalf("%d prints as %s and parses as %d, %v", id, id, parsed, err)
		}
	})
}

func TestEverythingSurvivesARestart(t *testing.T) {
	folder := t.TempDir()
	store := open(t, folder)
	file := graph.File{Path: "/p/a.tgz", Node: 1, Labels: map[string]graph.Origin{"secret": {Target: "/p/.env"}}}
	change(t, store, "c", func(tx *graph.Tx) {
		node := call(tx, "secret")
		node.Data = []byte("line\nand more")
		tx.Append(node)
		tx.SetFile(file)
		tx.SetNote("trusted:example.com", "yes")
		tx.AddTo("approved", "b", "a")
		tx.SetProgress("call-1", graph.Progress{Node: node.ID})
		tx.SetSecret(graph.Secret{ID: 7, Name: "KEY"})
	})
	key := store.HashKey()
	must(t, store.Close())

	store = open(t, folder)
	node, err := store.Node(1)
	must(t, err)
	secrets, err := store.Secrets()
	must(t, err)
	change(t, store, "c", func(tx *graph.Tx) {
		progress, _ := tx.Progress("call-1")
		got := []any{store.HashKey(), string(node.Data), tx.NextID(), tx.Ancestry()["secret"].Count, tx.FilesAround("/p", true), tx.Note("trusted:example.com"), tx.Set("approved"), progress.Node, secrets[0].Name}
		want := []any{key, "line\nand more", graph.ID(2), 1, []graph.File{file}, "yes", []string{"a", "b"}, graph.ID(1), "KEY"}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestFilesAround(t *testing.T) {
	store := open(t, t.TempDir())
	change(t, store, "c", func(tx *graph.Tx) {
		for _, path := range []string{"/p", "/p/a", "/p/a/b", "/p/ab", "/q"} {
			tx.SetFile(graph.File{Path: path, Labels: map[string]graph.Origin{"secret": {}}})
		}
	})
	change(t, store, "c", func(tx *graph.Tx) { tx.SetFile(graph.File{Path: "/p"}) })
	for _, c := range []struct {
		path  string
		below bool
		want  []string
	}{
		{"/p/a/b/c", false, []string{"/p/a/b", "/p/a"}},
		{"/p/a", true, []string{"/p/a", "/p/a/b"}},
		{"/p", false, nil},
		{"/", true, []string{"/p/a", "/p/a/b", "/p/ab", "/q"}},
	} {
		change(t, store, "c", func(tx *graph.Tx) {
			var got []string
			for _, file := range tx.FilesAround(c.path, c.below) {
				got = append(got, file.Path)
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("FilesAround(%q, %v) = %v, want %v", c.path, c.below, got, c.want)
			}
		})
	}
}

func TestAChangeLargerThanATransaction(t *testing.T) {
	store := open(t, t.TempDir())
	const notes = 30_000
	change(t, store, "c", func(tx *graph.Tx) {
		for i := range notes {
			tx.SetNote(fmt.Sprint(i), "yes")
		}
	})
	for _, name := range []string{"0", fmt.Sprint(notes - 1)} {
		if note, err := store.Note("c", name); note != "yes" {
			t.Errorf("note %s is %q, %v", name, note, err)
		}
	}
}

func TestRestartForgetsTheConversation(t *testing.T) {
	store := open(t, t.TempDir())
	change(t, store, "c", func(tx *graph.Tx) {
		tx.Append(call(tx, "secret"))
		tx.SetNote("trusted:example.com", "yes")
	})
	change(t, store, "c", (*graph.Tx).Restart)
	change(t, store, "c", func(tx *graph.Tx) {
		if len(tx.Ancestry()) != 0 || tx.Last != 0 || tx.Note("trusted:example.com") != "" {
			t.Errorf("it still has %v, node %d, note %q", tx.Ancestry(), tx.Last, tx.Note("trusted:example.com"))
		}
	})
}
