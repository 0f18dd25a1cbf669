package online

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/headstart"
	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
)

// The game, as the netcode takes it. It has no held input.
type (
	simGame = sim.Game[state, sim.None, game.Order]
	simStep = sim.Step[sim.None, game.Order]
)

// Game returns what a host and a client have in common before any match.
func Game() *sim.Game[state, sim.None, game.Order] {
	return &simGame{
		Name: "Headstart", Version: headstart.Version(), TickRate: int(game.DefaultTickRate),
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

// matchInfo is a match's [game.Rules], as clients are told them.
type matchInfo struct {
	TickRate      game.TickRate
	Teams         [game.MaxPlayers + 1]game.Team
	Fog, Peaceful bool
	SupplyCap     game.Supply
	Kinds         string `net:"max=1048576"` // the table of units, as the text of a file

	Width, Height uint16
	Walls         string `net:"max=131072"` // a bit a tile, row by row, up to the last wall
	Starts        [game.MaxPlayers]game.Vec
	Wells         [game.MaxWells]game.Vec
	// How many of those there are.
	StartCount, WellCount uint8
}

// share describes a new match for its clients.
func share(s *state) ([]byte, *simGame, error) {
	rules := &s.world.Rules
	width, height := rules.Terrain.Size()
	info := matchInfo{
		TickRate: rules.TickRate, Teams: rules.Teams, Fog: rules.Fog, Peaceful: rules.Peaceful, SupplyCap: rules.SupplyCap,
		Kinds: rules.Kinds.Text(), Width: uint16(width), Height: uint16(height),
	}
	info.StartCount, info.WellCount = uint8(copy(info.Starts[:], rules.Starts)), uint8(copy(info.Wells[:], rules.Wells))
	var walls []byte
	for i := range width * height {
		if rules.Terrain.Wall(i%width, i/width) {
			walls = append(walls, make([]byte, i/8+1-len(walls))...)
			walls[i/8] |= 1 << (i % 8)
		}
	}
	info.Walls = string(walls)
	codec, err := replicate.NewCodec[matchInfo]()
	if err != nil {
		return nil, nil, err
	}
	data, err := codec.Encode(&info)
	return data, newSchema(rules, 0).game, err
}

// join makes a client's schema from what a host has told it.
func join(data []byte, viewer sim.Viewer) (*schema, error) {
	codec, err := replicate.NewCodec[matchInfo]()
	if err != nil {
		return nil, err
	}
	info, err := codec.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("its rules: %w", err)
	}
	terrain, terrainErr := game.NewTerrain(int(info.Width), int(info.Height), func(x, y int) bool {
		i := y*int(info.Width) + x
		return i/8 < len(info.Walls) && info.Walls[i/8]>>(i%8)&1 == 1
	})
	kinds, kindsErr := game.ParseKinds("the host's units", []byte(info.Kinds))
	switch err := cmp.Or(terrainErr, kindsErr); {
	case err != nil:
		return nil, err
	case !info.TickRate.Valid() || info.SupplyCap < 0 || info.SupplyCap > game.MaxSupplyCap || viewer.Player > sim.Player(game.MaxPlayers) ||
		slices.Max(info.Teams[:]) > game.Team(game.MaxPlayers) || info.Teams[game.Neutral] != 0 ||
		int(info.StartCount) > len(info.Starts) || int(info.WellCount) > len(info.Wells) ||
		!onMap(terrain, info.Starts[:]...) || !onMap(terrain, info.Wells[:]...):
		return nil, errors.New("its rules are out of range")
	}
	return newSchema(&game.Rules{
		Terrain: terrain, Kinds: kinds, TickRate: info.TickRate, Teams: info.Teams, Fog: info.Fog && !viewer.Watching, Peaceful: info.Peaceful,
		Starts: info.Starts[:info.StartCount], Wells: info.Wells[:info.WellCount], SupplyCap: info.SupplyCap,
	}, game.Player(viewer.Player)), nil
}
