package makefile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"guard/ingest/shell/makefile"
)

var examples = []struct{ name, text, targets, want string }{
	{"first target", ".PHONY: a\na: b c\n\t@one\nb: c\n\t-two\nc: a; three\n", "", "three|two|one"},
	{"default goal", "a:\n\tone\nb:\n\ttwo\n.DEFAULT_GOAL := b\n", "", "two"},
	{"flavours", "A = 1\nB := $(A)\nC = ${A}\nA = 2\nA ?= 3\nC += 4 # note\na:\n\techo $B $(C) $$A\n", "a", "echo 1 2 4 $A"},
	{"arguments and environment", "GIVEN = 1\nKNOWN ?= 1\na:\n\t$(Q)echo $(GIVEN) $(KNOWN) $(OTHER) $(CURDIR)\n", "a", "echo given known ${OTHER} /shop"},
	{"patterns", "%.o: %.c\n\tcc $< -o $@ $*\n", "x.o", "cc x.c -o x.o x"},
	{"decided conditional", "ifeq ($(KNOWN),no)\nA = 1\nelse ifdef GIVEN\nA = 2\nelse\nA = 3\nendif\na:\n\techo $A\n", "a", "echo 2"},
	{"undecided conditional", "a:\nifdef OTHER\n\tone\nelse\n\ttwo\nendif\n", "a", "one|two"},
	{"shell", "A := $(shell pwd)\na:\n\trm $A/x\n", "a", ": $( pwd )|rm $( pwd )/x"},
	{"functions", "S = a.c b.c\na:\n\trm $(S:.c=.o) $(addprefix o/,$(S)) $(foreach s,$S,[$s]) $(origin S)\n", "a", "rm a.o b.o o/a.c o/b.c [a.c] [b.c] ${unknown}"},
	{"define", "define wipe\n@rm $(1)\nls\nendef\na:\n\t$(call wipe,x)\n", "a", "rm x|ls"},
	{"include", "include more.mk\na: more\n", "a", "included"},
	{"continued line", "a:\n\tcd x && \\\n\tls\n", "a", "cd x &&  \tls"},
	{"one shell", ".ONESHELL:\na:\n\tcd x\n\tls\n", "a", "cd x\nls"},
	{"variable that names itself", "A = $(A)\na:\n\techo $A\n", "a", "echo ${A}"},
}

func commands(text, targets string) ([]string, error) {
	return makefile.Commands(text, strings.Fields(targets), makefile.Options{
		Dir:       "/shop",
		Arguments: map[string]string{"GIVEN": "given"},
		Getenv:    func(name string) (string, bool) { return "known", name == "KNOWN" },
		ReadFile:  func(path string) (string, bool) { return "more:\n\tincluded\n", path == "more.mk" },
	})
}

func TestCommands(t *testing.T) {
	for _, e := range examples {
		if got, err := commands(e.text, e.targets); err != nil || strings.Join(got, "|") != e.want {
			t.Errorf("%s: got %q, %v, want %q", e.name, got, err, e.want)
		}
	}
}

func TestVariablesThatMultiply(t *testing.T) {
	var text strings.Builder
	text.WriteString("a:\n\techo $(V50)\nV0 = x\n")
	for i := range 50 {
		fmt.Fprintf(&text, "V%d = $(V%d)$(V%[2]d)\n", i+1, i)
	}
	if _, err := commands(text.String(), "a"); !errors.Is(err, makefile.ErrTooLarge) {
		t.Errorf("got %v, want %v", err, makefile.ErrTooLarge)
	}
}

func FuzzCommands(f *testing.F) {
	for _, e := range examples {
		f.Add(e.text, e.targets)
	}
	f.Fuzz(func(t *testing.T, text, targets string) {
		if lines, err := commands(text, targets); err != nil && lines != nil {
			t.Errorf("gives both %q and %v", lines, err)
		}
	})
}
