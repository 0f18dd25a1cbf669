//go:build !js

package ui

import (
	"cmp"
	"log/slog"
	"math"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// scanFonts lists the system's fonts, those most like the game's own first.
func scanFonts() []fontscan.Footprint {
	fonts, err := fontscan.SystemFonts(slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug), "")
	if err != nil {
		slog.Warn("some characters cannot be drawn, for want of the system's fonts", "cause", err)
	}
	oddness := func(f fontscan.Footprint) float64 {
		odd := math.Abs(float64(f.Aspect.Weight - font.WeightNormal))
		if f.Aspect.Style != font.StyleNormal {
			odd += 1000
		}
		if !strings.Contains(f.Family, "sans") || strings.Contains(f.Family, "mono") {
			odd += 150
		}
		return odd
	}
	return slices.SortedStableFunc(slices.Values(fonts), func(a, b fontscan.Footprint) int { return cmp.Compare(oddness(a), oddness(b)) })
}
