package art

import (
	"image"
	"image/color"
	"math"

	"example.com/headstart/render/internal/palette"
)

// radial returns a white sprite whose opacity is a function of the distance from its centre.
func radial(density float64, opacity func(r float64) float64) *canvas {
	return newCanvas(1, density).shade(func(x, y float64) palette.Color {
		return palette.White.Fade(opacity(math.Sqrt(x*x + y*y)))
	})
}

func disc() *canvas {
	c := newCanvas(1, 32)
	c.dot(0, 0, 1, palette.White)
	return c
}

func glow() *canvas {
	return radial(32, func(r float64) float64 { return ramp(1, 0, r) * ramp(1.3, 0, r) })
}

func ring() *canvas {
	c := newCanvas(1, soft)
	c.DrawCircle(0, 0, 0.95)
	c.stroke(0.09, palette.White)
	return c
}

// shockwave is a sharp front with a wake behind it.
func shockwave() *canvas {
	return radial(soft, func(r float64) float64 {
		return ramp(1, 0.97, r) * (0.35*ramp(0.5, 1, r) + 0.65*ramp(0.88, 0.95, r))
	})
}

// selection is a thin ring with four heavier arcs.
func selection() *canvas {
	c := newCanvas(1, soft)
	c.DrawCircle(0, 0, 0.94)
	c.stroke(0.05, palette.White.Fade(0.45))
	for quarter := range 4 {
		middle := (float64(quarter) + 0.5) * math.Pi / 2
		c.DrawArc(0, 0, 0.94, middle-0.36, middle+0.36)
		c.stroke(0.1, palette.White)
	}
	return c
}

// flare is a four-pointed star.
func flare() *canvas {
	ray := func(along, across float64) float64 {
		left := max(1-math.Abs(along), 0)
		return left * ramp(0.02+0.1*left*left, 0, math.Abs(across))
	}
	return newCanvas(1, soft).shade(func(x, y float64) palette.Color {
		return palette.White.Fade(min(ray(x, y)+ray(y, x)+ramp(0.35, 0, math.Hypot(x, y)), 1))
	})
}

func chevron() *canvas {
	c := newCanvas(1, 32)
	c.fill(shape{{0.7, 0}, {-0.7, 0.9}, {-0.25, 0}}.whole(), palette.White)
	return c
}

// ellipsis is three dots, edged in black so that they read over anything.
func ellipsis() *canvas {
	c := newCanvas(1, 32)
	for _, x := range [...]float64{-0.66, 0, 0.66} {
		c.dot(x, 0, 0.34, palette.Black.Fade(0.6))
		c.dot(x, 0, 0.22, palette.White)
	}
	return c
}

// pip is a diamond, edged in black.
func pip() *canvas {
	c := newCanvas(1, 32)
	c.fill(shape{{1, 0}}.around(4), palette.Black.Fade(0.8))
	c.fill(shape{{0.68, 0}}.around(4), palette.White)
	return c
}

// exhaust is a plume that starts at the origin and trails one unit behind it.
func exhaust() *canvas {
	return newCanvas(1, soft).shade(func(x, y float64) palette.Color {
		left := ramp(-1, 0, x)
		return palette.White.Fade(left * ramp(0.08, 0, x) * ramp(0.04+0.13*left, 0, math.Abs(y)))
	})
}

// bubble is the side of a shield that faces along the X axis, and a trace of the rest.
func bubble() *canvas {
	return newCanvas(1, soft).shade(func(x, y float64) palette.Color {
		r := math.Hypot(x, y)
		skin := ramp(1, 0.94, r) * (0.45*ramp(0.45, 1, r) + 0.55*ramp(0.8, 0.92, r))
		return palette.White.Fade(skin * (0.2 + 0.8*ramp(-0.3, 0.9, x)))
	})
}

// slash is a crescent that bulges along the X axis.
func slash() *canvas {
	return newCanvas(1, soft).shade(func(x, y float64) palette.Color {
		return palette.White.Fade(ramp(1, 0.94, math.Hypot(x, y)) * ramp(1.02, 1.25, math.Hypot(x+0.3, y)))
	})
}

// cloud is a ragged puff, for fire and smoke.
func cloud() *canvas {
	return newCanvas(1, 48).shade(func(x, y float64) palette.Color {
		u, v := x/4+0.5, y/4+0.5
		billow := 0.65*tiling(u, v, 11) + 0.35*tiling(u, v, 26)
		return palette.White.Fade(ramp(1, 0.45, math.Hypot(x, y)+0.45*(1-billow)) * (0.55 + 0.45*billow))
	})
}

// reticle is a broken ring with four ticks that point inward.
func reticle() *canvas {
	c := newCanvas(1, soft)
	for quarter := range 4 {
		angle := float64(quarter) * math.Pi / 2
		c.DrawArc(0, 0, 0.76, angle+0.3, angle+math.Pi/2-0.3)
		c.stroke(0.09, palette.White)
		c.fill(shape{{0.48, 0}, {0.98, 0.12}, {0.98, -0.12}}.turned(angle), palette.White)
	}
	return c
}

// flag is a pennant whose pole stands on the origin.
func flag() *canvas {
	c := newCanvas(1.1, soft)
	c.plate(shape{{0, -1}, {0.66, -0.76}, {0, -0.5}}, palette.White)
	c.rod(shape{{0, 0}, {0, -1}}, 0.07, palette.White)
	return c
}

func solid() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 4, 4))
	for i := range picture.Pix {
		picture.Pix[i] = 0xff
	}
	return picture
}

func stroke() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 4, 3))
	for x := range 4 {
		picture.Set(x, 1, color.White)
	}
	return picture
}
