package engine

import (
	"flag"
	"log"
	"os"
	"testing"
)

// TestMain seeds the property tests, unless the command line does.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	os.Exit(m.Run())
}
