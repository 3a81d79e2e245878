package mcp

import (
	"io"
	"os"
	"strings"
	"testing"
)

func TestAServerThatReadsLateGetsEveryLineInOrder(t *testing.T) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer theirs.Close()
	feed, left := newFeeder(ours), make(chan struct{})
	go feed.drain(left)
	var want strings.Builder
	// Far more than a pipe holds, in lines on both sides of what is written at once.
	for i := range 100 {
		line := strings.Repeat(string(rune('a'+i%26)), 1+i*i*3)
		feed.send(line)
		want.WriteString(line + "\n")
	}
	close(left)
	if got, err := io.ReadAll(theirs); err != nil || string(got) != want.String() {
		t.Errorf("got %d of %d bytes: %v", len(got), want.Len(), err)
	}
}
