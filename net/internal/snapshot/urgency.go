package snapshot

import "example.com/headstart/game"

// What each kind of news adds to a track's urgency in a tick, on the scale of a
// position error: one tile is 256.
const (
	repeatUrgency   = 8
	attackUrgency   = 16
	healthUrgency   = 32
	presenceUrgency = 512 // also for news that was lost
	maxUrgency      = 1 << 30
)

// urge adds to the track's urgency for what it has yet to send. It grows twice as
// fast for a unit that is fighting, and twice again near the player's own, so when
// the budget runs out it is the far and the idle that go stale first.
func (t *track) urge(u *game.Unit, world *game.World, f *front) {
	if t.due() == 0 {
		t.urgency = 0
		return
	}
	gain := int32(repeatUrgency)
	if t.lost || t.stale == allAspects {
		gain += presenceUrgency
	} else if t.stale.has(motion) {
		gain += int32(min(u.Pos.Sub(t.told.PosAt(world.Tick, world.Rules.TickRate)).Len(), 4*game.Tile) + Threshold)
	}
	if t.stale.has(health) {
		gain += healthUrgency
	}
	if t.stale.has(attack) {
		gain += attackUrgency
	}
	if u.Target != 0 {
		gain *= 2
	}
	if f.near(u.Pos) {
		gain *= 2
	}
	t.urgency = min(t.urgency+gain, maxUrgency)
}

// frontCell is the side of a cell of a [front].
const frontCell = 16 * game.Tile

// front is a coarse map of where a player's units are: a row of cells is a word, and a cell a bit.
type front [game.MaxMapSide*game.Tile/frontCell + 2]uint64

func (f *front) mark(world *game.World, player game.Player) {
	clear(f[:])
	for i := range world.Units {
		if u := &world.Units[i]; u.Player == player {
			f[u.Pos.Y/frontCell+1] |= 1 << (u.Pos.X / frontCell)
		}
	}
}

// near reports whether the player has a unit in the same cell as a place, or the next.
func (f *front) near(p game.Vec) bool {
	y, cell := p.Y/frontCell, uint64(1)<<(p.X/frontCell)
	return (f[y]|f[y+1]|f[y+2])&(cell<<1|cell|cell>>1) != 0
}
