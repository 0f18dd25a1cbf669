//go:build !js

package host

import (
	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

// fleets says whether a host can have a [Fleet]. Where it is tested, the compiler leaves that code out of a page.
const fleets = true

func compose(name string) string   { return norm.NFKC.String(name) }
func decompose(name string) string { return norm.NFKD.String(name) }
func lookalike(name string) string { return confusables.Skeleton(name) }
