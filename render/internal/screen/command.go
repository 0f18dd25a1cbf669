package screen

import (
	"slices"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// command is the page that plays on from a moment of a replay.
type command struct {
	replay *online.Replay
	view   *online.View // of that moment
	tick   game.Tick

	player game.Player
	bots   bot.Level
	link   int // among links
	asked  bool
}

// The links that come before the presets.
const (
	usualLink = iota
	recordedLink
	presetLinks
)

var presetTitles = map[string]say.ID{
	"lan": "command.lan", "broadband": "command.broadband", "wifi": "command.wifi",
	"mobile": "command.mobile", "overseas": "command.overseas", "awful": "command.awful",
}

// ShowCommand offers to take command at the moment that is being shown. It suggests the seat whose fog
// that is or else the first that a person had, and the level of the bots that played.
func (s *Screens) ShowCommand(p Playing) {
	c := &command{replay: p.Replay, view: p.View, tick: p.Clock.Tick(), player: p.From.Player, bots: s.title.Bots}
	for _, player := range slices.Backward(Seated(p.View)) {
		seat := p.View.Seats[player]
		for level := range bot.Hard + 1 {
			if strings.EqualFold(seat.Name, level.String()+" bot") {
				c.bots = level
			}
		}
		if !p.From.Fog && !seat.Bot && p.View.Seats[p.From.Player].Bot {
			c.player = player
		}
	}
	s.push(c)
}

// Commanded returns the match that the player has asked to play on.
func (s *Screens) Commanded() Match { return s.commanded }

func (c *command) show(s *Screens, f *form) Request {
	const width, indent = 640, 64
	f.card(width, 380, accent, middle)
	f.text(f.row(20, 34), say.Text("command.title"), pageTitle, left)
	about := say.ID("command.against_bots")
	if len(c.view.Rules.Starts) == 0 {
		about = "command.against_none"
	}
	f.text(f.row(54, 20), say.Text(about, ui.Clock(c.view.Elapsed)), ui.Label, left)
	row := func(y float64, heading string, options []option) (int, bool) {
		f.text(pixel.Box(inset, y, indent, 36), heading, ui.Heading, left)
		return f.choice(pixel.Box(inset+indent, y, width-2*inset-indent, 36), options...)
	}

	var seats, levels []option
	seated := Seated(c.view)
	for _, p := range seated {
		seats = append(seats, option{text: nameOf(c.view, p), chosen: p == c.player, disabled: c.view.Status.Out[p]})
	}
	if i, clicked := row(92, say.Text("command.seat"), seats); clicked {
		c.player = seated[i]
	}
	for i, p := range seated {
		box := column(pixel.Box(inset+indent, 92+30, width-2*inset-indent, 3), i, len(seated))
		f.put(pixel.Box(box.Centre().X-16, box.Min.Y, 32, 3), widget{look: bar, value: 1, colour: palette.Team(p)})
	}
	for level := range bot.Hard + 1 {
		levels = append(levels, option{text: say.Text(fills[1+level].short), chosen: level == c.bots, disabled: len(c.view.Rules.Starts) == 0})
	}
	if i, clicked := row(140, say.Text("command.bots"), levels); clicked {
		c.bots = bot.Level(i)
	}

	links := c.links()
	half := len(links) / 2
	if i, clicked := row(188, say.Text("command.link"), links[:half]); clicked {
		c.link = i
	}
	if i, clicked := row(230, "", links[half:]); clicked {
		c.link = half + i
	}
	f.text(pixel.Box(inset+indent, 270, width-2*inset-indent, 22), describeLink(c.conditions()), ui.Label, left)
	return c.buttons(s, f, f.row(312, 44))
}

// links returns the choice of them. A seat that no person had has no link of its own.
func (c *command) links() []option {
	links := []option{usualLink: {text: say.Text("command.usual")}, recordedLink: {text: say.Text("command.recorded"), disabled: c.view.Seats[c.player].Bot}}
	for _, name := range link.PresetNames() {
		links = append(links, option{text: say.Text(presetTitles[name])})
	}
	if links[c.link].disabled {
		c.link = usualLink
	}
	links[c.link].chosen = true
	return links
}

// conditions returns those of the chosen link, or nil for the usual one.
func (c *command) conditions() *link.Conditions {
	switch c.link {
	case usualLink:
		return nil
	case recordedLink:
		return &link.Conditions{RTT: max(c.view.Seats[c.player].Ping, 0)}
	}
	preset, _ := link.Preset(link.PresetNames()[c.link-presetLinks])
	return &preset
}

func describeLink(c *link.Conditions) string {
	if c == nil {
		return say.Text("command.about_usual")
	}
	return say.Text("command.about_link", c.RTT.Milliseconds(), c.Jitter.Milliseconds(), 100*float64(c.Loss))
}

func (c *command) buttons(s *Screens, f *form, row pixel.Rect) Request {
	if f.button(column(row, 0, 3), say.Text("common.back")) || f.back() {
		if s.pop(); c.asked {
			return Abort
		}
	}
	words, refused := say.Text("command.play_on"), true
	switch {
	case c.asked:
		words = say.Text("room.starting")
	case c.view.Status.Result.Over():
		words = say.Text("command.over")
	case c.view.Status.Out[c.player]:
		words = say.Text("command.out")
	default:
		refused = false
	}
	box := pixel.Rect{Min: column(row, 1, 3).Min, Max: row.Max}
	if refused {
		f.press(box, widget{look: primary, text: words, style: ui.Value, disabled: true})
	}
	if refused || !f.primary(box, words, false) {
		return Nothing
	}
	resume, err := c.replay.Resume(c.tick, c.player)
	if err != nil {
		s.push(&trouble{heading: say.Text("connect.not_started"), reason: reasonFor(err)})
		return Nothing
	}
	s.commanded = Match{Resume: resume, Bots: c.bots, Link: c.conditions()}
	q := question{heading: say.Text("command.ask_leave"), no: say.Text("lobby.stay"), yes: say.Text("lobby.leave"), then: func() Request { c.asked = true; return PlayOn }}
	if s.online.hosting() {
		q.loss = say.Text("command.hosting_loss")
	} else if s.online != nil {
		q.loss = say.Text("command.guest_loss")
	}
	return s.ask(q)
}
