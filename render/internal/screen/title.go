package screen

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/ui"
)

// Match is what to play: a Scenario, or else a Setup with bots of the level Bots.
type Match struct {
	Scenario *scenario.Scenario
	// AsWritten plays the Scenario with its own settings, whatever the flags say: a lesson's text tells of those.
	AsWritten bool
	Setup     *game.Setup
	Bots      bot.Level
	// Resume, in place of either, plays on from a replay. Link, if set, takes the place of the usual one.
	Resume *online.Resume
	Link   *link.Conditions
	// Knobs, if set, are all of the netcode's settings, as the player left them.
	Knobs *knob.Settings
}

// title is the first page. What is clicked on it is remembered; a preset is not.
type title struct {
	Setup game.Setup
	Bots  bot.Level
	// The built-in maps and the modes, each followed by the preset's if it is another.
	maps     []*game.Map
	sides    [][]game.Team
	folder   mapFolder
	preset   *game.Map // that Setup began with, if it began as a preset
	starting Request   // what is being started, if anything
}

func newTitle(saved *settings.Settings, preset Match) (*title, error) {
	t := &title{}
	for _, name := range scenario.MapNames() {
		m, err := scenario.LoadMap(name)
		if err != nil {
			return nil, err
		}
		if t.maps = append(t.maps, m); name == saved.Map || t.Setup.Map == nil {
			t.Setup.Map = m
		}
	}
	for mode := range settings.Modes {
		t.sides = append(t.sides, mode.Teams())
	}
	if preset.Setup == nil {
		t.Setup.Teams, t.Bots = saved.Mode.Teams(), saved.Bots
		t.chooseMap(t.Setup.Map)
		return t, nil
	}
	t.Setup, t.Bots, t.preset = *preset.Setup, preset.Bots, preset.Setup.Map
	if !slices.ContainsFunc(t.maps, t.isChosenMap) {
		t.maps = append(t.maps, t.Setup.Map)
	}
	if !slices.ContainsFunc(t.sides, t.isChosenSides) {
		t.sides = append(t.sides, t.Setup.Teams)
	}
	return t, nil
}

// isChosenMap goes by terrain, which every copy of a built-in map shares.
func (t *title) isChosenMap(m *game.Map) bool         { return m.Terrain == t.Setup.Map.Terrain }
func (t *title) isChosenSides(teams []game.Team) bool { return slices.Equal(teams, t.Setup.Teams) }

func (t *title) chooseMap(m *game.Map) {
	if t.Setup.Map = m; len(t.Setup.Teams) > len(m.Starts) {
		t.Setup.Teams = settings.Duel.Teams()
	}
}

// place is a button of the title's, other than Play.
type place struct {
	text string
	open func() Request
}

func (t *title) places(s *Screens) []place {
	// unlessStarting is for what would be a second session.
	unlessStarting := func(open func() Request) func() Request {
		if t.starting != Nothing {
			return func() Request { return Nothing }
		}
		return open
	}
	places := []place{
		{say.Text("lessons.title"), unlessStarting(func() Request { return Lessons })},
		{say.Text("title.replays"), unlessStarting(doing(func() { s.push(&replays{}) }))},
		{say.Text("title.multiplayer"), unlessStarting(doing(s.ShowConnect))},
		{say.Text("title.sandbox"), unlessStarting(func() Request { t.starting = Sandbox; return Sandbox })},
		{say.Text("options.title"), doing(func() { s.push(&options{}) })},
	}
	if s.connect.home == "" {
		places = append(places, place{say.Text("menu.quit"), func() Request { return Quit }})
	}
	return places
}

func (t *title) show(s *Screens, f *form) (r Request) {
	places, console := t.places(s), t.wideConsole
	if f.theme.Touch {
		console = t.smallConsole
	}
	s.otherLanguage(f)
	play, boxes := console(s, f, len(places))
	words := say.Text("title.play")
	if t.starting != Nothing {
		words = say.Text("title.starting")
	}
	if f.primary(play, words, t.starting != Nothing) {
		r, t.starting = Play, Play
	}
	for i, p := range places {
		if f.button(boxes[i], p.text) {
			r = p.open()
		}
	}
	return r
}

// picture is the chosen map, with the players on it.
func (t *title) picture() widget {
	picture := widget{look: preview, ground: t.Setup.Map, own: 1}
	copy(picture.teams[:], t.Setup.Teams)
	return picture
}

const choiceIndent, choiceHeight = 70, 36

// choices is the rows for the sides and the bots.
func (t *title) choices(c *flow, saved *settings.Settings) {
	row := func(heading string, options []option) (which int, clicked bool) {
		if c.width < 400 {
			c.caption(heading)
			return c.choice(choiceHeight, options...)
		}
		c.beside(heading, ui.Heading, choiceIndent, choiceHeight, func(in *flow) { which, clicked = in.choice(choiceHeight, options...) })
		return which, clicked
	}
	var sides, levels []option
	for _, teams := range t.sides {
		sides = append(sides, option{text: sidesName(teams), chosen: t.isChosenSides(teams), disabled: len(teams) > len(t.Setup.Map.Starts)})
	}
	for level := range bot.Hard + 1 {
		levels = append(levels, option{text: botName(level), chosen: level == t.Bots})
	}
	if i, clicked := row(say.Text("title.players"), sides); clicked {
		if t.Setup.Teams = t.sides[i]; i < int(settings.Modes) {
			saved.Mode = settings.Mode(i)
		}
	}
	if i, clicked := row(say.Text("title.bots"), levels); clicked {
		t.Bots, saved.Bots = bot.Level(i), bot.Level(i)
	}
}

func (t *title) goal() string {
	if len(t.Setup.Map.For(len(t.Setup.Teams)).Wells) == 0 {
		return say.Text("title.goal_no_wells")
	}
	return say.Text("title.goal", t.Setup.WinningScore())
}

func botName(level bot.Level) string {
	return say.Text([...]say.ID{bot.Easy: "title.easy", bot.Normal: "title.normal", bot.Hard: "title.hard"}[level])
}

// sidesName returns a name such as "2 v 2", with the player's side first.
func sidesName(teams []game.Team) string {
	var order []game.Team
	sizes := map[game.Team]int{}
	for _, team := range teams {
		if sizes[team]++; sizes[team] == 1 {
			order = append(order, team)
		}
	}
	if len(teams) > 2 && len(order) == len(teams) {
		return say.Text("title.free_for_all", len(teams))
	}
	var parts []string
	for _, team := range order {
		parts = append(parts, strconv.Itoa(sizes[team]))
	}
	return strings.Join(parts, say.Text("title.versus"))
}

func capital(words string) string {
	if words == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}
