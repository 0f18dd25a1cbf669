//go:build browser

package web

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func (b *tab) mouse(event input.DispatchMouseEventType, button input.MouseButton, x, y float64) {
	b.t.Helper()
	b.do(chromedp.MouseEvent(event, x, y, chromedp.ButtonType(button), chromedp.ClickCount(1)))
	b.draw()
}

func (b *tab) drag(button input.MouseButton, x0, y0, x1, y1 float64) {
	b.t.Helper()
	b.mouse(chromedp.MouseMoved, input.MouseButtonNone, x0, y0)
	b.mouse(chromedp.MousePressed, button, x0, y0)
	b.mouse(chromedp.MouseMoved, button, x1, y1)
	b.mouse(chromedp.MouseReleased, button, x1, y1)
}

func (b *tab) click(button input.MouseButton, x, y float64) {
	b.t.Helper()
	b.drag(button, x, y, x, y)
}

// order right-clicks straight above or below the middle, and returns the frame that lists the order, and the one before.
func (b *tab) order(y float64) (before, ordered frame) {
	b.t.Helper()
	b.click(input.MouseButtonRight, 640, y)
	b.until("an order", func(f frame) bool { return len(f.Ordered) > 0 })
	return b.previous, b.last
}

func (b *tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
	b.draw()
}

// pressWithCtrl holds the key itself down, as a hand does: the engine goes by that, and not by an event's flags.
func (b *tab) pressWithCtrl(keys string) {
	b.t.Helper()
	ctrl := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeRawKeyDown, Key: "Control", Code: "ControlLeft"}
	call(b, input.DispatchKeyEvent, ctrl)
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	ctrl.Type = input.DispatchKeyEventTypeKeyUp
	call(b, input.DispatchKeyEvent, ctrl)
	b.draw()
}
