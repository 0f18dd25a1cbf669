package wire

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzCleanText(f *testing.F) {
	for _, seed := range []string{"", " a \r\n b ", "\x1b[2J\u202eabc\xff", "玩家\u3000\u3164", strings.Repeat("a ", 300)} {
		f.Add(seed, uint8(MaxName))
	}
	f.Fuzz(func(t *testing.T, text string, most uint8) {
		got := CleanText(text, int(most))
		hidden := func(r rune) bool {
			return r != ' ' && (unicode.IsSpace(r) || unicode.In(r, unicode.C, unicode.Bidi_Control))
		}
		if !utf8.ValidString(got) || utf8.RuneCountInString(got) > int(most) || strings.ContainsFunc(got, hidden) {
			t.Fatalf("%q is not one printable line of at most %d", got, most)
		}
		// Or else a client would refuse what the host has cleaned, and one player could cut off the rest.
		if err := clean("it", got, int(most)); err != nil {
			t.Fatalf("%q: %v", got, err)
		}
	})
}
