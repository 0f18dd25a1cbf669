//go:build browser

package web

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
)

// drillGround has units 1 to 5 round tile (64, 64), where the camera starts. Only a leap crosses its wall.
const drillGround = `
combat = false
wall = [{ from = [68, 0], to = [68, 127] }]
group = [
  { player = 1, kind = "dart", at = [62, 62] },
  { player = 1, kind = "dart", at = [60, 66] },
  { player = 1, kind = "mortar", at = [60, 64] },
  { player = 1, kind = "hopper", at = [66.5, 64] },
  { player = 1, kind = "core", at = [71.5, 64] },
  { player = 2, kind = "dart", at = [10, 10] },
]`

const scout, otherDart, mortar, hopper = 1, 2, 3, 4

// buttons is where a phone has them. The minimap's is its middle.
type buttons struct{ attack, cast, buildDart, minimap point }

// drill is a match on a phone, and where the test reckons that its camera is.
type drill struct {
	*phone
	buttons
	centre point   // tiles
	scale  float64 // pixels to a tile
}

func (d *drill) on(place point) point {
	return point{d.size.x/2 + (place.x-d.centre.x)*d.scale, d.size.y/2 + (place.y-d.centre.y)*d.scale}
}

func (f frame) place(unit float64) point { return point{f.army(1)[unit][0], f.army(1)[unit][1]} }

func (p point) plus(x, y float64) point  { return point{p.x + x, p.y + y} }
func (p point) distance(q point) float64 { return math.Hypot(p.x-q.x, p.y-q.y) }

// obeyed reads up to the next order, which must be the last gesture's, be for some units, and move them in its own frame.
func (d *drill) obeyed(gesture string, units ...int) {
	d.t.Helper()
	d.until("an order after "+gesture, func(f frame) bool { return len(f.Ordered) > 0 })
	if d.last.at().Before(d.landed) || !slices.Equal(d.last.Ordered, units) || d.previous.place(float64(units[0])) == d.last.place(float64(units[0])) {
		d.screenshot("failure")
		d.t.Fatalf("after %s at %v, want %v ordered and moving; got %+v after %+v", gesture, d.landed.UnixMilli(), units, d.last, d.previous)
	}
}

// rests reads until a unit stands still, which must be near a place.
func (d *drill) rests(gesture string, unit float64, want point, within float64) {
	d.t.Helper()
	since := d.last
	d.until("a halt after "+gesture, func(f frame) bool {
		if moved(since, f) > 0 {
			since = f
		}
		return f.Time-since.Time > 0.3
	})
	if got := d.last.place(unit); got.distance(want) > within {
		d.screenshot("failure")
		d.t.Fatalf("after %s, unit %v is at %v, want %v", gesture, unit, got, want)
	}
}

// send taps a place, and the scout must go there.
func (d *drill) send(gesture string, to point) {
	d.t.Helper()
	d.tap(d.on(to))
	d.obeyed(gesture, scout)
	d.rests(gesture, scout, to, 0.3)
}

// everyGesture marches right if way is 1, and back if it is -1.
func (d *drill) everyGesture(way float64) {
	d.t.Helper()
	where := func(unit float64) point { return d.last.place(unit) }

	d.swipe(d.on(where(mortar).plus(-1, -0.7)), d.on(where(otherDart).plus(1, 0.7)))
	d.tap(d.attack)
	start, goal := where(otherDart), where(mortar).plus(4*way, 1)
	d.tap(d.on(goal))
	d.obeyed("a box and an attack-move", otherDart, mortar)
	d.until("the Dart to get ahead", func(f frame) bool { return f.place(otherDart).distance(start) > 3 })
	if apart := math.Abs(where(otherDart).x - where(mortar).x); apart > 0.8 {
		d.t.Errorf("the Dart is %.1f tiles ahead of the Mortar, as on a plain move", apart)
	}
	d.rests("an attack-move", mortar, goal, 1.5)

	d.tap(d.on(where(hopper)))
	d.tap(d.cast)
	goal = point{68.5 + 2*way, 61}
	d.tap(d.on(goal))
	d.obeyed("a cast", hopper)
	d.rests("a cast", hopper, goal, 0.5)

	d.tap(d.on(where(scout)).plus(0, -16)) // a finger may miss
	d.send("a tap", point{63, 61})

	// None of these gives an order, which the next would be taken for.
	middle := point{d.size.x / 2, d.size.y / 2}
	d.land(middle.plus(-60, -40))
	d.touch(instant, input.DispatchTouchEventTypeTouchCancel)
	d.pinch(middle, middle.plus(2*d.scale, d.scale), 1)
	d.centre = d.centre.plus(-2, -1)
	d.send("a pan", point{61, 61})
	d.pinch(middle, middle, math.Pow(1.25, way))
	d.scale *= math.Pow(1.25, way)
	d.send("a pinch", point{58, 61})

	// The minimap has 88 pixels for 128 tiles.
	d.longPress(d.minimap.plus(-3, -5))
	d.obeyed("a long press on the minimap", scout)
	d.rests("a long press on the minimap", scout, point{59.6, 56.7}, 0.5)
	d.swipe(d.minimap.plus(30, 30), d.minimap)
	d.centre = point{64, 64}
	d.send("a drag on the minimap", point{62, 62})

	before := len(d.last.army(1))
	d.tap(d.buildDart)
	d.until("a new Dart", func(f frame) bool { return len(f.army(1)) > before })
}

func TestEveryGestureWorksByTouchAloneEitherWayUp(t *testing.T) {
	file := filepath.Join(t.TempDir(), "drill.toml")
	launchtest.Check(t, os.WriteFile(file, []byte(drillGround), 0o600))
	h := startHost(t, "--scenario", file)
	d := &drill{phone: newPhone(t, upright), centre: point{64, 64}, scale: 18}
	d.play(h.url + logged)
	d.until("the units", func(f frame) bool { return len(f.Units) > 0 })
	d.buttons = buttons{attack: point{331, 505}, cast: point{280, 505}, buildDart: point{136, 560}, minimap: point{53, 587}}
	d.everyGesture(1)

	d.turn(sideways)
	d.buttons = buttons{attack: point{469, 334}, cast: point{419, 334}, buildDart: point{561, 112}, minimap: point{53, 307}}
	d.everyGesture(-1)

	d.doubleTap(d.on(d.last.place(scout)))
	d.tap(d.on(point{64, 61}))
	d.until("an order", func(f frame) bool { return len(f.Ordered) > 0 })
	if got := d.last.Ordered; len(got) < 2 || got[1] != otherDart || slices.Contains(got, mortar) {
		t.Errorf("after a double tap on a Dart, %v were ordered", got)
	}
	h.joinNatively(t, "").until("the host to have the Hopper back", func(v *online.View) bool {
		u := v.Find(game.UnitID(hopper))
		return u != nil && d.last.place(hopper).distance(point{u.Pos.X, u.Pos.Y}) < 0.1
	})
	if !run(d.tab, chromedp.Evaluate[bool]("visualViewport.scale === 1 && visualViewport.pageTop === 0 && innerWidth === 640")) {
		t.Error("the browser has zoomed or scrolled the page")
	}
}
