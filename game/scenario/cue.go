package scenario

import (
	"time"

	"example.com/headstart/game"
)

const (
	minPeriod = 100 * time.Millisecond
	maxTime   = 1_000_000 * time.Second
	maxLag    = time.Second // as far back as a host remembers

	never time.Duration = -1 // earlier than any time in a match
)

var orderKeys = []string{"time", "every", "group", "do", "to", "target", "queue", "lag"}

// verbNames is indexed by verb.
var verbNames = []string{
	game.Stop: "stop", game.Move: "move", game.AttackMove: "attack-move", game.Hold: "hold", game.Attack: "attack",
	game.Cast: "cast", game.Recall: "recall",
}

// cue is an order that waits for its time.
type cue struct {
	first  time.Duration // into the match
	period time.Duration // zero if it is given once
	group  *group
	verb   game.Verb
	to     game.Vec
	target *group // if not nil, stands in for to
	queued bool
	lag    time.Duration // the age of the view that a cast is aimed by
}

func readCue(t *table, groups *roster, terrain *game.Terrain) (cue, error) {
	c := cue{
		first: t.duration("time", 0, maxTime),
		group: groups.named(t, "group"),
		verb:  game.Verb(t.choice("do", verbNames)),
	}
	if t.has("every") {
		c.period = t.duration("every", minPeriod, maxTime)
	}
	if c.group != nil && c.group.player == game.Neutral {
		t.fail("group", "is neutral, and takes no orders")
	}
	if t.has("queue") {
		c.queued = t.flag("queue")
	}
	if t.has("lag") {
		c.lag = t.duration("lag", 0, maxLag)
	}
	if t.err != nil {
		return c, t.err
	}
	casts := c.verb == game.Cast
	switch {
	case casts && !c.group.kind.Casts():
		t.fail("do", "a "+c.group.kind.String()+" has nothing to cast")
	case casts && c.queued:
		t.fail("queue", "only a walk can be queued")
	case t.has("lag") && (!casts || c.group.player == 1):
		t.fail("lag", "is for a cast by players 2 to 4, whom the host plays; remove this key")
	case casts && c.group.kind.Ability().Range == 0 && !t.has("to") && !t.has("target"):
		// It needs no aim.
	case c.verb == game.Stop || c.verb == game.Hold || c.verb == game.Recall:
		for _, key := range []string{"to", "target", "queue"} {
			if t.has(key) {
				t.fail(key, `"`+verbNames[c.verb]+`" goes nowhere; remove this key`)
			}
		}
	case t.has("to") && t.has("target"):
		t.fail("target", "an order takes to or target, not both")
	case c.verb == game.Attack && !t.has("target"):
		t.fail("do", `"attack" needs target = "GROUP"; to fight on the way to a place, use "attack-move"`)
	case t.has("to"):
		c.to = t.place("to", terrain)
	case t.has("target"):
		c.target = groups.named(t, "target")
		if c.verb == game.Attack && t.err == nil && c.target.player == c.group.player {
			t.fail("target", "is the same player's, and cannot be attacked")
		}
	default:
		t.fail("to", `is missing; "`+verbNames[c.verb]+`" needs to = [x, y] or target = "GROUP"`)
	}
	return c, t.err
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
	order, ok = game.Order{Player: c.group.player, Verb: c.verb, Units: c.group.units, To: c.to, Queued: c.queued}, true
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
