package ui

import "github.com/go-text/typesetting/fontscan"

// scanFonts finds none, since a browser keeps the system's fonts from a page.
func scanFonts() []fontscan.Footprint { return nil }
