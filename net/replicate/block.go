package replicate

import (
	"math"

	"example.com/headstart/net/internal/entropy"
	"example.com/headstart/predict"
)

// A block is one run of the range coder:
//
//	the age of its baseline: the newest block that the host knows the client to have
//	whether the blocks up to some earlier one are to be forgotten, and if so which
//	for each kind of event, those that are unacknowledged
//	a part of the exact state, or none
//	for each tracked list, its updates in order of ID
//
// All but the first is coded with the model that the baseline ended with. So the
// coder goes on learning for a whole match, yet no block needs one that may have been lost.

// maxUpdates is the most of one list in a block, but for the first.
const maxUpdates = 2048

// blockOdds are those of what every block has.
type blockOdds struct {
	forget, part, whole, state entropy.Flag
	size                       entropy.Number // of a state
	rare                       entropy.Number // what few blocks have: which to forget, and where a part lies in its state
}

func planBlock(p *entropy.Plan) blockOdds {
	const header = "header" // and first, so that it is charged with what has no flag
	return blockOdds{p.Flags(header, 1), p.Flags(header, 1), p.Flags(header, 1), p.Flags(stateBytes, 1), p.Numbers(header, 1), p.Numbers(header, 1)}
}

// stateBytes is charged with the bytes of an exact state, which has been coded, and tallied, by itself.
const stateBytes = ""

// blockCoder is a coder, and what it remembers of the update before.
type blockCoder struct {
	entropy.Coder
	last neighbour
}

// neighbour is the context that one update gives the next. Entities
// with close IDs are often close in the world, and do the same things.
type neighbour struct {
	id       ID
	gap      int // the magnitude of that from the ID before
	set      aspects
	velocity [mostInTuple]int64
}

func (c *blockCoder) age(n entropy.Number, age, most predict.Tick) predict.Tick {
	return entropy.UpTo(&c.Coder, n, age, most)
}

func (c *blockCoder) cause(n entropy.Number, cause Cause) Cause {
	return entropy.UpTo(&c.Coder, n, cause, math.MaxUint8)
}

// baseline codes the age of a block's baseline. It comes before there is a model.
func (c *blockCoder) baseline(seq, baseline Seq) Seq {
	return seq - 1 - entropy.UpTo(&c.Coder, 0, seq-1-baseline, seq-1)
}

// nextID codes whether a list has another update and, if so, its ID, which is otherwise 0.
func (c *blockCoder) nextID(odds *trackOdds, id ID) ID {
	if !c.Bool(odds.more.In(entropy.Index(c.last.id == 0)), id != 0) {
		return 0
	}
	gap := entropy.UpTo(&c.Coder, odds.gap.In(c.last.gap), int64(id-c.last.id-1), maxID-1-int64(c.last.id))
	c.last.id, c.last.gap = c.last.id+1+ID(gap), 1+entropy.Magnitude(gap, gapContexts-2)
	return c.last.id
}
