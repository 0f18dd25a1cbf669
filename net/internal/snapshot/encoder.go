package snapshot

import (
	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Encoder codes what one client is told of the world.
type Encoder struct {
	*replicate.Encoder[view, game.Order]
	view view
}

// NewEncoder returns an encoder for a player's view of world, and the first
// block: the whole of that view, which must be delivered reliably.
func NewEncoder(world *game.World, player game.Player) (*Encoder, []byte) {
	return newEncoder(world, view{player: player})
}

// NewWatchingEncoder is NewEncoder for a spectator, from whom the fog hides nothing.
func NewWatchingEncoder(world *game.World, player game.Player) (*Encoder, []byte) {
	return newEncoder(world, view{player: player, all: true})
}

func newEncoder(world *game.World, v view) (e *Encoder, block []byte) {
	s, err := newSchema(world.Rules, v.player)
	must(err)
	e = &Encoder{view: v}
	e.view.look(world)
	e.view.muster(world)
	e.Encoder, block, err = replicate.NewEncoder(s.Schema, s.forecast, predict.Tick(world.Tick), &e.view)
	must(err)
	return e, block
}

// must ends the match on an error, which can only be the rules' breaking their own schema.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Watch takes the place of Prepare on a tick that gets no snapshot.
func (e *Encoder) Watch(world *game.World) {
	e.view.look(world)
	must(e.Observe(predict.Tick(world.Tick), &e.view))
}

// Prepare works out what the client needs to hear of world.
func (e *Encoder) Prepare(world *game.World) {
	e.view.look(world)
	e.view.muster(world)
	must(e.Encoder.Prepare(predict.Tick(world.Tick), &e.view))
}
