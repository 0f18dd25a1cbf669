package screen

import (
	"fmt"
	"slices"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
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
	f.text(f.row(20, 34), "Take command", pageTitle, left)
	others := "Bots play the other seats."
	if len(c.view.Rules.Starts) == 0 {
		others = "The other sides only defend themselves."
	}
	f.text(f.row(54, 20), fmt.Sprintf("Play on from %s. %s This replay stays as it is.", ui.Clock(c.view.Elapsed), others), ui.Label, left)
	row := func(y float64, heading string, options []option) (int, bool) {
		f.text(pixel.Box(inset, y, indent, 36), heading, ui.Heading, left)
		return f.choice(pixel.Box(inset+indent, y, width-2*inset-indent, 36), options...)
	}

	var seats, levels []option
	seated := Seated(c.view)
	for _, p := range seated {
		seats = append(seats, option{text: nameOf(c.view, p), chosen: p == c.player, disabled: c.view.Status.Out[p]})
	}
	if i, clicked := row(92, "SEAT", seats); clicked {
		c.player = seated[i]
	}
	for i, p := range seated {
		box := column(pixel.Box(inset+indent, 92+30, width-2*inset-indent, 3), i, len(seated))
		f.put(pixel.Box(box.Centre().X-16, box.Min.Y, 32, 3), widget{look: bar, value: 1, colour: palette.Team(p)})
	}
	for level := range bot.Hard + 1 {
		levels = append(levels, option{text: capital(level.String()), chosen: level == c.bots, disabled: len(c.view.Rules.Starts) == 0})
	}
	if i, clicked := row(140, "BOTS", levels); clicked {
		c.bots = bot.Level(i)
	}

	links := c.links()
	half := len(links) / 2
	if i, clicked := row(188, "LINK", links[:half]); clicked {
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
	links := []option{usualLink: {text: "The usual"}, recordedLink: {text: "As recorded", disabled: c.view.Seats[c.player].Bot}}
	for _, name := range link.PresetNames() {
		links = append(links, option{text: strings.NewReplacer("Lan", "LAN", "Wifi", "Wi-Fi").Replace(capital(name))})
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
		return "The link that any match of your own starts with."
	}
	return fmt.Sprintf("A round trip of %d ms, with %d ms of jitter and %.3g%% loss.", c.RTT.Milliseconds(), c.Jitter.Milliseconds(), 100*float64(c.Loss))
}

func (c *command) buttons(s *Screens, f *form, row pixel.Rect) Request {
	if f.button(column(row, 0, 3), "Back") || f.back() {
		if s.pop(); c.asked {
			return Abort
		}
	}
	words, refused := "Play on", true
	switch {
	case c.asked:
		words = "Starting…"
	case c.view.Status.Result.Over():
		words = "The match is over: go back to an earlier moment"
	case c.view.Status.Out[c.player]:
		words = "That player is out: choose another"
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
		s.push(&trouble{heading: "The match could not start", reason: reasonFor(err)})
		return Nothing
	}
	s.commanded = Match{Resume: resume, Bots: c.bots, Link: c.conditions()}
	q := question{heading: "Leave this host?", no: "Stay", yes: "Leave", then: func() Request { c.asked = true; return PlayOn }}
	if s.online.hosting() {
		q.loss = "Everyone is disconnected, and their matches end."
	} else if s.online != nil {
		q.loss = "You play on alone, against bots."
	}
	return s.ask(q)
}
