package bot

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/game"
)

const (
	// fightRange is how far from a squad's centre units count in its odds.
	fightRange = 14 * game.Tile
	// leg is how far the front of a march may get ahead of its rear.
	leg = 13 * game.Tile
	// sameOrder is how near two places must be for an order to one to serve for the other.
	sameOrder = 5 * game.Tile
	// A squad that is beaten runs for flightTime, and its goal is left alone for shunTime.
	flightTime = 4 * time.Second
	shunTime   = 15 * time.Second
)

// lead has a squad run, fight or march.
func (b *Bot) lead(s *squad) {
	foe := b.nearestFoe(s)
	if foe != nil && b.outmatched(s) {
		s.fleeing = b.now + b.ticks(flightTime)
		if s.goal != nil {
			s.goal.shunned = b.now + b.ticks(shunTime)
		}
	}
	switch {
	case b.now < s.fleeing:
		b.direct(s, game.Move, b.home.pos)
	case b.strayed(s):
		b.direct(s, game.Move, cmp.Or(s.goal, b.home).pos)
	case foe != nil && b.worthFighting(s, foe):
		b.direct(s, game.AttackMove, foe.Pos)
	case s.goal != nil:
		b.direct(s, game.AttackMove, b.nextLeg(s))
	case s != b.squads[0]:
		b.direct(s, game.AttackMove, b.squads[0].centre)
	}
}

// nearestFoe returns the nearest enemy player's unit that is in sight and close, or nil.
func (b *Bot) nearestFoe(s *squad) (nearest *sighting) {
	least := fightRange
	for _, e := range b.intel.visible {
		if d := gap(e.Pos, s.centre); d < least && e.Player != game.Neutral && b.rules.Terrain.Sees(s.centre, e.Pos) {
			nearest, least = e, d
		}
	}
	return nearest
}

// outmatched reports whether a squad should run. At home there is nowhere to run to.
func (b *Bot) outmatched(s *squad) bool {
	if b.home == nil || b.home.paths.distance(s.centre) < siteRange/2 {
		return false
	}
	ours, theirs := armyNear(b.intel.allies, s.centre, fightRange), armyNear(b.intel.enemies, s.centre, fightRange)
	for _, t := range b.squads {
		if t.centre.Within(fightRange, s.centre) {
			ours += t.power
		}
	}
	for _, at := range b.sites {
		switch {
		case at.isWell() || at.cleared || !at.pos.Within(game.SightRange, s.centre):
		case b.hostile(at.start):
			theirs += corePower
		default:
			ours += corePower
		}
	}
	return ours < theirs.times(b.skill.nerve)
}

// worthFighting keeps an army from being led astray by a scout, by a chase, or under a Core's gun.
func (b *Bot) worthFighting(s *squad, foe *sighting) bool {
	if base := b.enemyBase(foe.Pos, siteRange); base != nil {
		return base == s.goal
	}
	atGoal := s.goal != nil && foe.Pos.Within(2*game.WellRadius, s.goal.pos)
	fled := foe.Velocity != game.Vec{} && gap(foe.Pos.Add(foe.Velocity), s.centre) > gap(foe.Pos, s.centre)+game.Tile
	return atGoal || !s.scout && !fled && armyNear(b.intel.enemies, foe.Pos, game.SightRange) > s.power/5
}

// strayed reports whether a chase has taken any of a squad to a Core that it does not mean to attack.
func (b *Bot) strayed(s *squad) bool {
	return b.home != nil && slices.ContainsFunc(s.units, func(u *game.Unit) bool {
		base := b.enemyBase(u.Pos, game.SightRange)
		return base != nil && base != s.goal
	})
}

// enemyBase returns the site of a hostile Core that is within reach of a place and sees it, or nil.
func (b *Bot) enemyBase(place game.Vec, reach game.Fixed) *site {
	for _, at := range b.sites {
		if !at.isWell() && !at.cleared && b.hostile(at.start) && place.Within(reach, at.pos) && b.rules.Terrain.Sees(place, at.pos) {
			return at
		}
	}
	return nil
}

// nextLeg returns where to send a squad so that its quick units wait for its slow ones.
func (b *Bot) nextLeg(s *squad) game.Vec {
	paths := s.goal.paths
	if s.goal == b.home && b.home.threat == 0 {
		return b.rally
	}
	if !b.skill.marches || len(s.units) < 3 {
		return s.goal.pos
	}
	file := slices.SortedStableFunc(slices.Values(s.units), func(u, v *game.Unit) int {
		return cmp.Compare(paths.distance(u.Pos), paths.distance(v.Pos))
	})
	return paths.ahead(file[len(file)*2/3].Pos, leg) // a few stragglers hold nobody up
}

// direct gives a squad an order, unless it has much the same one. Then only those
// members that are not carrying it out are reminded, and not before it can have arrived.
func (b *Bot) direct(s *squad, verb game.Verb, to game.Vec) {
	slack := sameOrder
	if s.goal != nil && to == s.goal.pos {
		slack = game.Tile // near a well is not on it
	}
	same := verb == s.last.Verb && to.Within(slack, s.last.To)
	if same && b.since(s.ordered) < patience {
		return
	}
	spread := game.WellRadius - game.Tile + game.Fixed(len(s.units))*game.Tile/6
	units := s.those(func(u *game.Unit) bool {
		switch {
		case b.errands.holds(u):
			return false
		case verb == game.AttackMove && u.Firing:
			return false // a new order would only spoil its aim
		case !same:
			return true
		case u.Walking():
			return u.Task != game.Attack && u.Target == 0 && (u.Task != verb || !u.Goal.Within(spread+sameOrder, to)) || verb == game.Move && u.Task != verb
		}
		return u.Target == 0 && !u.Pos.Within(spread, to)
	})
	if order := (game.Order{Verb: verb, To: to}); b.hands.command(units, order) {
		s.last, s.ordered = order, b.now
	}
}
