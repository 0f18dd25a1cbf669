package bot

import "example.com/headstart/game"

// site is a place worth going to: a well, or a player's start.
type site struct {
	pos   game.Vec
	well  int         // its index in the rules, if it is no start
	start game.Player // whose start it is, or Neutral for a well
	paths *paths
	taste percent // this bot's liking for it, so that no two matches go alike

	seen    game.Tick  // when it was last in sight
	cleared bool       // its Wardens, or its Core, are known to be gone
	shunned game.Tick  // until when, because a squad was driven back on the way
	score   game.Score // of the team whose start it is
	scored  game.Tick  // when that last rose

	// Worked out afresh for each plan.
	threat power // of the enemies there
	sent   power // of the friends there or bound there
}

func (s *site) isWell() bool { return s.start == game.Neutral }

// survey lists the map's sites.
func (b *Bot) survey() {
	add := func(s site) {
		s.paths, s.taste = newPaths(b.rules.Terrain, s.pos), 85+percent(b.rng.IntN(31))
		b.sites = append(b.sites, &s)
		if s.start == b.player {
			b.home = &s
		}
	}
	for i, pos := range b.rules.Wells {
		add(site{pos: pos, well: i})
	}
	for i, pos := range b.rules.Starts {
		add(site{pos: pos, start: game.Player(i + 1)})
	}
}
