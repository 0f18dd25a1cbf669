package wire

import (
	"errors"
	"time"

	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// MaxDrawn is the farthest from the host's clock that a client can say it draws.
const MaxDrawn = 5 * time.Second

// Drawn is a client's own account of its screen. It goes into the replay, and nothing else reads it.
type Drawn struct {
	Match MatchID `msgpack:"match"`
	// Lead is how far ahead of the host's clock it draws its own entities, and Delay how far behind it draws the others.
	Lead  time.Duration `msgpack:"lead"`
	Delay time.Duration `msgpack:"delay"`
	// Correction is the largest since its last report, if any could be seen.
	Correction *Correction `msgpack:"correction"`
}

// Correction says that a rollback moved an entity, when it was being drawn at Tick.
type Correction struct {
	Entity int64        `msgpack:"entity"`
	Tick   predict.Tick `msgpack:"tick"`
	Hard   bool         `msgpack:"hard"`
	From   predict.Vec  `msgpack:"from"`
	To     predict.Vec  `msgpack:"to"`
}

// ID returns the entity's.
func (c *Correction) ID() replicate.ID { return replicate.ID(c.Entity) }

// Valid reports whether a host takes it.
func (c *Correction) Valid() bool {
	const farthest = 1e9 // the comparisons also refuse what is not a number
	return int64(c.ID()) == c.Entity && 0 <= c.Tick && c.Tick <= maxTick && c.From.Len() < farthest && c.To.Len() < farthest
}

func (d *Drawn) check() error {
	if d == nil {
		return nil
	} else if d.Correction != nil && !d.Correction.Valid() {
		return errors.New("a correction is out of range")
	}
	return errors.Join(within("lead", d.Lead, -MaxDrawn, MaxDrawn), within("delay", d.Delay, -MaxDrawn, MaxDrawn))
}
