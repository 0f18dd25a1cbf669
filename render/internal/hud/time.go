package hud

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/pace"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Why the match was not paused or slowed.
var (
	OnlyAlone       = Notice{"One speed for all", "others play on this host", palette.Smooth}
	NoPausesLeft    = Notice{"No pauses left", "in this match", palette.Smooth}
	NotYoursToPause = Notice{"Spectating", "only players can pause", palette.Smooth}
	NoHostToPause   = Notice{"Cannot pause", "the host is out of reach", palette.Alert}
)

// Time is the state of a clock that is the player's own. A pause of the host's is in the view instead.
type Time struct {
	Alone, Paused bool
	Speed         pace.Speed
}

const clockHeight, pauseHeight = 66, 52

var timeColour = palette.Smooth

// offBeat reports whether the match is not running in real time.
func offBeat(s *State) bool { return s.Time.Paused || s.Time.Speed != 0 || s.View.Pause.By != 0 }

// timeCardFor returns the card that says so, and its height. The player's own stays
// under the cursor, or a click on the way from slow to fast would land on the field.
func timeCardFor(s *State, pointed bool) (card, float64) {
	v := s.View
	if p := v.Pause; p.By != 0 {
		c := pauseCard{by: "You", left: (p.Left + time.Second - 1).Truncate(time.Second), ending: p.Ending(), watching: v.Watching}
		if by := game.Player(p.By); int(by) < len(v.Seats) && (by != v.Player || v.Watching) {
			c.by = cmp.Or(v.Seats[by].Name, fmt.Sprint("Player ", by))
		}
		return c, pauseHeight
	}
	if !s.Time.Alone || !offBeat(s) && !pointed {
		return nil, 0
	}
	host := v.OwnTick - v.Stats.Lead.Seconds()*float64(v.Rules.TickRate)
	return clockCard{s.Time, [...]int{int(v.RemoteTick), int(math.Max(host, 0)), int(v.OwnTick)}}, clockHeight
}

// clockCard works the player's own clock, and shows the tick that each of the three times has reached.
type clockCard struct {
	Time
	ticks [3]int // others, the host, own units
}

var ticksFigure = explanation{"Three clocks, in ticks", "Others are drawn in the past, at the first. The host is at the second. Your own units are predicted at the third."}

var clockButtons = [...]placed{
	clockButton(For(input.Pause), 0), clockButton(Button{Role: TickStep, Action: input.StepOn}, 1),
	clockButton(For(input.SlowDown), 2), clockButton(For(input.SpeedUp), 3),
	{Button: Button{about: &ticksFigure}, rect: pixel.Box(barWidth-inset-250, 6, 250, 24)},
}

func clockButton(b Button, column float64) placed {
	const pitch = (barWidth - 2*inset + 4) / 4
	return placed{Button: b, rect: pixel.Box(inset+pitch*column, clockHeight-inset-24, pitch-4, 24)}
}

func (clockCard) buttons() []placed { return clockButtons[:] }

func (c clockCard) draw(p pen, size pixel.Point) {
	timePlate(p, size)
	const y = 18
	title, play := "Speed "+c.Speed.String(), "Pause"
	if c.Paused {
		title, play = "Paused", "Play"
	}
	x := p.Text(inset+3, y, title, ui.Title.In(timeColour))
	if c.Paused && c.Speed != 0 {
		p.Text(x+6, y+1, c.Speed.String(), smallValue.In(timeColour))
	}
	for i, name := range [...]string{"others", "host", "you"} {
		right := size.X - inset - 3 - 84*float64(2-i)
		x := p.TextBefore(right, y+1, fmt.Sprint(c.ticks[i]), smallValue)
		p.TextBefore(x-4, y+1, name, small)
	}
	for i, word := range [...]string{play, "One tick", "Slower", "Faster"} {
		p.worded(clockButtons[i], word, i == 0 && c.Paused)
	}
}

// pauseCard says who has paused a match with others, and for how much longer.
type pauseCard struct {
	by               string
	left             time.Duration // in whole seconds
	ending, watching bool
}

var resumeButton = [...]placed{keyButton(input.Pause, barWidth-12-104, (pauseHeight-28)/2, 104, 28)}

func (c pauseCard) buttons() []placed {
	if c.ending || c.watching {
		return nil
	}
	return resumeButton[:]
}

func (c pauseCard) draw(p pen, size pixel.Point) {
	timePlate(p, size)
	if c.ending {
		p.TextAround(size.X/2, size.Y/2, fmt.Sprint("Playing on in ", int(c.left.Seconds())), ui.Style{Size: 24, Bold: true, Colour: timeColour})
		return
	}
	const paused = " paused the match"
	room := resumeButton[0].rect.Min.X - 24 - p.Width(paused, ui.Title)
	p.Text(12, 17, p.Shorten(c.by, room, ui.Title)+paused, ui.Title.In(timeColour))
	detail := "It goes on in " + ui.Clock(c.left) + "."
	if !c.watching {
		detail += " You can give orders now."
	}
	p.Text(12, 37, detail, small.In(palette.Text))
	for _, b := range c.buttons() {
		p.worded(b, "Resume", false)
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
