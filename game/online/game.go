package online

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/headstart"
	"example.com/headstart/game"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/sim"
)

// The game, as the netcode takes it. It has no held input.
type (
	simGame = sim.Game[state, sim.None, game.Order]
	simStep = sim.Step[sim.None, game.Order]
)

// Name is what the netcode knows this game by.
const Name = "Headstart"

// Game returns what a host and a client have in common before any match.
func Game() *sim.Game[state, sim.None, game.Order] {
	return &simGame{
		Name: Name, Version: headstart.Version(), TickRate: int(game.DefaultTickRate),
		Valid: func(o *game.Order) bool { return o.Verb.Valid() },
		Share: share,
		Join: func(info []byte, viewer sim.Viewer) (*simGame, error) {
			m, err := join(info, viewer)
			if err != nil {
				return nil, err
			}
			return m.game, nil
		},
	}
}

// matchInfo is a match's [game.Rules], as clients are told them. Replays keep it too, so its JSON may only be added to.
type matchInfo struct {
	Title     string                         `json:"title"` // of its map or its scenario
	TickRate  int                            `json:"tick_rate"`
	Teams     [game.MaxPlayers + 1]game.Team `json:"teams"`
	Fog       bool                           `json:"fog"`
	Peaceful  bool                           `json:"peaceful"`
	SupplyCap game.Supply                    `json:"supply_cap"`
	Target    game.Score                     `json:"target"` // zero in the replays of versions whose target was always the default
	Kinds     string                         `json:"units"`  // the table, as the text of a file

	ground
}

// share describes a new match for its clients.
func share(s *state) ([]byte, *simGame, error) {
	rules := &s.world.Rules
	info := matchInfo{
		Title: s.title, TickRate: int(rules.TickRate), Teams: rules.Teams, Fog: rules.Fog, Peaceful: rules.Peaceful, SupplyCap: rules.SupplyCap,
		Target: rules.Target, Kinds: rules.Kinds.Text(),
		ground: newGround(&game.Map{Terrain: rules.Terrain, Starts: rules.Starts, Wells: rules.Wells}, 1),
	}
	data, err := json.Marshal(&info)
	return data, newSchema(rules, 0).game, err
}

// join makes a client's schema from what a host has told it.
func join(data []byte, viewer sim.Viewer) (*schema, error) {
	rules, _, err := parseInfo(data)
	if err != nil {
		return nil, err
	} else if viewer.Player > sim.Player(game.MaxPlayers) {
		return nil, errOutOfRange
	}
	rules.Fog = rules.Fog && !viewer.Watching
	return newSchema(rules, game.Player(viewer.Player)), nil
}

var errOutOfRange = errors.New("its rules are out of range")

// parseInfo undoes share, for bytes that anyone may have made.
func parseInfo(data []byte) (rules *game.Rules, title string, err error) {
	var info matchInfo
	if len(data) > maxInfoBytes {
		return nil, "", errOutOfRange
	} else if err := json.Unmarshal(data, &info); err != nil {
		return nil, "", fmt.Errorf("its rules: %w", err)
	}
	layout, layoutErr := info.layout()
	kinds, kindsErr := game.ParseKinds("the match's units", []byte(info.Kinds))
	switch err, rate := cmp.Or(layoutErr, kindsErr), game.TickRate(info.TickRate); {
	case err != nil:
		return nil, "", err
	case !rate.Valid() || int(rate) != info.TickRate || info.SupplyCap < 0 || info.SupplyCap > game.MaxSupplyCap ||
		info.Target < 0 || info.Target > game.MaxTarget ||
		slices.Max(info.Teams[:]) > game.Team(game.MaxPlayers) || info.Teams[game.Neutral] != 0:
		return nil, "", errOutOfRange
	}
	return &game.Rules{
		Terrain: layout.Terrain, Kinds: kinds, TickRate: game.TickRate(info.TickRate), Teams: info.Teams, Fog: info.Fog, Peaceful: info.Peaceful,
		Starts: info.Starts, Wells: info.Wells, SupplyCap: info.SupplyCap, Target: info.Target,
	}, lobby.CleanText(info.Title, lobby.MaxChat), nil
}

// maxInfoBytes is more than the largest map and table take.
const maxInfoBytes = 2 << 20
