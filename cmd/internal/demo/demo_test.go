package demo

import (
	"os"
	"strings"
	"testing"
)

func TestTheTourIsAmongTheCases(t *testing.T) {
	cases, err := os.ReadFile("../../../testdata/cases/core.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(cases), tour) {
		t.Error("tour.yaml differs from the tour in core.yaml")
	}
}
