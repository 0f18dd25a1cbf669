// Package seeded makes every run of a property test try the same cases, once the
// test has imported it. To try others, pass -rapid.seed.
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
