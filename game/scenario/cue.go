package scenario

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

const (
	minPeriod = 100 * time.Millisecond
	maxTime   = 1_000_000 * time.Second
	maxLag    = time.Second // as far back as a host remembers

	never time.Duration = -1 // earlier than any time in a match
)

var orderKeys = []string{"time", "every", "group", "do", "to", "target", "queue", "lag", "kind"}

// verbNames are the words for verbs, which are listed beside them.
var (
	verbNames = []string{"stop", "move", "attack-move", "hold", "attack", "patrol", "cast", "recall", "build", "rally"}
	verbs     = []game.Verb{
		game.Stop, game.Move, game.AttackMove, game.Hold, game.Attack, game.Patrol, game.Cast, game.Recall, game.Build, game.Rally,
	}
)

// cue is an order that waits for its time.
type cue struct {
	first  time.Duration // into the match
	period time.Duration // zero if it is given once
	player game.Player
	groups []*group // in the order of the file, without repeats
	verb   game.Verb
	to     game.Vec
	target *group // if not nil, stands in for to
	queued bool
	lag    time.Duration // the age of the view that a cast is aimed by
	kind   game.Kind     // to build

	waits bool // in a [Script]: it is due, and not yet given
}

func (s *Scenario) readCue(t *datafile.Table) cue {
	c := cue{first: t.Duration("time", 0, maxTime), groups: s.listed(t, "group")}
	word := t.Choice("do", verbNames)
	c.verb = verbs[word]
	if t.Has("every") {
		c.period = t.Duration("every", minPeriod, maxTime)
	}
	c.queued = t.Optional().Flag("queue")
	c.lag = t.Optional().Duration("lag", 0, maxLag)
	if t.Err() == nil { // or else it may have no group
		c.player = c.groups[0].player
		c.checkGroups(t, verbNames[word], s.kinds)
		c.readObject(t, verbNames[word], s)
	}
	return c
}

func (c *cue) some(test func(*group) bool) bool { return slices.ContainsFunc(c.groups, test) }

// checkGroups records a fault if the order is not one that its groups can be given.
func (c *cue) checkGroups(t *datafile.Table, word string, kinds *game.Kinds) {
	casts := c.verb == game.Cast
	switch {
	case c.some(func(g *group) bool { return g.player == game.Neutral }):
		t.Fail("group", "is neutral, and takes no orders")
	case c.some(func(g *group) bool { return g.player != c.player }):
		t.Fail("group", "names groups of different players; give each player an order of its own")
	case casts && !c.some(func(g *group) bool { return kinds.Casts(g.kind) }):
		t.Fail("do", "a "+kinds.Stats(c.groups[0].kind).Name+" has nothing to cast")
	case !c.verb.ForUnits() && !c.some(func(g *group) bool { return g.kind == game.Core }):
		t.Fail("group", `"`+word+`" is for a group whose kind is "`+datafile.Fold(kinds.Stats(game.Core).Name)+`"`)
	case c.queued && (casts || !c.verb.ForUnits()):
		t.Fail("queue", "only a walk can be queued")
	case t.Has("lag") && (!casts || c.player == 1):
		t.Fail("lag", "is for a cast by players 2 to 4, whom the host plays; remove this key")
	case t.Has("kind") && c.verb != game.Build:
		t.Fail("kind", `is for "build"; remove this key`)
	}
}

// readObject reads where the order leads, or what it builds.
func (c *cue) readObject(t *datafile.Table, word string, s *Scenario) {
	aimed := func(g *group) bool { return s.kinds.Ability(g.kind).Aimed() }
	switch {
	case c.verb == game.Cast && !c.some(aimed) && !t.Has("to") && !t.Has("target"):
		// It needs no aim.
	case c.verb == game.Stop || c.verb == game.Hold || c.verb == game.Recall || c.verb == game.Build:
		for _, key := range []string{"to", "target", "queue"} {
			if t.Has(key) {
				t.Fail(key, `"`+word+`" goes nowhere; remove this key`)
			}
		}
		if c.verb == game.Build {
			c.kind = readKind(t, s.kinds, s.kinds.Army())
		}
	case t.Has("to") && t.Has("target"):
		t.Fail("target", "an order takes to or target, not both")
	case c.verb == game.Attack && !t.Has("target"):
		t.Fail("do", `"attack" needs target = "GROUP"; to fight on the way to a place, use "attack-move"`)
	case t.Has("to"):
		c.to = readPlace(t, "to", s.terrain)
	case t.Has("target"):
		c.target = s.named(t, "target")
		if c.verb == game.Attack && t.Err() == nil && c.target.player == c.player {
			t.Fail("target", "is the same player's, and cannot be attacked")
		}
	default:
		t.Fail("to", `is missing; "`+word+`" needs to = [x, y] or target = "GROUP"`)
	}
}

// latest returns the last time that the cue fell due, up to and including now.
func (c *cue) latest(now time.Duration) time.Duration {
	switch {
	case now < c.first:
		return never
	case c.period == 0:
		return c.first
	default:
		return now - (now-c.first)%c.period
	}
}

// order returns the order to give, unless its target is nowhere to be found.
func (c *cue) order(rate game.TickRate, locate func(game.UnitID) (game.Vec, bool)) (order game.Order, ok bool) {
	order, ok = game.Order{Player: c.player, Verb: c.verb, To: c.to, Queued: c.queued, Kind: c.kind}, true
	if c.verb.ForUnits() {
		order.Units = slices.Clip(c.groups[0].units)
		for _, g := range c.groups[1:] {
			order.Units = append(order.Units, g.units...)
		}
	}
	if c.target != nil {
		order.Target, order.To, ok = c.target.locate(locate)
	}
	if c.verb == game.Cast {
		order.Claim = game.Claim{Hit: order.Target, Behind: game.Lag(c.lag * time.Duration(rate) * time.Duration(game.LagTick) / time.Second)}
	}
	if c.verb != game.Attack {
		order.Target = 0
	}
	return order, ok
}
