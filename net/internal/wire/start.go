package wire

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/headstart/game"
)

// Start seats a client in a match. Datagrams flow once the client has answered
// it with its first [Input].
type Start struct {
	Match  MatchID `msgpack:"match"`
	Player int64   `msgpack:"player"`
	// Token takes the seat back, should the connection be lost. Applied is how many
	// orders this match has had from the seat over earlier connections.
	Token   Token `msgpack:"token"`
	Applied int64 `msgpack:"applied"`
	// Watching says that the client is a spectator, who only looks from Player's side.
	Watching bool `msgpack:"watching"`

	TickRate  int64   `msgpack:"tick_rate"`
	Teams     []int64 `msgpack:"teams"` // from player 1 on
	Fog       bool    `msgpack:"fog"`
	Peaceful  bool    `msgpack:"peaceful"`
	SupplyCap int64   `msgpack:"supply_cap"`
	Kinds     string  `msgpack:"kinds"` // the table of units, as the text of a file

	Width  int64   `msgpack:"width"`
	Height int64   `msgpack:"height"`
	Walls  []byte  `msgpack:"walls"` // a bit a tile, row by row, up to the last wall
	Starts []Place `msgpack:"starts"`
	Wells  []Place `msgpack:"wells"`

	// Units is the first unit block, of any size: the whole world as the player
	// may see it at Tick. So the first frame is whole, and there is always a baseline.
	Tick  game.Tick `msgpack:"tick"`
	Units []byte    `msgpack:"units"`
}

// Place is a [game.Vec]: x, then y.
type Place [2]int64

// NewStart describes a match to one of its players.
func NewStart(match MatchID, player game.Player, world *game.World, units []byte) *Start {
	rules := &world.Rules
	width, height := rules.Terrain.Size()
	s := &Start{
		Match: match, Player: int64(player),
		TickRate: int64(rules.TickRate), Fog: rules.Fog, Peaceful: rules.Peaceful, SupplyCap: int64(rules.SupplyCap),
		Width: int64(width), Height: int64(height), Starts: places(rules.Starts), Wells: places(rules.Wells),
		Kinds: rules.Kinds.Text(), Tick: world.Tick, Units: units,
	}
	for _, team := range rules.Teams[1:] {
		s.Teams = append(s.Teams, int64(team))
	}
	for i := range width * height {
		if rules.Terrain.Wall(i%width, i/width) {
			s.Walls = append(s.Walls, make([]byte, i/8+1-len(s.Walls))...)
			s.Walls[i/8] |= 1 << (i % 8)
		}
	}
	return s
}

// Rules returns the rules that s describes.
func (s *Start) Rules() (game.Rules, error) {
	terrain, err := game.NewTerrain(int(s.Width), int(s.Height), func(x, y int) bool {
		i := y*int(s.Width) + x
		return i/8 < len(s.Walls) && s.Walls[i/8]>>(i%8)&1 == 1
	})
	kinds, kindsErr := game.ParseKinds("the host's units", []byte(s.Kinds))
	rules := game.Rules{
		Terrain: terrain, Kinds: kinds, TickRate: game.TickRate(s.TickRate), Fog: s.Fog, Peaceful: s.Peaceful,
		Starts: vecs(s.Starts), Wells: vecs(s.Wells), SupplyCap: game.Supply(s.SupplyCap),
	}
	for i, team := range s.Teams {
		rules.Teams[i+1] = game.Team(team)
	}
	return rules, cmp.Or(err, kindsErr)
}

func places(vecs []game.Vec) (places []Place) {
	for _, v := range vecs {
		places = append(places, Place{int64(v.X), int64(v.Y)})
	}
	return places
}

func vecs(places []Place) (vecs []game.Vec) {
	for _, p := range places {
		vecs = append(vecs, game.Vec{X: game.Fixed(p[0]), Y: game.Fixed(p[1])})
	}
	return vecs
}

func (s *Start) check() error {
	if s.TickRate != 30 && s.TickRate != 60 {
		return fmt.Errorf("tick rate is %d, not 30 or 60", s.TickRate)
	}
	const players = int64(game.MaxPlayers)
	faults := []error{
		within("player", s.Player, 1, players),
		within("token's length", int64(len(s.Token)), 0, maxTokenBytes),
		within("number of orders", s.Applied, 0, maxSeq),
		within("supply cap", s.SupplyCap, 0, int64(game.MaxSupplyCap)),
		within("length of the table of units", int64(len(s.Kinds)), 0, game.MaxKindsFile),
		within("width", s.Width, 1, game.MaxMapSide),
		within("height", s.Height, 1, game.MaxMapSide),
		within("number of teams", int64(len(s.Teams)), 0, players),
		within("number of starts", int64(len(s.Starts)), 0, players),
		within("number of wells", int64(len(s.Wells)), 0, game.MaxWells),
		within("tick", s.Tick, 0, maxTick),
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	for _, team := range s.Teams {
		faults = append(faults, within("team", team, 0, players))
	}
	for _, p := range slices.Concat(s.Starts, s.Wells) {
		faults = append(faults, within("x", p[0], 0, s.Width*int64(game.Tile)), within("y", p[1], 0, s.Height*int64(game.Tile)))
	}
	return errors.Join(faults...)
}
