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
	// Bare leaves out the cards in the corners.
	Bare bool
	// Behind, for a spectator, says how far behind the match it is. Following says that it is keeping up.
	Behind    string
	Following bool
}

// action is a button that does what a key does.
type action struct {
	text         string
	key          input.Action
	on, disabled bool
	dot          palette.Color
}

// Transport is the controls that lie over a replay: the bar with its timeline, and a card in each top corner.
type Transport struct {
	form    form
	panels  []pixel.Rect // pixels
	pressed input.Actions
	open    bool // the tray is, for a finger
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
	if theme.Touch {
		t.remote(room.Grow(hudMargin-fingerGap), p)
		return t.pressed
	}
	if !p.Bare {
		t.viewpoints(room, p)
		t.offers(room, p)
	}
	if p.View.Status.Result.Over() {
		t.banner(room, decision(p.View))
	}
	t.bar(hud.ReplayBar(room, false), p)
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

// button reports whether it was pressed.
func (t *Transport) button(box pixel.Rect, o action) bool {
	w := widget{look: keyed, text: o.text, chosen: o.on, disabled: o.disabled, colour: o.dot, style: ui.KeyText}
	// A key's name gives way to what the button does, though not to a player's name.
	key := t.form.theme.Labels[o.key]
	fits := o.dot.A > 0 || t.form.pen.Width(o.text+key, w.style)+16 <= box.Size().X
	if fits && !t.form.theme.Touch {
		w.lead = key
	} else if o.dot.A == 0 {
		w.look = button
	}
	pressed := t.form.press(box, w)
	if pressed {
		t.pressed = t.pressed.With(o.key)
	}
	return pressed
}

const cornerWidth, offerHeight, offerPitch = 190, 26, 30

// viewpointActions are the truth, and each player's fog.
func viewpointActions(p *Playing) []action {
	offers, colours := []action{{text: say.Text("viewer.no_fog"), key: input.SeeAll, on: !p.From.Fog, dot: palette.Host}}, palette.Seen(p.View.Rules, p.View.Player)
	for _, player := range Seated(p.View) {
		offers = append(offers, action{text: nameOf(p.View, player), key: input.SeeAs1 + input.Action(player-1), on: p.From.Fog && p.From.Player == player, dot: colours.Of(player)})
	}
	return offers
}

func (t *Transport) viewpoints(room pixel.Rect, p *Playing) {
	offers := viewpointActions(p)
	in := t.card(pixel.Box(room.Min.X, room.Min.Y, cornerWidth, 34+offerPitch*float64(len(offers))))
	t.form.text(pixel.Box(in.Min.X+2, in.Min.Y, in.Size().X, 18), say.Text("viewer.seen_by"), ui.Heading, left)
	for i, o := range offers {
		t.button(pixel.Box(in.Min.X, in.Min.Y+22+offerPitch*float64(i), in.Size().X, offerHeight), o)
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
	return cmp.Or(say.Name(v.Seats[p].Name), say.Text("replays.player", p))
}

// offers returns what leads away from watching. A spectator cannot take command, and a finger has no keys to ask about.
func (p *Playing) offers(touch bool) []action {
	offers := []action{
		{text: say.Text("command.title"), key: input.TakeCommand},
		{text: say.Text("viewer.sides"), key: input.ToggleSides},
		{text: say.Text("viewer.graphs"), key: input.ToggleGraph},
	}
	spectating := p.Behind != ""
	if spectating {
		offers[0] = action{text: say.Text("viewer.follow"), key: input.Newest, on: p.Following}
	}
	if !touch {
		offers = append(offers, action{text: say.Text("viewer.show_keys"), key: input.ToggleHelp})
	} else if spectating {
		offers = append(offers, action{text: say.Text("chat.title"), key: input.Chat})
	}
	return append(offers, action{text: say.Text("viewer.menu"), key: input.Menu})
}

func (t *Transport) offers(room pixel.Rect, p *Playing) {
	offers := p.offers(false)
	in := t.card(pixel.Box(room.Max.X-cornerWidth, room.Min.Y, cornerWidth, 54+offerPitch*float64(len(offers))))
	t.form.text(pixel.Box(in.Min.X+2, in.Min.Y, in.Size().X-2, 20), replayTitle(p.Replay.Title), ui.Value, left)
	words, style := p.status()
	t.form.text(pixel.Box(in.Min.X+2, in.Min.Y+20, in.Size().X-2, 18), words, style, left)
	for i, o := range offers {
		t.button(pixel.Box(in.Min.X, in.Min.Y+42+offerPitch*float64(i), in.Size().X, offerHeight), o)
	}
}

// status says when the match was played or, to a spectator, how far behind it they are.
func (p *Playing) status() (string, ui.Style) {
	switch {
	case p.Behind == "":
		return when(p.Replay.Started), ui.Label
	case p.Following:
		return p.Behind, ui.KeyText.In(accent)
	}
	return p.Behind, ui.KeyText.In(palette.Smooth)
}

// banner says something under the score.
func (t *Transport) banner(room pixel.Rect, words string) {
	width := min(420, room.Size().X)
	height := 2*hudMargin + 20*float64(len(t.form.wrap(words, width-2*hudMargin, ui.Value)))
	top := room.Min.Y + 60
	if t.form.theme.Touch && !t.form.short() { // the score has a row of its own
		top += fingerPitch
	}
	t.form.block(t.card(pixel.Box(room.Centre().X-width/2, top, width, height)), words, ui.Value, centred)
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

func playAction(c *playback.Clock) action {
	if c.Paused {
		return action{text: say.Text("viewer.play"), key: input.PlayOrPause}
	}
	return action{text: say.Text("viewer.pause"), key: input.PlayOrPause}
}

func reverseAction(c *playback.Clock) action {
	return action{text: say.Text("viewer.reverse"), key: input.Reverse, on: c.Backward && !c.Paused}
}

func (t *Transport) buttons(row pixel.Rect, c *playback.Clock) {
	type sized struct {
		action
		width, gap float64
	}
	all := [...]sized{
		{playAction(c), 96, 4},
		{reverseAction(c), 92, 12},
		{action{text: say.Text("viewer.tick_back"), key: input.StepBack}, 54, 4},
		{action{text: say.Text("viewer.tick_on"), key: input.StepOn}, 54, 12},
		{action{text: say.Text("viewer.mark_back"), key: input.PreviousMark}, 60, 4},
		{action{text: say.Text("viewer.mark_on"), key: input.NextMark}, 60, 12},
		{action{text: say.Text("viewer.slower"), key: input.Slower, disabled: c.Speed == playback.Slowest}, 64, 42},
		{action{text: say.Text("viewer.faster"), key: input.Faster, disabled: c.Speed == playback.Fastest}, 64, 0},
	}
	const least, most, legendWidth = 634, 800, 170
	x, stretch := row.Min.X, min(row.Size().X, most)/least
	for _, b := range all {
		t.button(pixel.Box(x, row.Min.Y, b.width*stretch, offerHeight), b.action)
		if x += (b.width + b.gap) * stretch; b.key == input.Slower {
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
		tip := pixel.Box(max(min(across(predict.Moment(t.To))-width/2, box.Max.X+fingerGap-width), 0), box.Min.Y-hudMargin-28, width, 24)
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
