package ui

import (
	"bytes"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

// The game's own fonts.
var (
	regular = compiledIn(text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF)))
	bold    = compiledIn(text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF)))
)

// compiledIn takes the result of parsing a font that is part of the program, and so cannot be bad.
func compiledIn[F any](font F, err error) F {
	if err != nil {
		panic(err)
	}
	return font
}
