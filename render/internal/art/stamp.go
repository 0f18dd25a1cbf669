package art

import (
	"image"
	"image/draw"
	"slices"
)

// Stamp is a sprite that needs no filtering. The engine filters by reading four texels
// for each pixel, which doubles a sprite's cost on a software renderer. A stamp's levels
// are blurred beforehand and drawn at half their size or less, so the nearest texel is
// within a quarter of a pixel of the right place, and has the colour that filtering would give.
type Stamp Sprite

// For returns the level to draw at so many pixels to the unit, or nil if none is fine enough.
func (s *Stamp) For(density float64) *Level {
	for i := len(s) - 1; i >= 0; i-- {
		if s[i].Density >= 2*density {
			return &s[i]
		}
	}
	return nil
}

// stamp places every level of a canvas, blurred.
func (s *sheet) stamp(c *canvas) Stamp { return Stamp(s.levels(c, blurred)) }

// blurred returns a picture as soft as it would be if halved and then filtered, but at its own size.
// It has no border, nor the fringe that is too faint to see: those would be a tenth of its pixels.
func blurred(picture *image.RGBA) image.Image {
	const reach, faint = 2, 16
	soft := image.NewRGBA(inked(picture).Inset(-2 * reach))
	draw.Draw(soft, soft.Rect, picture, soft.Rect.Min, draw.Src)
	for _, step := range [...]int{4, soft.Stride} { // across, then down
		p := slices.Clone(soft.Pix)
		for i := reach * step; i < len(p)-reach*step; i++ {
			soft.Pix[i] = uint8((int(p[i-2*step]) + 5*int(p[i-step]) + 8*int(p[i]) + 5*int(p[i+step]) + int(p[i+2*step]) + 10) / 20)
		}
	}
	return soft.SubImage(stronger(soft, faint))
}
