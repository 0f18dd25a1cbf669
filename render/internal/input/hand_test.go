package input

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/render/internal/pixel"
)

func touch(finger int, phase Phase, x, y float64, ms int) Touch {
	return Touch{finger, phase, pixel.Pt(x, y), time.Duration(ms) * time.Millisecond}
}

// framesOf returns the input of each frame, at a pitch, until the touches are used up. Each frame hears of them so much late.
func framesOf(touches []Touch, pitch, late time.Duration, scale float64) (frames []State) {
	var h Hand
	for now := pitch; len(touches) > 0 || len(h.queue) > 0; now += pitch {
		for ; len(touches) > 0 && touches[0].Time+late <= now; touches = touches[1:] {
			h.Add(touches[0])
		}
		var in State
		h.Apply(&in, now, scale)
		frames = append(frames, in)
	}
	return frames
}

// strokes describes those that were finished.
func strokes(frames []State) (done []string) {
	from := Nowhere
	for _, in := range frames {
		if in.Left.Pressed {
			from = in.Cursor
		}
		if in.Left.Released {
			done = append(done, fmt.Sprint([]string{"tap", "second tap", "long press", "drag", "spoilt"}[in.Stroke], from, in.Cursor))
		}
	}
	return done
}

func pinched(frames []State) (shift pixel.Point, spread float64) {
	spread = 1
	for _, in := range frames {
		if p := in.Pinch; p.Spread != 0 {
			shift, spread = shift.Add(p.To.Sub(p.From)), spread*p.Spread
		}
	}
	return shift, spread
}

func TestAStrokeIsReadByItsOwnTimesAndPlaces(t *testing.T) {
	for name, c := range map[string]struct {
		touches []Touch
		want    []string
	}{
		"a tap that rolls": {
			[]Touch{touch(1, Landed, 50, 50, 0), touch(1, Moved, 56, 50, 30), touch(1, Lifted, 57, 55, 450)},
			[]string{"tap{150 150} {150 150}"},
		},
		"three quick taps": {
			[]Touch{touch(1, Landed, 5, 5, 0), touch(1, Lifted, 5, 5, 40), touch(2, Landed, 9, 5, 90), touch(2, Lifted, 9, 5, 130), touch(3, Landed, 5, 5, 170), touch(3, Lifted, 5, 5, 190)},
			[]string{"tap{15 15} {15 15}", "second tap{27 15} {27 15}", "tap{15 15} {15 15}"},
		},
		"taps far apart, in place and then in time": {
			[]Touch{touch(1, Landed, 5, 5, 0), touch(1, Lifted, 5, 5, 40), touch(1, Landed, 50, 5, 90), touch(1, Lifted, 50, 5, 130), touch(1, Landed, 50, 5, 500), touch(1, Lifted, 50, 5, 540)},
			[]string{"tap{15 15} {15 15}", "tap{150 15} {150 15}", "tap{150 15} {150 15}"},
		},
		"a long press": {[]Touch{touch(1, Landed, 5, 5, 0), touch(1, Lifted, 5, 5, 520)}, []string{"long press{15 15} {15 15}"}},
		"a drag that comes back": {
			[]Touch{touch(1, Landed, 5, 5, 0), touch(1, Moved, 90, 5, 20), touch(1, Lifted, 6, 5, 40)},
			[]string{"drag{15 15} {18 15}"},
		},
		"a drag that the system takes": {[]Touch{touch(1, Landed, 5, 5, 0), touch(1, Moved, 90, 5, 20), touch(1, Lost, 0, 0, 40)}, nil},
		"a tap by two fingers":         {[]Touch{touch(1, Landed, 5, 5, 0), touch(2, Landed, 90, 5, 20), touch(2, Lifted, 90, 5, 40), touch(1, Lifted, 5, 5, 60)}, nil},
		"a lift that was never reported": {
			[]Touch{touch(1, Landed, 5, 5, 0), touch(1, Landed, 90, 5, 900), touch(1, Lifted, 90, 5, 940)},
			[]string{"tap{270 15} {270 15}"},
		},
	} {
		for _, pitch := range []time.Duration{time.Millisecond, 200 * time.Millisecond, 2 * time.Second} {
			if got := strokes(framesOf(c.touches, pitch, pitch, 3)); !slices.Equal(got, c.want) {
				t.Errorf("%s, with frames of %v: %q, want %q", name, pitch, got, c.want)
			}
		}
	}
}

func TestATapWithinOneFrameIsWholeInTheNext(t *testing.T) {
	frames := framesOf([]Touch{touch(1, Landed, 5, 5, 10), touch(1, Lifted, 5, 5, 60)}, 200*time.Millisecond, 0, 1)
	if len(frames) != 1 || frames[0].Left != (Button{Pressed: true, Released: true}) {
		t.Errorf("frames %+v", frames)
	}
}

func TestAPinchWithinOneFrameIsWholeInTheNext(t *testing.T) {
	frames := framesOf([]Touch{
		touch(1, Landed, 100, 100, 0), touch(2, Landed, 140, 100, 10), touch(1, Moved, 90, 130, 20), touch(2, Moved, 170, 130, 20),
		touch(1, Lifted, 90, 130, 40), touch(2, Lifted, 170, 130, 50),
	}, 200*time.Millisecond, 0, 2)
	got := frames[0].Pinch
	if len(frames) != 1 || got.From != pixel.Pt(240, 200) || got.To != pixel.Pt(260, 260) || math.Abs(got.Spread-2) > 1e-9 {
		t.Errorf("%d frames, the first with %+v", len(frames), got)
	}
}

func TestTurningTheScreenEndsAStroke(t *testing.T) {
	var h Hand
	var in State
	h.Add(touch(1, Landed, 5, 5, 0))
	h.Apply(&in, 0, 1)
	h.Drop()
	h.Add(touch(1, Lifted, 5, 5, 50))
	if h.Apply(&in, 0, 1); in.Stroke != Spoilt || in.Left != (Button{}) || !h.Idle() {
		t.Errorf("%+v", in)
	}
}

func TestAnyTouchesMeanTheSameAtAnyFrameRate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var touches []Touch
		ms, place := 0, rapid.SampledFrom([]float64{0, 4, 25, 200})
		for range rapid.IntRange(0, 30).Draw(t, "touches") {
			ms += rapid.SampledFrom([]int{0, 30, 250, 600}).Draw(t, "wait")
			finger := rapid.SampledFrom([]int{1, 1, 1, 1, 2, 3}).Draw(t, "finger")
			phase := rapid.SampledFrom([]Phase{Landed, Landed, Moved, Moved, Lifted, Lifted, Lifted, Lost}).Draw(t, "phase")
			touches = append(touches, touch(finger, phase, place.Draw(t, "x"), place.Draw(t, "y"), ms))
		}
		pitch := time.Duration(rapid.IntRange(16, 900).Draw(t, "pitch")) * time.Millisecond
		fast, slow := framesOf(touches, 10*time.Millisecond, 0, 1), framesOf(touches, pitch, pitch, 1)
		if got, want := strokes(slow), strokes(fast); !slices.Equal(got, want) {
			t.Fatalf("strokes %q, want %q", got, want)
		}
		shift, spread := pinched(slow)
		if wantShift, wantSpread := pinched(fast); shift.Sub(wantShift).Len() > 1e-6 || !(math.Abs(spread/wantSpread-1) < 1e-6) {
			t.Fatalf("pinched by %v and %v, want %v and %v", shift, spread, wantShift, wantSpread)
		}
		down := false
		for i, in := range slow {
			if l := in.Left; l.Pressed && down || (l.Down || l.Released) && !down && !l.Pressed || l.Down && in.Pinch.Spread != 0 {
				t.Fatalf("frame %d has %+v after down was %v", i, in, down)
			}
			down = in.Left.Down
		}
	})
}
