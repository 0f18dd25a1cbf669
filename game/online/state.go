package online

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
)

// state is a match on the host, or what one client may know of it at one tick: its view. A unit
// that its team cannot see is not in that, so nothing about the unit is ever coded.
type state struct {
	own    []game.Unit
	status game.Status
	others []sighting
	spells []game.Spell

	// The rest is not sent.
	world  *game.World
	match  *hosted // nil in a view
	title  string
	stored stored
	player game.Player
	all    bool       // it sees through the fog
	before []sighting // others, a tick ago
	front  front
}

// viewOf implements [sim.Game.View].
func viewOf(s *state, viewer sim.Viewer, view *state) {
	view.player, view.all = game.Player(viewer.Player), viewer.Watching
	if view.look(s.world); !viewer.SkipExact {
		view.muster(s.world)
	}
}

// look fills in all but the exact parts.
func (v *state) look(world *game.World) {
	v.world, v.others, v.before = world, v.before[:0], v.others
	v.front.mark(world, v.player)
	for i := range world.Units {
		if u := &world.Units[i]; u.Player != v.player && (v.all || world.Sees(v.player, i)) {
			v.others = append(v.others, sighting{})
			v.sight(world.Rules.Kinds, &v.others[len(v.others)-1], u)
		}
	}
	v.spells = v.spells[:0]
	for _, s := range world.Spells() {
		witness := v.player
		if v.all {
			witness = s.Player
		}
		if s, seen := world.Witness(witness, s); seen {
			v.spells = append(v.spells, s)
		}
	}
}

// muster fills in the exact parts.
func (v *state) muster(world *game.World) {
	v.own, v.status = v.own[:0], world.Status(v.player)
	for i := range world.Units {
		if world.Units[i].Player == v.player {
			v.own = append(v.own, world.Units[i])
		}
	}
}

func (v *state) sight(kinds *game.Kinds, s *sighting, u *game.Unit) {
	s.ID, s.Player, s.Kind, s.Hull, s.Shield = u.ID, u.Player, u.Kind, u.Hull, u.Shield
	s.Pos, s.Velocity, s.Facing, s.Walking = u.Pos, u.Velocity, u.Facing, u.Striding()
	s.Firing, s.Stunned, s.blinked, s.fighting = u.Firing, u.Act.Doing == game.Stunned, u.Blinked, u.Target != 0
	if s.steady = u.Act.Doing == game.Dashing || u.Act.Doing == game.Leaping; s.Walking {
		cruise, still := u.Cruise(kinds), game.Vec{}
		s.brisk = !u.Velocity.Within(cruise/2, still)
		s.steady = s.steady || u.Velocity.Within(cruise+2, still) && !u.Velocity.Within(cruise-3, still)
	}
	if u.Firing && v.mayName(u) {
		s.Target = u.Target
	}
}

// mayName reports whether the client may know whom u is firing at. A target that has
// just died is still named if it was before, so that the shot that killed it is drawn.
func (v *state) mayName(u *game.Unit) bool {
	if v.all || v.world.SeesUnit(v.player, u.Target) {
		return true
	}
	i, known := slices.BinarySearchFunc(v.before, u.ID, func(s sighting, id game.UnitID) int { return int(int64(s.ID) - int64(id)) })
	return known && v.before[i].Target == u.Target && game.Find(v.world.Units, u.Target) == nil
}

// cause says why a unit has come into view or left it.
func (v *state) cause(id replicate.ID, entered bool) replicate.Cause {
	switch u, tick := game.Find(v.world.Units, game.UnitID(id)), v.world.Tick; {
	case u == nil:
		return byDeath
	case tick > 0 && entered && u.Born() == tick:
		return byBuild
	case tick > 0 && u.Blinked == tick:
		return byBlink
	}
	return byFog
}

// priority is double for a unit that is fighting, and double again near the player's own, so
// when the budget runs out it is the far and the idle that go stale first.
func (v *state) priority(s *sighting) int {
	priority := 1
	if s.fighting {
		priority *= 2
	}
	if v.front.near(s.Pos) {
		priority *= 2
	}
	return priority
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
