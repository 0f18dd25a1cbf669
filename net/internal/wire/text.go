package wire

import (
	"fmt"
	"strings"
	"unicode"
)

// The most characters in a player's or a room's name, and in a line of chat.
const (
	MaxName = 24
	MaxChat = 200
)

// brailleBlank draws nothing, though Unicode counts it as a symbol.
const brailleBlank = '\u2800'

// CleanText is the one rule for what players type. It returns text as a single
// line of at most so many characters: runs of white space become one space, and
// whatever is invisible or would reorder the text round it is dropped.
func CleanText(text string, most int) string {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == unicode.ReplacementChar || r == brailleBlank || !unicode.IsGraphic(r),
			unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
			return -1
		}
		return r
	}, text)
	return strings.TrimSpace(fmt.Sprintf("%.*s", most, strings.Join(strings.Fields(visible), " ")))
}

// clean refuses text from a host that does not keep to the rule.
func clean(what, text string, most int) error {
	if text != CleanText(text, most) {
		return fmt.Errorf("%s is not one short line of text", what)
	}
	return nil
}
