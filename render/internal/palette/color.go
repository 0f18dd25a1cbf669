package palette

// Color has channels from 0 to 1, with alpha premultiplied. Colour in excess of
// alpha adds light, so glows and solid things share one blend mode and one batch.
type Color struct{ R, G, B, A float32 }

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color {
	return Color{float32(rgb>>16&0xff) / 0xff, float32(rgb>>8&0xff) / 0xff, float32(rgb&0xff) / 0xff, 1}
}

// Fade returns c at the given opacity.
func (c Color) Fade(opacity float64) Color {
	k := float32(opacity)
	return Color{c.R * k, c.G * k, c.B * k, c.A * k}
}

// Shade returns c with its brightness multiplied by k.
func (c Color) Shade(k float64) Color {
	shaded := c.Fade(k)
	shaded.A = c.A
	return shaded
}

// Light returns c as a light of the given strength, which hides nothing under it.
func (c Color) Light(strength float64) Color {
	light := c.Fade(strength)
	light.A = 0
	return light
}

// Mix returns the colour that is t of the way from c to d.
func (c Color) Mix(d Color, t float64) Color {
	c, d = c.Fade(1-t), d.Fade(t)
	return Color{c.R + d.R, c.G + d.G, c.B + d.B, c.A + d.A}
}

// RGBA implements [image/color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	channel := func(v float32) uint32 { return uint32(min(max(v, 0), 1)*0xffff + 0.5) }
	return channel(c.R), channel(c.G), channel(c.B), channel(c.A)
}
