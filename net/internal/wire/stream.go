package wire

import (
	"errors"
	"fmt"

	"example.com/headstart/game"
)

// Messages on the reliable stream are maps with named fields, so that a build of
// any age can read a Hello far enough to say that the protocols differ.
//
// Numbers in all messages are 64 bits wide and are narrowed only after their
// range is checked, because msgpack would cut them down silently.

// MatchID tells one match on a connection from the next, whose datagrams may cross.
type MatchID int64

// Hello is a client's first message.
type Hello struct {
	Protocol int64 `msgpack:"protocol"`
}

func (h *Hello) reset()       { *h = Hello{} }
func (h *Hello) check() error { return nil }

// Start seats a client in a match. Datagrams flow once the client has answered
// it with its first [Input].
type Start struct {
	Match    MatchID `msgpack:"match"`
	Player   int64   `msgpack:"player"`
	TickRate int64   `msgpack:"tick_rate"`
	Width    int64   `msgpack:"width"`
	Height   int64   `msgpack:"height"`

	// Units is the first unit block, of any size: the whole world as the player
	// may see it at Tick. So the first frame is whole, and there is always a baseline.
	Tick  game.Tick `msgpack:"tick"`
	Units []byte    `msgpack:"units"`
}

// NewStart describes a match to one of its players.
func NewStart(match MatchID, player game.Player, world *game.World, units []byte) *Start {
	width, height := world.Rules.Terrain.Size()
	return &Start{
		Match: match, Player: int64(player), TickRate: int64(world.Rules.TickRate),
		Width: int64(width), Height: int64(height), Tick: world.Tick, Units: units,
	}
}

// Rules returns the rules that s describes.
func (s *Start) Rules() (game.Rules, error) {
	terrain, err := game.NewTerrain(int(s.Width), int(s.Height), nil)
	return game.Rules{Terrain: terrain, TickRate: game.TickRate(s.TickRate)}, err
}

func (s *Start) reset() { *s = Start{} }

func (s *Start) check() error {
	return errors.Join(
		within("player", s.Player, 1, int64(game.MaxPlayers)),
		within("tick rate", s.TickRate, 30, 60),
		within("width", s.Width, 1, game.MaxMapSide),
		within("height", s.Height, 1, game.MaxMapSide),
		within("tick", s.Tick, 0, maxTick),
	)
}

// maxTick is four years at 60 ticks a second. It keeps all arithmetic on ticks,
// durations included, clear of overflow.
const maxTick game.Tick = 1 << 33

func within[N ~int64](name string, n, least, most N) error {
	if n < least || n > most {
		return fmt.Errorf("%s is %d, outside %d to %d", name, n, least, most)
	}
	return nil
}
