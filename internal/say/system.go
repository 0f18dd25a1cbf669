//go:build !js

package say

import (
	"cmp"
	"os"
	"strings"
)

// preferred returns the user's languages, the best first: the environment's, in the
// order that gettext reads them, and then those of a desktop that keeps them elsewhere.
func preferred() []string {
	tags := strings.Split(os.Getenv("LANGUAGE"), ":")
	tags = append(tags, cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
	return append(tags, desktopLanguages()...)
}

// Load returns a language's messages.
func Load(l Language) (*Catalog, error) { return read(l) }
