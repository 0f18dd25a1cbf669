//go:build browser

package web

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// point is a place on a page, in CSS pixels.
type point struct{ x, y float64 }

// phone is a tab with a dense touch screen, and no mouse.
type phone struct {
	*tab
	size   point
	landed time.Time // when the last gesture began
	clock  time.Time // of the last touch
}

var upright, sideways = point{360, 640}, point{640, 360}

func newPhone(tb testing.TB, size point) *phone {
	tb.Helper()
	p := &phone{tab: newTab(tb)}
	p.turn(size)
	return p
}

func (p *phone) turn(size point) {
	p.t.Helper()
	way := chromedp.EmulatePortrait
	if p.size = size; size.x > size.y {
		way = chromedp.EmulateLandscape
	}
	p.do(chromedp.EmulateViewport(int64(size.x), int64(size.y), chromedp.EmulateScale(3), chromedp.EmulateMobile, chromedp.EmulateTouch, way))
	p.draw()
}

// touch sends an event that comes so long after the last, however long a busy browser took over that one.
func (p *phone) touch(after time.Duration, event input.DispatchTouchEventType, fingers ...point) {
	p.t.Helper()
	p.clock = p.clock.Add(after)
	params := input.DispatchTouchEventParams{Type: event, TouchPoints: []*input.TouchPoint{}, Timestamp: input.TimeSinceEpoch(float64(p.clock.UnixMilli()) / 1e3)}
	for i, f := range fingers {
		params.TouchPoints = append(params.TouchPoints, &input.TouchPoint{X: f.x, Y: f.y, ID: new(float64(i))})
	}
	call(p.tab, input.DispatchTouchEvent, params)
}

const (
	instant = 30 * time.Millisecond
	pause   = 600 * time.Millisecond // longer than a long press, or the gap in a double tap
)

// land begins a gesture of its own.
func (p *phone) land(fingers ...point) {
	p.t.Helper()
	time.Sleep(time.Until(p.clock.Add(pause)))
	p.landed = time.Now()
	p.clock = p.landed
	p.touch(0, input.DispatchTouchEventTypeTouchStart, fingers...)
}

func (p *phone) lift(after time.Duration) {
	p.t.Helper()
	p.touch(after, input.DispatchTouchEventTypeTouchEnd)
	p.draw()
}

func (p *phone) tap(at point) {
	p.t.Helper()
	p.land(at)
	p.lift(instant)
}

func (p *phone) doubleTap(at point) {
	p.t.Helper()
	p.tap(at)
	p.touch(instant, input.DispatchTouchEventTypeTouchStart, at)
	p.lift(instant)
}

func (p *phone) longPress(at point) {
	p.t.Helper()
	p.land(at)
	time.Sleep(pause)
	p.lift(pause)
}

func (p *phone) swipe(from, to point) {
	p.t.Helper()
	p.land(from)
	p.touch(instant, input.DispatchTouchEventTypeTouchMove, to)
	p.lift(instant)
}

// pinch moves two fingers, which are 100 pixels apart about one point, to so many times that about another.
func (p *phone) pinch(from, to point, times float64) {
	p.t.Helper()
	p.land(point{from.x - 50, from.y}, point{from.x + 50, from.y})
	p.touch(instant, input.DispatchTouchEventTypeTouchMove, point{to.x - 50*times, to.y}, point{to.x + 50*times, to.y})
	p.lift(instant)
}

// compose has an input method show some text that is not final. insert ends that with the final text, as a phone's keyboard types.
func (b *tab) compose(text string) {
	b.t.Helper()
	end := int64(len([]rune(text)))
	call(b, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end})
	b.draw()
}

func (b *tab) insert(text string) {
	b.t.Helper()
	call(b, input.InsertText, input.InsertTextParams{Text: text})
	b.draw()
}
