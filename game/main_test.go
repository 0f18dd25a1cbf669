package game

import (
	"flag"
	"os"
	"testing"
)

// TestMain makes every run try the same cases, unless given another -rapid.seed.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}
