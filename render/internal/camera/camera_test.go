package camera

import (
	"testing"
	"time"

	"example.com/headstart/predict"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

var middle = predict.Vec{X: 64, Y: 64}

func newCamera(width, height float64) *Camera {
	c := New()
	c.Fit(pixel.Box(0, 0, width, height), predict.Vec{X: 128, Y: 128})
	c.LookAt(middle)
	return c
}

func TestAClickLandsOnWhatIsDrawnAtAnyScaleFactor(t *testing.T) {
	for _, factor := range []float64{1, 1.25, 1.5, 2} {
		c := newCamera(1280*factor, 720*factor)
		if got := c.Scale(); got != 36*factor {
			t.Errorf("factor %v: %v pixels a tile, want %v", factor, got, 36*factor)
		}
		c.Zoom(3, pixel.Pt(333, 77))
		place := predict.Vec{X: 60.3, Y: 61.7}
		if got := c.ToMap(c.ToScreen(place)); got.Sub(place).Len() > 1e-9 {
			t.Errorf("factor %v: a click on %v lands on %v", factor, place, got)
		}
	}
}

func TestZoomKeepsWhatIsUnderTheCursor(t *testing.T) {
	cursor := pixel.Pt(1000, 200)
	for _, notches := range []float64{1, -2, 0.25, 100} {
		c := newCamera(1280, 720)
		place := c.ToMap(cursor)
		c.Zoom(notches, cursor)
		if slid := c.ToScreen(place).Sub(cursor).Len(); slid > 1.5 {
			t.Errorf("%v notches slid the map %.1f pixels", notches, slid)
		}
		if c.Scale() == 36 || c.Scale() > 720/closestSpan {
			t.Errorf("%v notches gave %v pixels a tile", notches, c.Scale())
		}
	}
}

func TestTheViewStaysOnTheMap(t *testing.T) {
	c := newCamera(1280, 720)
	c.Drag(pixel.Pt(1e6, 1e6))
	if got, want := c.ToScreen(predict.Vec{}), pixel.Pt(144, 144); got != want {
		t.Errorf("the map's corner is at %v, want %v", got, want)
	}

	c.Fit(c.Viewport(), predict.Vec{X: 6, Y: 4})
	c.Drag(pixel.Pt(-500, 500))
	if got, want := c.ToScreen(predict.Vec{X: 3, Y: 2}), pixel.Pt(640, 360); got != want {
		t.Errorf("a small map's middle is at %v, want %v", got, want)
	}
}

func TestScrollingGoesByTimeNotFrames(t *testing.T) {
	after := func(frames int) predict.Vec {
		c, pilot := newCamera(1280, 720), Pilot{}
		for range frames {
			pilot.Steer(c, &input.State{Held: input.Actions(0).With(input.ScrollRight)}, time.Second/time.Duration(frames))
		}
		return c.centre
	}
	if slow, fast := after(30), after(144); slow.X <= middle.X || slow.Sub(fast).Len() > 1e-3 {
		t.Errorf("a second's scroll ends at %v at 30 frames and %v at 144", slow, fast)
	}
}

func TestTheEdgeScrollsOnlyUnderACursorThatIsInUse(t *testing.T) {
	inside, edge := pixel.Pt(600, 300), pixel.Pt(0, 300)
	for name, test := range map[string]struct {
		from, to         pixel.Point
		focused, scrolls bool
	}{
		"moved to the edge": {inside, edge, true, true},
		"never moved":       {edge, edge, true, false},
		"outside":           {inside, pixel.Pt(-3, 300), true, false},
		"unfocused":         {inside, edge, false, false},
	} {
		c, pilot := newCamera(1280, 720), Pilot{}
		pilot.Steer(c, &input.State{Cursor: test.from, Focused: test.focused}, 20*time.Millisecond)
		pilot.Steer(c, &input.State{Cursor: test.to, Focused: test.focused}, 20*time.Millisecond)
		if scrolled := c.centre.X < middle.X; scrolled != test.scrolls {
			t.Errorf("%s: scrolled = %v", name, scrolled)
		}
	}
}

func TestTheMapFollowsAMiddleDrag(t *testing.T) {
	c, pilot := newCamera(1280, 720), Pilot{}
	from, to := pixel.Pt(600, 300), pixel.Pt(450, 380)
	held := c.ToMap(from)
	pilot.Steer(c, &input.State{Cursor: from, Middle: input.Button{Pressed: true, Down: true}}, 0)
	pilot.Steer(c, &input.State{Cursor: to, Middle: input.Button{Down: true}}, 0)
	if got := c.ToScreen(held); got.Sub(to).Len() > 0.5 {
		t.Errorf("the place that was grabbed is at %v, want %v", got, to)
	}
}
