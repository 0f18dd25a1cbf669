package ui

import "github.com/hajimehoshi/ebiten/v2/text/v2"

// spareFonts finds none, since a browser keeps the system's fonts from a page.
type spareFonts struct{}

var systemFonts = &spareFonts{}

func (*spareFonts) loaded() []*text.GoTextFaceSource { return nil }

func (*spareFonts) covering(string) []*text.GoTextFaceSource { return nil }

type chineseFont struct{}

var chineseRegular, chineseBold *chineseFont

func (*chineseFont) sourceFor(string) *text.GoTextFaceSource { return nil }
