package lab

import (
	"fmt"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
)

// Seat is how one bot plays.
type Seat struct {
	Level bot.Level
	Only  *game.Kind // if not nil, the one kind that it builds
}

// ParseSeats reads the flags --levels and --armies. Either may be empty, for bots
// of the usual level with mixed armies.
func ParseSeats(kinds *game.Kinds, players int, usual bot.Level, levels, armies []string) ([]Seat, error) {
	if n := len(levels); n != 0 && n != players {
		return nil, fmt.Errorf("--levels needs one for each of the %d players, not %d", players, n)
	}
	if n := len(armies); n != 0 && n != players {
		return nil, fmt.Errorf("--armies needs one for each of the %d players, not %d", players, n)
	}
	seats := make([]Seat, players)
	for i := range seats {
		seats[i].Level = usual
	}
	var err error
	for i, name := range levels {
		if seats[i].Level, err = bot.ParseLevel(name); err != nil {
			return nil, fmt.Errorf("--levels: %w", err)
		}
	}
	for i, name := range armies {
		if seats[i].Only, err = parseArmy(kinds, name); err != nil {
			return nil, fmt.Errorf("--armies: %w", err)
		}
	}
	return seats, nil
}

// parseArmy returns nil for a mixed army.
func parseArmy(kinds *game.Kinds, name string) (*game.Kind, error) {
	word, known := strings.ToLower(strings.TrimSpace(name)), []string{"mixed"}
	if word == known[0] {
		return nil, nil
	}
	for _, kind := range kinds.Army() {
		if strings.EqualFold(word, kinds.Stats(kind).Name) {
			return &kind, nil
		}
		known = append(known, strings.ToLower(kinds.Stats(kind).Name))
	}
	return nil, fmt.Errorf("unknown army %q: choose from %s", name, strings.Join(known, ", "))
}
