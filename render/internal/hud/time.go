package hud

import (
	"math"
	"strconv"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/pace"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Time is the state of a clock that is the player's own. A pause of the host's is in the view instead.
type Time struct {
	Alone, Paused bool
	Speed         pace.Speed
}

const clockHeight, fingerClockHeight, pauseHeight = 66, 26 + target, 52

var timeColour = palette.Smooth

// offBeat reports whether the match is not running in real time.
func offBeat(s *State) bool { return s.Time.Paused || s.Time.Speed != 0 || s.View.Pause.By != 0 }

// timeCardFor returns the card that says so, and its height. The player's own stays
// under the cursor, or a click on the way from slow to fast would land on the field.
func timeCardFor(s *State, pointed, touch bool) (card, float64) {
	v := s.View
	if p := v.Pause; p.By != 0 {
		c := pauseCard{touch: touch, left: (p.Left + time.Second - 1).Truncate(time.Second), ending: p.Ending(), watching: v.Watching}
		if by := game.Player(p.By); int(by) < len(v.Seats) && (by != v.Player || v.Watching) {
			c.by = name(v, by)
		}
		return c, pauseHeight
	}
	if !s.Time.Alone || !offBeat(s) && !pointed {
		return nil, 0
	}
	host := v.OwnTick - v.Stats.Lead.Seconds()*float64(v.Rules.TickRate)
	c := clockCard{s.Time, [...]int{int(v.RemoteTick), int(math.Max(host, 0)), int(v.OwnTick)}, touch}
	if touch {
		return c, fingerClockHeight
	}
	return c, clockHeight
}

// clockCard works the player's own clock, and shows the tick that each of the three times has reached.
type clockCard struct {
	Time
	ticks [3]int // others, the host, own units
	touch bool
}

var ticksFigure = explanation{"time.clocks", "time.clocks_about"}

var clockButtons = [...]placed{
	clockButton(For(input.Pause), 0), clockButton(Button{Role: TickStep, Action: input.StepOn}, 1),
	clockButton(For(input.SlowDown), 2), clockButton(For(input.SpeedUp), 3),
	{Button: Button{about: &ticksFigure}, rect: pixel.Box(barWidth-inset-250, 6, 250, 24)},
}

func clockButton(b Button, column float64) placed {
	const pitch = (barWidth - 2*inset + 4) / 4
	return placed{Button: b, rect: pixel.Box(inset+pitch*column, clockHeight-inset-24, pitch-4, 24)}
}

func (c clockCard) buttons() (buttons []placed) {
	if !c.touch {
		return clockButtons[:]
	}
	const pitch = fingerStrip / 4
	for i, b := range clockButtons[:4] {
		buttons = append(buttons, placed{Button: b.Button, rect: pixel.Box(pitch*float64(i), fingerClockHeight-target, pitch, target)})
	}
	return buttons
}

func (c clockCard) draw(p pen, size pixel.Point) {
	timePlate(p, size)
	y, style, pitch := 18.0, ui.Title, 84.0
	title, play := say.Text("time.speed", c.Speed), say.Text("time.pause")
	if c.touch {
		y, style, pitch, title = 13, ui.Value, 68, c.Speed.String()
	}
	if c.Paused {
		title, play = say.Text("time.paused"), say.Text("time.play")
	}
	x := p.Text(inset+3, y, title, style.In(timeColour))
	if c.Paused && c.Speed != 0 && !c.touch {
		p.Text(x+6, y+1, c.Speed.String(), smallValue.In(timeColour))
	}
	for i, name := range [...]say.ID{"time.others", "time.host", "time.you"} {
		right := size.X - inset - 3 - pitch*float64(2-i)
		x := p.TextBefore(right, y+1, strconv.Itoa(c.ticks[i]), smallValue)
		p.TextBefore(x-4, y+1, say.Text(name), small)
	}
	buttons := c.buttons()
	for i, word := range [...]string{play, say.Text("time.one_tick"), say.Text("time.slower"), say.Text("time.faster")} {
		if c.touch {
			buttons[i].rect = buttons[i].rect.Grow(-3)
		}
		p.worded(buttons[i], word, i == 0 && c.Paused)
	}
}

// pauseCard says who has paused a match with others, and for how much longer.
type pauseCard struct {
	by               string        // empty for the player
	left             time.Duration // in whole seconds
	ending, watching bool
	touch            bool
}

func (c pauseCard) resume() placed {
	if c.touch {
		return keyButton(input.Pause, fingerStrip-4-72, (pauseHeight-target)/2, 72, target)
	}
	return keyButton(input.Pause, barWidth-12-104, (pauseHeight-28)/2, 104, 28)
}

func (c pauseCard) buttons() []placed {
	if c.ending || c.watching {
		return nil
	}
	return []placed{c.resume()}
}

func (c pauseCard) draw(p pen, size pixel.Point) {
	timePlate(p, size)
	if c.ending {
		p.TextAround(size.X/2, size.Y/2, say.Text("time.playing_on", int(c.left.Seconds())), ui.Style{Size: 24, Bold: true, Colour: timeColour})
		return
	}
	style, title, detail := ui.Title, say.Text("time.you_paused"), say.Text("time.goes_on_order", ui.Clock(c.left))
	if c.touch {
		style = ui.Value
	}
	if c.by != "" {
		title = p.naming("time.paused_by", c.by, c.resume().rect.Min.X-24, style)
	}
	if c.watching || c.touch {
		detail = say.Text("time.goes_on", ui.Clock(c.left))
	}
	p.Text(12, 17, title, style.In(timeColour))
	p.Text(12, 37, detail, small.In(palette.Text))
	for _, b := range c.buttons() {
		p.worded(b, say.Text("time.resume"), false)
	}
}

func timePlate(p pen, size pixel.Point) {
	p.Plate(pixel.Rect{Max: size}, 6, palette.Panel.Mix(timeColour, 0.1), palette.Panel.Mix(timeColour, 0.8))
}

// drawTimeFrame edges the window, so that a still picture is never taken for a frozen game.
func (h *HUD) drawTimeFrame(screen paint.Target, size pixel.Point) {
	w := 3 * h.pen.Hair()
	for _, edge := range [...]pixel.Rect{
		pixel.Box(0, 0, size.X, w), pixel.Box(0, size.Y-w, size.X, w), pixel.Box(0, 0, w, size.Y), pixel.Box(size.X-w, 0, w, size.Y),
	} {
		h.pen.Batch.Fill(edge, timeColour)
	}
	h.pen.Batch.Flush(screen, paint.Crisp)
}
