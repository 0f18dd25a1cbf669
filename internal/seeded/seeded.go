// Package seeded, imported by a test for its effect, makes every run of a property
// test try the same cases. To try others, pass -rapid.seed.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // it declares the flag
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
