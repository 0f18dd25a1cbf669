package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// The most settings and bots that a game can have, and the most choices for one setting.
const (
	MaxSettings = 8
	MaxChoices  = 64
	MaxBots     = 16
)

// MaxDetail is the most bytes in one of [Setting.Details].
const MaxDetail = 8 << 10

// Setting is something that a room's owner chooses, such as the map.
type Setting struct {
	// Name is a noun in lower case, as in "the host has no such map".
	Name string
	// Choices are the names to choose from. A new room has the first.
	Choices []string
	// Details, if there are any, has one for each choice: whatever the game's clients need to
	// show it, such as a small picture of a map. Every client is sent all of them as it joins.
	Details [][]byte
}

// Detail returns that of a choice, or nil if it has none.
func (s *Setting) Detail(choice int) []byte {
	if choice < 0 || choice >= len(s.Details) {
		return nil
	}
	return s.Details[choice]
}

// Rules are a game's description of its rooms. Only Players is needed: Rules{Players: 4}
// gives rooms of four slots, whose match starts with whoever is there once all are ready.
//
// The host calls Capacity and Check with its lobby locked, so they must be quick.
type Rules struct {
	// Players is the most that a room seats, from 1 to [MaxPlayers].
	Players  int
	Settings []Setting
	// Capacity, if set, returns how many a room seats, given its choice for each
	// setting. Refusals put a lack of seats down to the first setting.
	Capacity func(choices []int) int
	// Teams lets players choose their teams. Otherwise each plays alone.
	Teams bool

	// Bots names the bots that can play a slot. Without any, an empty slot stays empty.
	Bots []string
	// DefaultBot takes an open slot that nobody came for, and stands in for a person who is away.
	DefaultBot Bot

	// Layout is how a new room starts: the team of each slot, or 0 if it is closed, as
	// are those past the end. Without it all are open, each on a team of its own.
	// A host with no lobby plays this layout as it is, and slot i is player i+1.
	Layout []Team
	// First, if it is not zero, is the player whose slot a host with no lobby fills first.
	First Player
	// Endless says that a match is never won, so nobody can resign. On a host with
	// no lobby it runs on while empty, and a kept seat is freed after two minutes.
	Endless bool
	// ReservedNames are words that the game shows where a player's name could stand.
	// Nobody can be called by one, or by a bot's name.
	ReservedNames []string

	// Check, if set, returns why a match cannot start from a setup, or the zero
	// Reason if it can. Everyone in the room is shown that as [Room.Fault].
	Check func(Setup) Reason
}

// Seats returns how many a room with these choices seats, which is from 1 to r.Players.
func (r *Rules) Seats(choices []int) int {
	if r.Capacity == nil {
		return r.Players
	}
	return min(max(r.Capacity(choices), 1), r.Players)
}

// Validate reports the first mistake in r, if there is one.
func (r *Rules) Validate() error {
	if err := cmp.Or(r.validateSettings(), r.validateBots()); err != nil {
		return fmt.Errorf("lobby rules: %w", err)
	}
	if err := r.validateSlots(); err != nil { // only now, since it calls Capacity
		return fmt.Errorf("lobby rules: %w", err)
	}
	return nil
}

func (r *Rules) validateSettings() error {
	if len(r.Settings) > MaxSettings {
		return fmt.Errorf("there are %d settings: the most is %d", len(r.Settings), MaxSettings)
	}
	for i, s := range r.Settings {
		switch {
		case s.Name == "" || s.Name != CleanText(s.Name, MaxName):
			return fmt.Errorf("setting %d is named %.40q: a name is one line of 1 to %d characters", i, s.Name, MaxName)
		case slices.ContainsFunc(r.Settings[:i], func(other Setting) bool { return other.Name == s.Name }):
			return fmt.Errorf("two settings are named %q", s.Name)
		case len(s.Choices) < 1 || len(s.Choices) > MaxChoices:
			return fmt.Errorf("the setting %q has %d choices: it needs 1 to %d", s.Name, len(s.Choices), MaxChoices)
		case len(s.Details) != 0 && len(s.Details) != len(s.Choices):
			return fmt.Errorf("the setting %q has %d details for %d choices", s.Name, len(s.Details), len(s.Choices))
		case slices.ContainsFunc(s.Details, func(detail []byte) bool { return len(detail) > MaxDetail }):
			return fmt.Errorf("the setting %q has a detail of over %d bytes", s.Name, MaxDetail)
		}
		for _, choice := range s.Choices {
			if choice != CleanText(choice, MaxChat) {
				return fmt.Errorf("the setting %q has the choice %.40q: a choice is one line of at most %d characters", s.Name, choice, MaxChat)
			}
		}
	}
	return nil
}

func (r *Rules) validateBots() error {
	if len(r.Bots) > MaxBots {
		return fmt.Errorf("there are %d bots: the most is %d", len(r.Bots), MaxBots)
	}
	if r.DefaultBot != 0 && int(r.DefaultBot) >= len(r.Bots) {
		return fmt.Errorf("the DefaultBot is %d, but Bots has %d names", r.DefaultBot, len(r.Bots))
	}
	for i, name := range r.Bots {
		if name == "" || name != CleanText(name, MaxName) {
			return fmt.Errorf("bot %d is named %.40q: a name is one line of 1 to %d characters", i, name, MaxName)
		}
	}
	return nil
}

func (r *Rules) validateSlots() error {
	if r.Players < 1 || r.Players > MaxPlayers {
		return fmt.Errorf("the number of Players is %d: it must be from 1 to %d", r.Players, MaxPlayers)
	}
	if len(r.Layout) == 0 {
		return nil
	}
	open := len(slices.DeleteFunc(slices.Clone(r.Layout), func(team Team) bool { return team == 0 }))
	switch seats := r.Seats(make([]int, len(r.Settings))); {
	case len(r.Layout) > r.Players:
		return fmt.Errorf("the Layout has %d slots, but Players is %d", len(r.Layout), r.Players)
	case int(slices.Max(r.Layout)) > r.Players:
		return fmt.Errorf("the Layout has team %d: teams are numbered from 1 to %d", slices.Max(r.Layout), r.Players)
	case open == 0:
		return errors.New("the Layout opens no slot")
	case open > seats:
		return fmt.Errorf("the Layout opens %d slots, but Capacity gives a new room %d", open, seats)
	}
	return nil
}
