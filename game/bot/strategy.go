package bot

import (
	"time"

	"example.com/headstart/game"
)

const (
	// siteRange is how near a site a unit must be to count as there.
	siteRange = 12 * game.Tile
	// leastFront is the weakest squad, besides the strongest, that has a goal of its own.
	leastFront power = 250
	// reserves is what an enemy is assumed to have at home unseen, or to build in time.
	reserves power = 400
	// margin is the odds that a bot wants before it seeks a fight.
	margin percent = 120
	// overhead is added to every walk when goals are compared, for the work at its end.
	overhead = 25 * game.Tile
	// mercy is how long an enemy may go without a point before the bot comes to end the match.
	mercy = 90 * time.Second
)

// worth is how much a bot wants a squad at a site, before it counts the walk.
type worth int64

const (
	worthWatching  worth = 10
	worthRazing    worth = 90
	worthTaking    worth = 100
	worthKeeping   worth = 130
	worthFinishing worth = 200 // a well that is being taken
	worthEnding    worth = 300 // the Core of an enemy who is beaten
	worthSaving    worth = 600 // a friendly Core
)

// plan gives each squad a goal. The strongest chooses first.
func (b *Bot) plan(status *game.Status) {
	for _, s := range b.sites {
		s.threat, s.sent = b.threatAt(s), armyNear(b.intel.allies, s.pos, siteRange)
	}
	fronts := 0
	for _, s := range b.squads {
		switch {
		case b.since(0) < b.skill.opening:
			s.goal = b.home
		case s.scout:
			s.goal = b.bestSite(s, func(at *site) worth { return b.scoutingWorth(at, status) })
		case fronts == 0 || fronts < b.skill.fronts && s.power >= leastFront:
			s.goal = b.bestSite(s, func(at *site) worth { return b.worth(s, at, status, fronts == 0) })
			if s.goal == nil && fronts == 0 {
				s.goal = b.home
			}
			fronts++
		case b.waitsAtHome(s):
			s.goal = b.home
		default:
			s.goal = nil
		}
		if s.goal != nil {
			s.goal.sent += s.power
		}
	}
}

// waitsAtHome keeps new units from trickling across the map, to be picked off one by one.
func (b *Bot) waitsAtHome(s *squad) bool {
	if !s.centre.Within(siteRange, b.home.pos) {
		return false
	}
	return b.home.threat > 0 || s.power < leastFront && !s.centre.Within(2*siteRange, b.squads[0].centre)
}

// threatOnTheWay returns the strongest army that is thought to stand between a squad and a site.
func (b *Bot) threatOnTheWay(s *squad, at *site) (most power) {
	for p := s.centre; p != at.pos; p = at.paths.ahead(p, siteRange) {
		most = max(most, armyNear(b.intel.enemies, p, siteRange))
	}
	return most
}

func (b *Bot) threatAt(s *site) power {
	threat := armyNear(b.intel.enemies, s.pos, siteRange)
	switch {
	case s.cleared:
	case s.isWell():
		threat += 2 * wardenPower
	case b.hostile(s.start):
		threat = max(threat, b.intel.armyOf(s.start)) + corePower + reserves
	}
	return threat
}

// bestSite returns the site that is worth most for the walk, or nil if none is worth anything.
func (b *Bot) bestSite(s *squad, value func(*site) worth) (best *site) {
	var most worth
	for _, at := range b.sites {
		score := value(at) * worth(at.taste) << 16 / worth(at.paths.distance(s.centre)+overhead)
		if at == s.goal {
			score += score / 3 // or it would turn round at every scrap of news
		}
		if score > most {
			best, most = at, score
		}
	}
	return best
}

// worth returns what a squad could do at a site. Only the strongest stands guard
// for want of better; the others then join it.
func (b *Bot) worth(s *squad, at *site, status *game.Status, strongest bool) worth {
	need := at.threat.times(margin)
	switch {
	case at == s.goal && b.beaten(at) && s.centre.Within(siteRange, at.pos) && b.now >= at.shunned:
		return worthEnding // its losses so far are no reason to let the Core's shield refill
	case at.sent > 2*need+wardenPower:
		return 0 // it is in hand
	case !at.isWell() && !b.hostile(at.start):
		return b.defenceWorth(at)
	case s.power+at.sent < need || b.now < at.shunned || s.power < b.threatOnTheWay(s, at).times(b.skill.nerve):
		return 0
	case !at.isWell():
		return b.razingWorth(at)
	}

	switch well := status.Wells[at.well]; {
	case !b.hostile(well.Taker) && s.centre.Within(siteRange/2, at.pos):
		return worthFinishing
	case b.hostile(well.Owner):
		return b.takingWorth(well, status)
	case at.threat > 0:
		return worthKeeping
	case strongest:
		return worthWatching
	}
	return 0
}

// razingWorth is highest for a player who has stopped playing, whom no truce protects.
func (b *Bot) razingWorth(at *site) worth {
	switch {
	case b.beaten(at):
		return worthEnding
	case at.cleared || b.since(0) < b.skill.truce:
		return 0
	}
	return worthRazing
}

// beaten reports whether a site has the Core of an enemy who has long held no well.
func (b *Bot) beaten(at *site) bool {
	return !at.isWell() && !at.cleared && b.hostile(at.start) && b.since(at.scored) > b.skill.opening+mercy
}

// defenceWorth is zero for a raid that the Core's own gun will see off.
func (b *Bot) defenceWorth(at *site) worth {
	switch {
	case at.cleared || at.threat < corePower/4:
		return 0
	case at != b.home:
		return worthSaving / 2
	}
	return worthSaving
}

// takingWorth rises when the well's owner is ahead of the bot, and falls when
// it is behind some other enemy, so that a free-for-all turns on its leader.
func (b *Bot) takingWorth(well game.Well, status *game.Status) worth {
	if well.Owner == game.Neutral {
		return worthTaking
	}
	score := func(p game.Player) game.Score { return status.Scores[b.rules.Team(p)] }
	var behind game.Score
	for p := game.Player(1); p <= game.MaxPlayers; p++ {
		if b.hostile(p) && !status.Out[p] {
			behind = max(behind, score(p)-score(well.Owner))
		}
	}
	ahead := max(score(well.Owner)-score(b.player), 0)
	return worthTaking + worth(min(ahead/5, 60)-min(behind, 80))
}

// scoutingWorth sends a scout to take what is unguarded, or else to what has gone longest unseen.
func (b *Bot) scoutingWorth(at *site, status *game.Status) worth {
	const stale = 15 * time.Second
	switch unseen := b.since(at.seen); {
	case b.now < at.shunned || at.sent > 0:
		return 0
	case at.isWell() && at.threat == 0 && b.hostile(status.Wells[at.well].Owner):
		return b.takingWorth(status.Wells[at.well], status)
	case unseen > stale && (at.isWell() || b.hostile(at.start) && !at.cleared):
		return min(worth(unseen/time.Second), worthTaking) / 2
	}
	return 0
}
