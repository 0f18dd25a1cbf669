package fog

import (
	"math"
	"slices"

	"example.com/headstart/game"
)

const never game.Tick = math.MaxInt64

// Survey is when each team of a replay first saw each tile. With it a [Map] can
// start at any moment, and need not have followed the match there.
type Survey struct {
	rules *game.Rules
	teams map[game.Team]charted
}

// charted is one team's part of a survey, by tile.
type charted struct {
	seen    []game.Tick
	visited []bool // a team looks from each tile only once, which bounds the work by the size of the map
}

// NewSurvey returns one in which nothing has been seen.
func NewSurvey(rules *game.Rules) *Survey {
	return &Survey{rules: rules, teams: map[game.Team]charted{}}
}

// Add takes in the units of a tick, which is later than the last. It returns how many had to look round.
func (s *Survey) Add(tick game.Tick, units []game.Unit) (looks int) {
	width, height := s.rules.Terrain.Size()
	for i := range units {
		u := &units[i]
		column, row := int(u.Pos.X/game.Tile), int(u.Pos.Y/game.Tile)
		if !s.rules.Fog || u.Player == game.Neutral || column < 0 || row < 0 || column >= width || row >= height {
			continue
		}
		c, known := s.teams[s.rules.Team(u.Player)]
		if !known {
			c = charted{slices.Repeat([]game.Tick{never}, width*height), make([]bool, width*height)}
			s.teams[s.rules.Team(u.Player)] = c
		}
		if c.visited[row*width+column] {
			continue
		}
		c.visited[row*width+column] = true
		looks++
		var e eye
		e.look(s.rules.Terrain, u.Pos)
		for x, y := range e.tiles {
			c.seen[y*width+x] = min(c.seen[y*width+x], tick)
		}
	}
	return looks
}

// Chart returns the ground that has been explored, as a bit for each tile.
func (m *Map) Chart() []byte {
	chart := make([]byte, (len(m.explored)+7)/8)
	for i, explored := range m.explored {
		if explored {
			chart[i/8] |= 1 << (i % 8)
		}
	}
	return chart
}

// Charted returns a survey in which a player's team has always known the ground of a [Map.Chart].
func Charted(rules *game.Rules, p game.Player, chart []byte) *Survey {
	width, height := rules.Terrain.Size()
	seen := slices.Repeat([]game.Tick{never}, width*height)
	for i := range min(len(seen), 8*len(chart)) {
		if chart[i/8]&(1<<(i%8)) != 0 {
			seen[i] = 0
		}
	}
	return &Survey{rules: rules, teams: map[game.Team]charted{rules.Team(p): {seen: seen}}}
}

// Recall makes the explored ground what a player's team had seen by a tick, and what it sees now.
func (m *Map) Recall(s *Survey, p game.Player, tick game.Tick) {
	seen := s.teams[m.rules.Team(p)].seen
	for i, was := range m.explored {
		if m.explored[i] = m.watchers[i] > 0 || seen != nil && seen[i] <= tick; m.explored[i] != was {
			m.version++
		}
	}
}
