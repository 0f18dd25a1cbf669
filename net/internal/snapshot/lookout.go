package snapshot

import (
	"cmp"
	"slices"

	"example.com/headstart/game"
)

// Threshold is how far the truth may leave a key before a new one is sent, by default.
const Threshold = game.Tile / 8

// policy says when a unit gets a new key.
type policy struct {
	threshold game.Fixed
	keyPoints bool
}

const (
	// facingThreshold is how far a unit may turn from its key: about 30 degrees.
	facingThreshold = 22
	// restTicks is how long a nudged unit must be still before its exact spot is sent.
	restTicks = 6
)

// eyes is whose view is being coded.
type eyes struct {
	player game.Player
	all    bool // it sees through the fog
}

// lookout decides what a client must be told of other players' units. It keeps
// a copy of what the client would extrapolate for each, and holds that against the truth.
type lookout struct {
	eyes
	tracks []track // sorted by ID
	spare  []track
	front  front
	policy policy
}

// track is the host's record of one unit, for one client.
type track struct {
	told  Sighting // what the client has, or will have once it arrives
	fresh Sighting // the same, with the stale aspects brought up to date
	stale aspects
	gone  bool
	still int // ticks for which the unit has not moved

	deliveries [aspectCount]delivery
	lost       bool // every copy of some news was lost, so told is not what the client has
	// urgency grows on every survey that leaves news unsent, so that nothing starves.
	urgency int32
}

// survey holds every track against the world. A unit that the client's team
// cannot see is treated as not there, so nothing about it is ever coded.
func (l *lookout) survey(world *game.World) {
	l.front.mark(world, l.player)
	old, tracks := l.tracks, l.spare[:0]
	retire := func(t *track, cause Cause) {
		if t.vanish(world.Tick, cause); t.stale != 0 || t.unacknowledged() != 0 {
			tracks = append(tracks, *t)
		}
	}
	for i := range world.Units {
		u := &world.Units[i]
		if u.Player == l.player {
			continue
		}
		for ; len(old) > 0 && old[0].told.ID < u.ID; old = old[1:] {
			retire(&old[0], Died)
		}
		tracked, seen := len(old) > 0 && old[0].told.ID == u.ID, l.all || world.Sees(l.player, i)
		switch {
		case seen && tracked:
			tracks = append(tracks, old[0])
		case seen:
			tracks = append(tracks, track{told: Sighting{ID: u.ID, Player: u.Player, Kind: u.Kind}, gone: true})
		case tracked && u.Blinked == world.Tick:
			retire(&old[0], Blinked)
		case tracked:
			retire(&old[0], Fog)
		}
		if tracked {
			old = old[1:]
		}
		if seen {
			t := &tracks[len(tracks)-1]
			t.compare(u, world, l.eyes, l.policy)
			t.urge(u, world, &l.front)
		}
	}
	for i := range old {
		retire(&old[i], Died)
	}
	l.tracks, l.spare = tracks, l.tracks
}

func (l *lookout) find(id game.UnitID) *track {
	i, ok := slices.BinarySearchFunc(l.tracks, id, func(t track, id game.UnitID) int { return cmp.Compare(t.told.ID, id) })
	if !ok {
		return nil
	}
	return &l.tracks[i]
}

func (t *track) vanish(tick game.Tick, cause Cause) {
	if !t.gone {
		t.gone, t.stale, t.deliveries = true, presence.alone(), [aspectCount]delivery{}
		t.told.Since, t.told.Cause = tick, cause
		t.fresh = t.told
	}
	t.urgency = min(t.urgency+presenceUrgency, maxUrgency)
}

// compare finds which aspects of u the client has wrong.
func (t *track) compare(u *game.Unit, world *game.World, viewer eyes, p policy) {
	tick, rate := world.Tick, world.Rules.TickRate
	t.still++
	if u.Velocity != (game.Vec{}) {
		t.still = 0
	}
	if t.gone || u.Blinked == tick {
		t.appear(u, tick)
	}

	// A key is taken on the tick that calls for it, even if it must wait for the
	// next snapshot. The client then has that point of the unit's path exactly.
	if believed := t.fresh.At(tick, rate); t.needsKey(u, &believed, p) {
		t.fresh.Key = keyOf(u, tick)
		t.stale |= motion.alone()
	}
	// A target that has just died stays, so that the shot that killed it is drawn.
	if !u.Firing || u.Target != t.fresh.Target || game.Find(world.Units, u.Target) != nil {
		t.fresh.Target = 0
		if u.Firing && (viewer.all || world.SeesUnit(viewer.player, u.Target)) {
			t.fresh.Target = u.Target
		}
	}
	t.fresh.Hull, t.fresh.Shield, t.fresh.Firing, t.fresh.Stunned = u.Hull, u.Shield, u.Firing, u.Act.Doing == game.Stunned
	if t.stale != allAspects {
		t.stale &= motion.alone()
		if t.fresh.Firing != t.told.Firing || t.fresh.Target != t.told.Target || t.fresh.Stunned != t.told.Stunned {
			t.stale |= attack.alone()
		}
		if u.Hull != t.told.Hull || u.Shield != t.told.Shield {
			t.stale |= health.alone()
		}
	}
}

// appear starts the track afresh, for a unit that has come into view or jumped.
func (t *track) appear(u *game.Unit, tick game.Tick) {
	cause := Fog
	switch {
	case tick > 0 && u.Born() == tick:
		cause = Built
	case tick > 0 && u.Blinked == tick:
		cause = Blinked
	}
	t.fresh = Sighting{ID: u.ID, Player: u.Player, Kind: u.Kind, Key: keyOf(u, tick), Since: tick, Cause: cause}
	t.gone, t.stale, t.deliveries = false, allAspects, [aspectCount]delivery{}
}

// needsKey reports whether u has strayed from where the client believes it is,
// or is at a key point: those go whatever the error.
func (t *track) needsKey(u *game.Unit, believed *Key, p policy) bool {
	var zero game.Vec
	turn := int8(u.Facing - believed.Facing)
	if u.Firing {
		turn = 0 // the client turns it toward its target
	}
	switch {
	case !u.Pos.Within(p.threshold, believed.Pos):
		return true
	case !p.keyPoints:
		return false
	case turn > facingThreshold, turn < -facingThreshold:
		return true
	case believed.Velocity != zero: // has it stopped?
		return u.Velocity == zero
	case t.still >= restTicks: // has it settled somewhere else?
		return u.Pos != believed.Pos
	default: // has it set off?
		return u.Striding() && !u.Velocity.Within(u.Cruise()/2, zero)
	}
}
