package art

import (
	"math"
	"testing"
)

func TestAStampIsShrunkByHalfAtLeastOrNotOffered(t *testing.T) {
	stamp := newSheet(stampsWidth).stamp(selection())
	for density := 3.0; density <= soft/2; density++ {
		if ratio := stamp.For(density).Density / density; ratio < 2 || ratio > 4 {
			t.Errorf("drawn at %v, it is shrunk %.2f times", density, ratio)
		}
	}
	if stamp.For(soft/2+1) != nil || new(Stamp).For(10) != nil {
		t.Error("a level is offered that would look blocky")
	}
}

func TestAStampHasItsSpritesInkInTheSamePlace(t *testing.T) {
	s := newSheet(stampsWidth)
	weigh := func(l Level) (ink, x, y float64) {
		for row := range l.Source.Dy() {
			for column := range l.Source.Dx() {
				a := float64(s.image.RGBAAt(l.Source.Min.X+column, l.Source.Min.Y+row).A)
				ink, x, y = ink+a, x+a*float64(column+l.Offset.X), y+a*float64(row+l.Offset.Y)
			}
		}
		return ink, x / ink, y / ink
	}
	sprite, stamp := s.sprite(flag()), s.stamp(flag())
	for i := range sprite {
		wantInk, wantX, wantY := weigh(sprite[i])
		if ink, x, y := weigh(stamp[i]); math.Abs(ink/wantInk-1) > 0.1 || math.Hypot(x-wantX, y-wantY) > 0.25 {
			t.Errorf("level %d has %v of ink about (%.2f, %.2f), want %v about (%.2f, %.2f)", i, ink, x, y, wantInk, wantX, wantY)
		}
	}
}
