package lobby

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestTextKeepsTheInvisibleCharactersThatSpellIt(t *testing.T) {
	const family = "👨\u200d👩\u200d👧"
	for _, text := range []string{
		"علی\u200cرضا", "ශ්\u200dරී", "അവന്\u200d", family, "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3", "葛\U000e0100城",
		"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
	} {
		if got := CleanText(text, MaxName); got != text {
			t.Errorf("%+q became %+q", text, got)
		}
	}
	for text, want := range map[string]string{
		"\u200d\u200c\ufe0f":          "",
		"A\u200dda \u200cL\ufe0f":     "Ada L",
		"ی\u200c\u200c\u200cر":        "ی\u200cر",
		"李\U000e0068\U000e0069\u202e": "李",
		strings.Repeat(family, 5):     strings.Repeat(family, 4),
	} {
		if got := CleanText(text, MaxName); got != want {
			t.Errorf("%+q became %+q, want %+q", text, got, want)
		}
	}
}

func FuzzCleanText(f *testing.F) {
	for _, seed := range []string{"", " a \r\n b ", "\x1b[2J\u202eabc\xff", "玩家\u3000\u3164", strings.Repeat("a ", 300), strings.Repeat("👩\u200d🚀 \u200c", 9)} {
		f.Add(seed, uint8(MaxName))
	}
	f.Fuzz(func(t *testing.T, text string, most uint8) {
		got := CleanText(text, int(most))
		hidden := func(r rune) bool {
			return r != ' ' && !Shapes(r) && (unicode.IsSpace(r) || unicode.In(r, unicode.C, unicode.Bidi_Control))
		}
		if !utf8.ValidString(got) || utf8.RuneCountInString(got) > int(most) || strings.ContainsFunc(got, hidden) {
			t.Fatalf("%q is not one printable line of at most %d", got, most)
		}
		// Or else a client would refuse what the host has cleaned, and one player could cut off the rest.
		if again := CleanText(got, int(most)); again != got {
			t.Fatalf("%q is cleaned again to %q", got, again)
		}
	})
}
