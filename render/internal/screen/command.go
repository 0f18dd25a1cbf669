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
	const indent = 56
	page := f.page("command", 640, accent)
	page.heading(say.Text("command.title"))
	about := say.ID("command.against_bots")
	if len(c.view.Rules.Starts) == 0 {
		about = "command.against_none"
	}
	page.space(-rowGap)
	page.words(say.Text(about, ui.Clock(c.view.Elapsed)), ui.Label, left)
	page.space(rowGap)

	page.beside(say.Text("command.seat"), ui.Heading, indent, controlHeight, c.seats)
	page.beside(say.Text("command.bots"), ui.Heading, indent, controlHeight, func(in *flow) {
		var levels []option
		for level := range bot.Hard + 1 {
			levels = append(levels, option{text: botName(level), chosen: level == c.bots, disabled: len(c.view.Rules.Starts) == 0})
		}
		if i, clicked := in.choice(controlHeight, levels...); clicked {
			c.bots = bot.Level(i)
		}
	})
	page.beside(say.Text("command.link"), ui.Heading, indent, controlHeight, func(in *flow) {
		if i, clicked := in.choice(controlHeight, c.links()...); clicked {
			c.link = i
		}
		in.words(describeLink(c.conditions()), ui.Label, left)
	})
	page.foot()
	return c.buttons(s, page)
}

func (c *command) seats(in *flow) {
	seated, colours := Seated(c.view), palette.Seen(c.view.Rules, c.view.Player)
	for i, box := range in.cells(len(seated), 110, controlHeight) {
		p := seated[i]
		if _, clicked := in.form.choice(box, option{text: nameOf(c.view, p), chosen: p == c.player, disabled: c.view.Status.Out[p]}); clicked {
			c.player = p
		}
		in.form.put(pixel.Box(box.Centre().X-16, box.Max.Y-6, 32, 3), widget{look: bar, value: 1, colour: colours.Of(p)})
	}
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

func (c *command) buttons(s *Screens, page *flow) Request {
	f, words, refusal := page.form, say.Text("command.play_on"), ""
	switch {
	case c.asked:
		words = say.Text("room.starting")
	case c.view.Status.Result.Over():
		refusal = say.Text("command.over")
	case c.view.Status.Out[c.player]:
		refusal = say.Text("command.out")
	}
	page.words(refusal, ui.Label.In(palette.Smooth), left)
	row := page.control(footHeight)
	if f.button(cutLeft(&row, page.width/3), say.Text("common.back")) || f.back() {
		if s.pop(); c.asked {
			return Abort
		}
	}
	if !f.primary(row, words, c.asked || refusal != "") {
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
