package art

import (
	"image"
	"math"
	"slices"
	"testing"

	"example.com/headstart/game"
)

// Filtering reads half a pixel past a quad's edge, so ink there would be cut off square.
func TestEveryLookHasSpritesWithInkAndAClearBorder(t *testing.T) {
	a := Bake()
	sprites := append([]Sprite{a.Disc, a.Glow, a.Ring, a.Shockwave, a.Selection, a.Flare, a.Chevron, a.Exhaust,
		a.Cloud, a.Reticle, a.Rotor, a.Crystal, a.Bubble, a.Slash, a.Well, a.Flag, a.Ellipsis, a.Pip}, a.Decals...)
	for look := range game.Looks {
		f := a.Figure(look)
		if f == nil {
			t.Fatalf("look %d has no figure", look)
		}
		sprites = slices.Concat(sprites, []Sprite{f.Shadow, f.Outline, f.Wreck}, f.Hulls[:], f.Wholes[:], f.strike[:])
		if look != game.CoreLook {
			sprites = append(append(sprites, f.stand), f.walk[:]...)
		}
	}
	for i, sprite := range sprites {
		for _, level := range sprite {
			alone := image.NewRGBA(image.Rectangle{Max: level.Source.Size()})
			for y := range alone.Rect.Dy() {
				copy(alone.Pix[y*alone.Stride:][:alone.Stride], a.Image.Pix[a.Image.PixOffset(level.Source.Min.X, level.Source.Min.Y+y):])
			}
			if got, want := inked(alone), alone.Rect.Inset(1); got.Empty() || got != want {
				t.Errorf("sprite %d at density %v has ink in %v, want %v", i, level.Density, got, want)
			}
		}
	}
}

func TestASpriteIsNeverShrunkByMoreThanHalf(t *testing.T) {
	sprite := newSheet(sheetWidth).sprite(shadow(dartEdge))
	for density := 9.0; density <= soft; density++ {
		if ratio := sprite.For(density).Density / density; ratio < 1 || ratio > 2 {
			t.Errorf("drawn at %v, it is shrunk %.2f times", density, ratio)
		}
	}
}

func TestAPlantedFootDoesNotSlide(t *testing.T) {
	for walked := 0.0; walked < step; walked += 0.01 {
		if ground := walked + footfall(walked/0.8, 0.8); math.Abs(ground-footfall(0, 0.8)) > 1e-9 {
			t.Fatalf("after %.2f tiles the foot is at %.3f, want %.3f", walked, ground, footfall(0, 0.8))
		}
	}
}

func TestLegsFollowTheDistanceWalked(t *testing.T) {
	f := &Figure{Build: Build{Stride: 2}}
	if f.Legs(0.1, 4) != f.Legs(2.1, 1) || f.Legs(0.1, 4) == f.Legs(1.1, 4) {
		t.Error("the pose does not repeat once a stride")
	}
	if f.Legs(1.1, 0) != &f.stand {
		t.Error("a unit at rest does not stand")
	}
}

func BenchmarkBake(b *testing.B) {
	for b.Loop() {
		Bake()
	}
}
