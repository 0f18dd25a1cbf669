package art

import "image"

// Sprite is one picture at several sizes, each half the one before. The engine's
// own mipmaps would halve the whole atlas and bleed neighbours together.
type Sprite [4]Level

// Level is a sprite at one size, trimmed so that no clear pixels are drawn but
// for a border of one.
type Level struct {
	Source  image.Rectangle // in the atlas
	Offset  image.Point     // from the sprite's centre to the top left of Source
	Density float64         // pixels to the sprite's unit of length
}

// For returns the smallest level that needs no enlarging to be drawn at the
// given number of pixels to the unit.
func (s *Sprite) For(density float64) *Level {
	for i := len(s) - 1; i > 0; i-- {
		if s[i].Density > density {
			return &s[i]
		}
	}
	return &s[0]
}

func (s *Sprite) enlarge(by float64) {
	for i := range s {
		s[i].Density /= by
	}
}
