package wire

import (
	"errors"

	"example.com/headstart/predict"
)

// AtOnce is the tick of an order that is not predicted, and so has no reason to wait.
const AtOnce predict.Tick = 0

// Order is one of the game's orders, or a change of held input, and the tick that it is
// meant for. It names no player: the host knows whose connection it came by.
type Order struct {
	Tick  predict.Tick
	Held  bool
	Data  []byte // by the game's codec for one or the other
	Claim *Claim // for an order that is to be lag-compensated, or nil
}

// orderOverhead is the most that an order takes besides its data and its claim.
const orderOverhead = 7

// MaxSize returns a bound on the bytes that o adds to an [Input].
func (o *Order) MaxSize() int {
	if o.Claim != nil {
		return orderOverhead + claimBytes + len(o.Data)
	}
	return orderOverhead + len(o.Data)
}

func (o *Order) pack(to []byte) []byte {
	to = appendUint(to, o.Tick)
	to = appendUint(to, withFlag(withFlag(int64(len(o.Data)), o.Held), o.Claim != nil))
	to = append(to, o.Data...)
	if o.Claim != nil {
		to = o.Claim.pack(to)
	}
	return to
}

func unpackOrder(from *unpacker) Order {
	tick := predict.Tick(from.uint())
	head, claims := splitFlag(from.uint())
	size, held := splitFlag(head)
	o := Order{Tick: tick, Held: held, Data: from.bytes(size)}
	if claims {
		o.Claim = unpackClaim(from)
	}
	return o
}

func (o *Order) check() error {
	return errors.Join(o.Claim.check(), within("order's tick", o.Tick, 0, maxTick))
}
