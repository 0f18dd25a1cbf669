package screen

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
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
}

// title is the first page. What is clicked on it is remembered; a preset is not.
type title struct {
	Setup game.Setup
	Bots  bot.Level
	// The built-in maps and the modes, each followed by the preset's if it is another.
	maps     []*game.Map
	sides    [][]game.Team
	folder   mapFolder
	preset   bool    // Setup began as a preset
	starting Request // what is being started, if anything
}

func newTitle(saved *settings.Settings, preset Match) (*title, error) {
	t := &title{preset: preset.Setup != nil}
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
	t.Setup, t.Bots = *preset.Setup, preset.Bots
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

const titleWidth, consoleHeight = 1000, 208

func (t *title) show(s *Screens, f *form) (r Request) {
	const logoPoints = 920
	f.sheet(titleWidth, 200, ui.Anchor{X: 0.5, Y: 0.06})
	f.put(pixel.Box((titleWidth-logoPoints)/2+6, 8, logoPoints, logoPoints*logoHeight/logoWidth), widget{look: logo})
	f.text(pixel.Box(0, 116, titleWidth, 30), "Your army answers on the next frame. At any ping.", ui.Style{Size: 21, Colour: palette.Text}, centred)

	f.card(titleWidth, consoleHeight, accent, ui.Anchor{X: 0.5, Y: 0.96})
	t.choices(f, &s.store.Settings)

	const x, width = 700, 280
	play := "PLAY"
	if t.starting != Nothing {
		play = "Starting…"
	}
	if f.primary(pixel.Box(x, 20, width, 80), play, t.starting != Nothing) {
		r = Play
	}
	if f.button(column(pixel.Box(x, 108, width, 36), 0, 3), "Lessons") && t.starting == Nothing {
		return Lessons
	}
	if f.button(column(pixel.Box(x, 108, width, 36), 1, 3), "Replays") && t.starting == Nothing {
		s.push(&replays{})
	}
	if f.button(column(pixel.Box(x, 108, width, 36), 2, 3), "Multiplayer") && t.starting == Nothing {
		s.ShowConnect()
	}
	row, columns := pixel.Box(x, 152, width, 36), 3
	if s.connect.home != "" {
		columns--
	}
	if f.button(column(row, 0, columns), "Sandbox") && t.starting == Nothing {
		r = Sandbox
	}
	if r != Nothing {
		t.starting = r
	}
	if f.button(column(row, 1, columns), "Settings") {
		s.push(&options{})
	}
	if s.connect.home == "" && f.button(column(row, 2, columns), "Quit") {
		r = Quit
	}
	return r
}

func (t *title) choices(f *form, saved *settings.Settings) {
	picture := widget{look: preview, ground: t.Setup.Map, own: t.Setup.Teams[0]}
	copy(picture.teams[:], t.Setup.Teams)
	f.put(pixel.Box(20, 20, 168, 168), picture)

	const x, indent, width = 210, 70, 396
	row := func(n float64, heading string, options []option) (int, bool) {
		f.text(pixel.Box(x, 20+44*n, indent, 36), heading, ui.Heading, left)
		return f.choice(pixel.Box(x+indent, 20+44*n, width, 36), options...)
	}
	var maps, sides, levels []option
	for _, m := range t.maps {
		maps = append(maps, option{text: mapTitle(m.Name), chosen: t.isChosenMap(m)})
	}
	for _, teams := range t.sides {
		sides = append(sides, option{text: sidesName(teams), chosen: t.isChosenSides(teams), disabled: len(teams) > len(t.Setup.Map.Starts)})
	}
	for level := range bot.Hard + 1 {
		levels = append(levels, option{text: capital(level.String()), chosen: level == t.Bots})
	}
	if i, clicked := row(0, "MAP", maps); clicked {
		if t.chooseMap(t.maps[i]); i < max(len(t.folder.All), len(scenario.MapNames())) {
			saved.Map = t.maps[i].Name
		}
	}
	if i, clicked := row(1, "PLAYERS", sides); clicked {
		if t.Setup.Teams = t.sides[i]; i < int(settings.Modes) {
			saved.Mode = settings.Mode(i)
		}
	}
	if i, clicked := row(2, "BOTS", levels); clicked {
		t.Bots, saved.Bots = bot.Level(i), bot.Level(i)
	}
	goal := fmt.Sprintf("Hold wells until you score %d, or raze the enemy Cores.", t.Setup.WinningScore())
	f.text(pixel.Box(x, 152, indent, 36), "TO WIN", ui.Heading, left)
	f.text(pixel.Box(x+indent, 152, width+16, 36), goal, ui.Label, left)
}

func mapTitle(name string) string { return capital(strings.TrimSuffix(filepath.Base(name), ".map")) }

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
		return fmt.Sprintf("%d-way", len(teams))
	}
	var parts []string
	for _, team := range order {
		parts = append(parts, strconv.Itoa(sizes[team]))
	}
	return strings.Join(parts, " v ")
}

func capital(words string) string {
	if words == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}
