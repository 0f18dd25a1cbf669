package ui

import (
	"bytes"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

// weight is the game's own fonts, in one thickness.
type weight struct {
	latin   *text.GoTextFaceSource // and Greek and Cyrillic
	chinese *chineseFont
}

var (
	regular = weight{compiledIn(parse(goregular.TTF)), chineseRegular}
	bold    = weight{compiledIn(parse(gobold.TTF)), chineseBold}
)

func parse(font []byte) (*text.GoTextFaceSource, error) {
	return text.NewGoTextFaceSource(bytes.NewReader(font))
}

// isChinese reports whether a character is of the kinds that the Chinese font is
// for: ideographs, their punctuation, kana, and full-width forms.
func isChinese(r rune) bool {
	return r >= 0x3000 && (r <= 0x30ff || 0xff01 <= r && r <= 0xffe5 || unicode.Is(unicode.Han, r))
}

// compiledIn takes the result of parsing a font that is part of the program, and so cannot be bad.
func compiledIn[F any](font F, err error) F {
	if err != nil {
		panic(err)
	}
	return font
}
