package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/ui"
)

// Playing is what a [Transport] shows.
type Playing struct {
	Replay  *online.Replay
	Clock   *playback.Clock
	Outline *playback.Outline
	View    *online.View
	From    online.Viewpoint
	// Offers are the buttons at the top right.
	Offers []Offer
	// Bare leaves out the cards in the corners.
	Bare bool
	// Behind, for a spectator, says how far behind the match it is. Following says that it is keeping up.
	Behind    string
	Following bool
}

// Offer is a button that does what a key does.
type Offer struct {
	Text         string
	Key          input.Action
	On, Disabled bool
}

// Transport is the controls that lie over a replay: the bar with its timeline, and a card in each top corner.
type Transport struct {
	form    form
	panels  []pixel.Rect // pixels
	pressed input.Actions
	// Scrubbing says that the button went down on the timeline and is still down. To is where it points.
	Scrubbing bool
	To        game.Tick
}

// NewTransport returns one that draws through a batch, which may be nil if it is never drawn.
func NewTransport(batch *paint.Batch) *Transport {
	return &Transport{form: form{pen: ui.NewPen(batch)}}
}

// Update lays out one frame, and returns the keys whose buttons were clicked.
func (t *Transport) Update(in input.State, window pixel.Point, theme ui.Theme, now time.Time, p *Playing) input.Actions {
	f := &t.form
	f.begin(in.Mouse(), window, theme, now)
	f.again, t.pressed, t.panels = false, 0, t.panels[:0] // every button here may be clicked over and over
	room := newClearing(f, nil).room
	if !p.Bare {
		t.viewpoints(room, p)
		t.offers(room, p)
	}
	if p.View.Status.Result.Over() {
		t.banner(room, decision(p.View))
	}
	t.bar(pixel.Rect{Min: room.Max.Sub(pixel.Pt(room.Size().X-hud.BarIndent, hud.BarHeight)), Max: room.Max}, p)
	return t.pressed
}

// Panels returns where its cards are, in pixels.
func (t *Transport) Panels() []pixel.Rect { return t.panels }

// Covers reports whether a point is on one of its cards.
func (t *Transport) Covers(p pixel.Point) bool {
	return slices.ContainsFunc(t.panels, func(r pixel.Rect) bool { return r.Contains(p) })
}

// Draw draws the last frame that was laid out.
func (t *Transport) Draw(screen paint.Target) { t.form.draw(screen) }

func (t *Transport) card(box pixel.Rect) pixel.Rect {
	t.form.put(box, widget{look: card})
	t.panels = append(t.panels, t.form.pixels(box))
	return box.Grow(-hudMargin)
}

func (t *Transport) button(box pixel.Rect, o Offer, dot palette.Color) {
	w := widget{look: keyed, text: o.Text, lead: t.form.theme.Labels[o.Key], chosen: o.On, disabled: o.Disabled, colour: dot, style: ui.KeyText}
	if t.form.press(box, w) {
		t.pressed = t.pressed.With(o.Key)
	}
}

const cornerWidth, offerHeight, offerPitch = 190, 26, 30

// viewpoints offers the truth, and each player's fog.
func (t *Transport) viewpoints(room pixel.Rect, p *Playing) {
	seated := Seated(p.View)
	in := t.card(pixel.Box(room.Min.X, room.Min.Y, cornerWidth, 34+offerPitch*float64(len(seated)+1)))
	row := func(i int) pixel.Rect {
		return pixel.Box(in.Min.X, in.Min.Y+22+offerPitch*float64(i), in.Size().X, offerHeight)
	}
	t.form.text(pixel.Box(in.Min.X+2, in.Min.Y, in.Size().X, 18), say.Text("viewer.seen_by"), ui.Heading, left)
	t.button(row(0), Offer{Text: say.Text("viewer.no_fog"), Key: input.SeeAll, On: !p.From.Fog}, palette.Host)
	for i, player := range seated {
		o := Offer{Text: nameOf(p.View, player), Key: input.SeeAs1 + input.Action(player-1), On: p.From.Fog && p.From.Player == player}
		t.button(row(i+1), o, palette.Seen(p.View.Rules, p.View.Player).Of(player))
	}
}

// Seated returns the players that a view of a replay has.
func Seated(v *online.View) (seated []game.Player) {
	for p := game.Player(1); p <= game.MaxPlayers; p++ {
		if int(p) <= len(v.Rules.Starts) || v.Seats[p].Name != "" {
			seated = append(seated, p)
		}
	}
	return seated
}

func nameOf(v *online.View, p game.Player) string {
	return cmp.Or(v.Seats[p].Name, say.Text("replays.player", p))
}

func (t *Transport) offers(room pixel.Rect, p *Playing) {
	in := t.card(pixel.Box(room.Max.X-cornerWidth, room.Min.Y, cornerWidth, 54+offerPitch*float64(len(p.Offers))))
	t.form.text(pixel.Box(in.Min.X+2, in.Min.Y, in.Size().X-2, 20), replayTitle(p.Replay.Title), ui.Value, left)
	words, style := when(p.Replay.Started), ui.Label
	if p.Behind != "" {
		if words, style = p.Behind, ui.KeyText.In(palette.Smooth); p.Following {
			style.Colour = accent
		}
	}
	t.form.text(pixel.Box(in.Min.X+2, in.Min.Y+20, in.Size().X-2, 18), words, style, left)
	for i, o := range p.Offers {
		t.button(pixel.Box(in.Min.X, in.Min.Y+42+offerPitch*float64(i), in.Size().X, offerHeight), o, palette.Color{})
	}
}

// banner says something under the score.
func (t *Transport) banner(room pixel.Rect, words string) {
	const width = 420
	t.form.text(t.card(pixel.Box(room.Centre().X-width/2, room.Min.Y+60, width, 36)), words, ui.Value, centred)
}

func when(started time.Time) string {
	if started.IsZero() {
		return say.Text("replays.undated")
	}
	return started.Local().Format(say.Text("replays.date_layout"))
}

func (t *Transport) bar(box pixel.Rect, p *Playing) {
	in, c := t.card(box), p.Clock
	row := pixel.Box(in.Min.X, in.Max.Y-offerHeight, in.Size().X, offerHeight)
	t.buttons(row, c)

	const clockWidth = 92
	t.form.text(pixel.Box(in.Min.X+2, in.Min.Y+2, clockWidth, 24), fineClock(c.Rate.Duration(c.Tick())), ui.Title, left)
	t.form.text(pixel.Box(in.Min.X+2, in.Min.Y+26, clockWidth, 18), say.Text("viewer.tick", c.Tick()), ui.Style{Size: 12, Colour: palette.Muted}, left)
	t.timeline(pixel.Rect{Min: in.Min.Add(pixel.Pt(clockWidth, 0)), Max: pixel.Pt(in.Max.X, row.Min.Y-4)}, p)
}

// fineClock writes a time to a hundredth of a second, which tells one tick from the next.
func fineClock(d time.Duration) string {
	return fmt.Sprintf("%s.%02d", ui.Clock(d), d.Milliseconds()/10%100)
}

func (t *Transport) buttons(row pixel.Rect, c *playback.Clock) {
	play := say.Text("viewer.pause")
	if c.Paused {
		play = say.Text("viewer.play")
	}
	type sized struct {
		Offer
		width, gap float64
	}
	all := [...]sized{
		{Offer{Text: play, Key: input.PlayOrPause}, 96, 4},
		{Offer{Text: say.Text("viewer.reverse"), Key: input.Reverse, On: c.Backward && !c.Paused}, 92, 12},
		{Offer{Text: say.Text("viewer.tick_back"), Key: input.StepBack}, 54, 4},
		{Offer{Text: say.Text("viewer.tick_on"), Key: input.StepOn}, 54, 12},
		{Offer{Text: say.Text("viewer.mark_back"), Key: input.PreviousMark}, 60, 4},
		{Offer{Text: say.Text("viewer.mark_on"), Key: input.NextMark}, 60, 12},
		{Offer{Text: say.Text("viewer.slower"), Key: input.Slower, Disabled: c.Speed == playback.Slowest}, 64, 42},
		{Offer{Text: say.Text("viewer.faster"), Key: input.Faster, Disabled: c.Speed == playback.Fastest}, 64, 0},
	}
	const least, most, legendWidth = 634, 800, 170
	x, stretch := row.Min.X, min(row.Size().X, most)/least
	for _, b := range all {
		t.button(pixel.Box(x, row.Min.Y, b.width*stretch, offerHeight), b.Offer, palette.Color{})
		if x += (b.width + b.gap) * stretch; b.Key == input.Slower {
			t.form.text(pixel.Box(x-b.gap*stretch, row.Min.Y, b.gap*stretch, offerHeight), c.Speed.String(), ui.Value.In(accent), centred)
		}
	}
	if x = row.Max.X - legendWidth; row.Size().X >= most+legendWidth {
		t.form.put(pixel.Box(x, row.Min.Y, legendWidth, offerHeight), widget{look: figure, figure: timelineKey{}})
	}
}

func (t *Transport) timeline(box pixel.Rect, p *Playing) {
	f, c := &t.form, p.Clock
	f.put(box, widget{look: figure, figure: timeline{p.Outline, len(p.Outline.Samples), c.Rate, c.First, c.Last, palette.Seen(p.View.Rules, p.View.Player)}})
	area, track := f.pixels(box), trackOf(box)
	pointed := area.Contains(f.in.Cursor)
	t.Scrubbing = pointed && f.in.Left.Pressed || t.Scrubbing && (f.in.Left.Down || f.in.Left.Released)
	t.To = c.Along((f.in.Cursor.X/f.pen.Scale - track.Min.X) / track.Size().X)

	across := func(m predict.Moment) float64 { return track.Min.X + c.Share(m)*track.Size().X }
	f.put(pixel.Box(across(c.At())-5, box.Min.Y, 10, track.Max.Y+3-box.Min.Y), widget{look: figure, figure: playhead{}})
	if pointed || t.Scrubbing {
		words := describe(p, t.To, c.Along(4/track.Size().X)-c.First)
		width := f.pen.Width(words, ui.KeyText) + 20
		tip := pixel.Box(min(across(predict.Moment(t.To))-width/2, box.Max.X+hudMargin-width), box.Min.Y-hudMargin-28, width, 24)
		f.put(tip, widget{look: button, text: words, style: ui.KeyText})
	}
}

// describe says when a tick is, and what was marked within so many ticks of it.
func describe(p *Playing, tick, reach game.Tick) string {
	what := ""
	for _, m := range p.Outline.Marks {
		switch {
		case tick < m.From-reach || tick > m.To+reach:
		case m.Captor != game.Neutral:
			what = say.Text("viewer.takes_well", nameOf(p.View, m.Captor))
		case what != "":
		case m.Deaths > 0:
			what = say.Text("viewer.deadly_fight", m.Deaths)
		default:
			what = say.Text("viewer.a_fight")
		}
	}
	return strings.TrimSpace(ui.Clock(p.Clock.Rate.Duration(tick)) + "  " + what)
}
