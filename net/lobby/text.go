package lobby

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// The most characters in a player's or a room's name, and in a line of chat.
const (
	MaxName = 24
	MaxChat = 200
)

const (
	brailleBlank = '\u2800'     // draws nothing, though Unicode counts it as a symbol
	blackFlag    = '\U0001F3F4' // the tags that follow it name a region, such as Scotland
)

var tags = &unicode.RangeTable{R32: []unicode.Range32{{Lo: 0xE0020, Hi: 0xE007F, Stride: 1}}}

// Shapes reports whether r draws nothing itself, but changes how the character
// before it is drawn. Persian, the Indic scripts and emoji are spelled with these.
func Shapes(r rune) bool {
	return unicode.In(r, unicode.Join_Control, unicode.Variation_Selector, tags)
}

// shapesAfter reports whether such a character can do anything after another.
func shapesAfter(r, before rune) bool {
	if unicode.Is(tags, r) {
		return before == blackFlag || unicode.Is(tags, before)
	}
	return before != ' ' && before != r && !unicode.In(before, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

// CleanText is the one rule for what players type. It returns text as a single
// line of at most so many characters: runs of white space become one space, and
// whatever changes nothing that is drawn, or would reorder the text round it, is dropped.
func CleanText(text string, most int) string {
	var kept []rune
	before := ' '
	for _, r := range text {
		var keep bool
		switch {
		case unicode.IsSpace(r):
			r, keep = ' ', before != ' '
		case Shapes(r):
			keep = shapesAfter(r, before)
		default:
			keep = unicode.IsGraphic(r) && r != unicode.ReplacementChar && r != brailleBlank &&
				!unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
		}
		if keep {
			kept, before = append(kept, r), r
		}
	}
	if len(kept) > most {
		kept = kept[:wholeClusters(kept, most)]
	}
	return strings.TrimSpace(string(kept))
}

// wholeClusters returns where to cut text, by most at the latest, so as not to part a letter from its accent or halve an emoji.
func wholeClusters(text []rune, most int) (end int) {
	for clusters := uniseg.NewGraphemes(string(text)); clusters.Next() && end+len(clusters.Runes()) <= most; {
		end += len(clusters.Runes())
	}
	return end
}
