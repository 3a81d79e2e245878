package graph_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"guard/graph"
)

// residentTables is how many KiB of the folder's tables this process has in memory.
func residentTables(t *testing.T, folder string) (total int) {
	t.Helper()
	mappings, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		t.Fatal(err)
	}
	inTable := false
	for line := range strings.Lines(string(mappings)) {
		var size int
		if _, err := fmt.Sscanf(line, "Rss: %d", &size); err == nil && inTable {
			total, inTable = total+size, false
		}
		inTable = inTable || strings.Contains(line, folder) && strings.HasSuffix(line, ".sst\n")
	}
	return total
}

func TestShedEmptiesMemoryAndLosesNothing(t *testing.T) {
	const nodes = 2000
	folder := t.TempDir() + "/with a space"
	store, err := graph.Open(folder)
	for i := 0; i < nodes && err == nil; i++ {
		err = store.Update("one", time.Now(), func(tx *graph.Tx) error {
			tx.Append(&graph.Node{Kind: graph.CallNode, Text: rand.Text()})
			return nil
		})
	}
	if err != nil || store.Close() != nil {
		t.Fatal(err)
	}
	// Opening reads every table.
	if store, err = graph.Open(folder); err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	before := residentTables(t, folder)
	if err := store.Shed(); err != nil || before == 0 || residentTables(t, folder) != 0 {
		t.Errorf("%d KiB before and %d KiB after: %v", before, residentTables(t, folder), err)
	}
	count := 0
	for node, err := range store.Nodes(graph.Range{}) {
		if count++; err != nil || node.Text == "" {
			t.Fatal(node, err)
		}
	}
	if count != nodes {
		t.Errorf("got %d nodes", count)
	}
}
