// Package settings keeps the player's choices in a TOML file that is also the
// player's to edit. docs/settings.md describes the file.
package settings

import (
	"slices"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
)

// Settings is all that is remembered from one run to the next.
type Settings struct {
	Language               say.Language // or empty, to follow the system
	Volume, UIScale        Percent
	FullScreen, EdgeScroll bool
	Hints                  bool // turns itself off once they have been followed through, or closed
	Keys                   input.Keymap

	// The last match chosen on the title screen.
	Map  string // the name of a built-in map, or of one of the player's, which may have gone
	Mode Mode
	Bots bot.Level

	// What was last given on the multiplayer page. A password is never kept.
	Name   string
	Recent Recent
}

// Recent is the hosts last joined, newest first, as addresses or join strings. Empty ones come last.
type Recent [4]string

// List returns those that are not empty.
func (r *Recent) List() []string {
	return slices.DeleteFunc(slices.Clone(r[:]), func(host string) bool { return host == "" })
}

// Add puts a host first.
func (r *Recent) Add(host string) {
	others := slices.DeleteFunc(r.List(), func(other string) bool { return strings.EqualFold(other, host) })
	*r = Recent{host}
	copy(r[1:], others)
}

// since returns the hosts that have been added since the list was another, newest first.
func (r *Recent) since(before Recent) []string {
	hosts := r.List()
	for n := range hosts {
		redone := before
		for _, host := range slices.Backward(hosts[:n]) {
			redone.Add(host)
		}
		if redone == *r {
			return hosts[:n]
		}
	}
	return hosts
}

// Default returns the settings of a first run.
func Default() Settings {
	return Settings{
		Volume: 70, UIScale: 100, EdgeScroll: true, Hints: true, Keys: *input.DefaultKeymap(),
		Map: scenario.MapNames()[0], Bots: bot.Easy,
	}
}

// Reset sets back all but the language, the last match chosen, and what was given on the multiplayer page.
func (s *Settings) Reset() {
	fresh := Default()
	fresh.Map, fresh.Mode, fresh.Bots, fresh.Name, fresh.Recent = s.Map, s.Mode, s.Bots, s.Name, s.Recent
	fresh.Language = s.Language
	*s = fresh
}

// Percent is a whole number of hundredths.
type Percent int

// Share returns p as a fraction, with 1 for 100%.
func (p Percent) Share() float64 { return float64(p) / 100 }

// Mode is how many play, and on which sides.
type Mode uint8

// The modes.
const (
	Duel Mode = iota
	Pairs
	ThreeWay
	FourWay

	// Modes is the number of modes.
	Modes
)

var modeNames = [Modes]string{"1v1", "2v2", "1v1v1", "1v1v1v1"}

// String returns what the file calls the mode.
func (m Mode) String() string { return modeNames[m] }

// Teams returns each player's team, from player 1 on.
func (m Mode) Teams() []game.Team {
	return [Modes][]game.Team{{1, 2}, {1, 2, 1, 2}, {1, 2, 3}, {1, 2, 3, 4}}[m]
}
