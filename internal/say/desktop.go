//go:build windows || darwin

package say

import "github.com/jeandeaual/go-locale"

func desktopLanguages() []string {
	tags, _ := locale.GetLocales() // without them the game is in English
	return tags
}
