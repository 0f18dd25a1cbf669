package hud

import (
	"slices"

	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Lengths in points of the layout for fingers. The narrowest phone has room for just eight targets across.
const (
	target    = ui.LeastTarget
	fingerGap = 4

	phoneMinimap = buildHeight + pickHeight
	wideRoom     = 600 // from this width on, the tools lie in the top row
	tallRoom     = 560 // a wide room under this height has its deck down the right edge

	fingerStrip                          = 304 // the width of a notice, a hint or a tooltip
	fingerToastWidth, fingerNoticeHeight = 168, 42
)

// arrangeForFinger puts the figures along the top and what thumbs work along the bottom, and leaves the middle to the field.
func (l *Layout) arrangeForFinger(s *State) {
	room := l.room
	room.Min.Y = l.arrangeTopRow(s) + fingerGap
	if s.Replay {
		room.Max.Y = ReplayBar(l.room, true).Min.Y - fingerGap
	}
	// Beside the instruments a phone has room only for orders, and a lesson or the panes want no more.
	if room = l.arrangeDock(s, room); l.Docked() && (s.Lesson != nil || s.Sides != nil || room.Size().X < wideRoom) {
		l.arrangeCommand(s, room)
		l.arrangeStrips(s, room)
		return
	}
	l.arrangeHands(s, room)
	l.arrangeStrips(s, room)
	l.arrangeAlerts(s, room)
}

// arrangeTopRow returns where the row ends.
func (l *Layout) arrangeTopRow(s *State) (bottom float64) {
	room := l.room
	left, right := room.Min.X, room.Max.X
	bar := barFor(s)
	if !s.Replay {
		chip, t := chipFor(s, s.Cards, true), toolsFor(s)
		if t.down = room.Size().X < wideRoom && (bar.economy || bar.contest); t.down && (s.Cards || s.Split || s.Ghosts || s.Sides != nil || room.Size().X > room.Size().Y && (s.Lesson != nil || s.Open != Open{})) {
			t.count = 1 // what is open needs the whole width
		}
		l.put(NetChip, chip, pixel.Rect{Max: chip.size()}.Add(room.Min))
		l.put(Tools, t, pixel.Rect{Max: t.size()}.Add(pixel.Pt(right-t.size().X, room.Min.Y)))
		left, right = l.rects[NetChip].Max.X+fingerGap, l.rects[Tools].Min.X-fingerGap
	}
	if bar.economy || bar.contest {
		width := min(right-left, 248)
		x := min(max(room.Centre().X-width/2, left), right-width)
		l.put(TopBar, fingerBar{bar, width}, pixel.Box(x, room.Min.Y, width, target))
	}
	return max(room.Min.Y+target, l.rects[NetChip].Max.Y)
}

// arrangeHands puts the minimap under the left thumb, the deck under the right, and the selection between or above them.
func (l *Layout) arrangeHands(s *State, room pixel.Rect) {
	whole, side := l.room.Size(), float64(phoneMinimap)
	if min(whole.X, whole.Y) >= wideRoom {
		side = minimapSide
	}
	l.put(Minimap, minimapFrame{}, pixel.Box(room.Min.X, room.Max.Y-side, side, side))
	between := pixel.Rect{Min: pixel.Pt(room.Min.X+side+fingerGap, room.Min.Y), Max: room.Max}
	if !s.Replay && !s.View.Watching {
		d := deckFor(s, between.Size(), whole.X >= wideRoom && whole.Y < tallRoom)
		l.put(Production, d, pixel.Rect{Min: room.Max.Sub(d.size()), Max: room.Max})
		between.Max.X -= d.size().X + fingerGap
	}
	if between.Size().X < leastCommandWidth {
		between = room
		between.Min.X = max(room.Min.X, room.Max.X-mostCommandWidth)
		under := l.rects[Production].Size().Y
		if between.Min.X < room.Min.X+side+fingerGap {
			under = max(under, side)
		}
		between.Max.Y -= under + fingerGap
	}
	l.arrangeCommand(s, between)
}

// arrangeCommand puts the selection's card at the bottom of some room.
func (l *Layout) arrangeCommand(s *State, room pixel.Rect) {
	width := min(room.Size().X, mostCommandWidth)
	if l.room.Size().Y < tallRoom { // where the field has least to spare
		width = min(width, leastCommandWidth)
	}
	if c, height := commandFor(s, width); c != nil {
		l.put(Selection, c, pixel.Box(room.Centre().X-width/2, room.Max.Y-height, width, height))
	}
}

// arrangeStrips stacks the clock and a notice under the top row. A hint waits until neither is there.
func (l *Layout) arrangeStrips(s *State, room pixel.Rect) {
	right := room.Max.X
	if l.rects[Tools].Max.Y > room.Min.Y {
		right = l.rects[Tools].Min.X - fingerGap
	}
	l.strips = pixel.Pt(max(min(room.Centre().X-fingerStrip/2, right-fingerStrip), room.Min.X), room.Min.Y)
	y := room.Min.Y
	stack := func(part Part, c card, height float64) {
		l.cover(part, c, pixel.Box(l.strips.X, y, fingerStrip, height))
		y += height + fingerGap
	}
	if c, height := timeCardFor(s, l.onTime, true); c != nil && (s.Sides == nil || !s.Sides.Frozen) { // it would hide the pane that was stopped to be looked at
		stack(TimeStrip, c, height)
	}
	if n := noticeFor(s, true); n.Headline != "" {
		stack(NoticeStrip, n, fingerNoticeHeight)
	}
	if s.Hint.Showing(s.Now) && y == room.Min.Y && !l.Docked() {
		stack(HintStrip, s.Hint.strip(s.View.Rules.Kinds, s.Ability, s.Now), target)
		l.faded[HintStrip] = faded(s.Hint.left(s.Now))
	}
}

// arrangeAlerts stacks them up the left edge. A phone shows only the newest, and the newest that leads somewhere.
func (l *Layout) arrangeAlerts(s *State, room pixel.Rect) {
	roomy := min(l.room.Size().X, l.room.Size().Y) >= wideRoom
	r := pixel.Box(room.Min.X, l.rects[Minimap].Min.Y-fingerGap-target, fingerToastWidth, target)
	for _, part := range [...]Part{Production, Selection} {
		if taken := l.rects[part]; crowds(taken, r) {
			r = r.Add(pixel.Pt(0, taken.Min.Y-fingerGap-r.Max.Y))
		}
	}
	for i, a := range slices.Backward(s.Alerts) {
		t := l.toast(s, a)
		if (roomy || t.jump || i == len(s.Alerts)-1) && r.Min.Y >= room.Min.Y && l.vacant(r) {
			l.put(Toast+Part(i), t, r)
			l.faded[Toast+Part(i)] = faded(alert.Lifetime - s.Now.Sub(a.At))
			r = r.Add(pixel.Pt(0, -target-fingerGap))
		}
	}
}

// arrangeFingerCards puts the netcode's two cards side by side, under the chip and over all else.
func (l *Layout) arrangeFingerCards(s *State) {
	x, y := l.room.Min.X, l.rects[NetChip].Max.Y+fingerGap
	netcode := netcodeFor(s, true)
	l.cover(Netcode, netcode, pixel.Rect{Max: netcode.size()}.Add(pixel.Pt(x, y)))
	link := fingerLinkCard{linkCard: linkFor(s)}
	link.low = y+link.size().Y > l.room.Max.Y && l.room.Size().X >= 3*fingerCardWidth+fingerGap
	l.cover(Link, link, pixel.Rect{Max: link.size()}.Add(pixel.Pt(x+fingerCardWidth+fingerGap, y)))
}

// besideFinger returns where a tooltip of some height is clear of the part that is being held.
func (l *Layout) besideFinger(owner pixel.Rect, height float64) pixel.Rect {
	size := pixel.Rect{Max: pixel.Pt(fingerStrip, height)}
	for _, corner := range [...]pixel.Point{
		l.strips,
		{X: l.strips.X, Y: owner.Max.Y + fingerGap},
		{X: owner.Max.X + fingerGap, Y: l.strips.Y},
		{X: owner.Min.X - fingerGap - fingerStrip, Y: l.strips.Y},
	} {
		if r := size.Add(corner); !crowds(owner, r) && r.Min.X >= l.room.Min.X && r.Max.X <= l.room.Max.X && r.Max.Y <= l.room.Max.Y {
			return r
		}
	}
	return pixel.Rect{}
}
