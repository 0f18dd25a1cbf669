// Package fog works out what a player's team sees and has seen, tile by tile.
// It is only for drawing: the host decides what a client is told.
package fog

import (
	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

// Map is the fog over one match. An open tile is visible while its centre is in
// sight, and a wall while a tile beside it is.
type Map struct {
	rules         *game.Rules
	width, height int

	watchers []int16 // by tile: how many eyes see it
	explored []bool
	eyes     map[game.UnitID]*eye
	cores    map[game.UnitID]online.Unit
	lifted   bool
	version  int
}

// New returns the fog of a match in which nothing has been seen yet.
func New(rules *game.Rules) *Map {
	m := &Map{rules: rules, lifted: !rules.Fog, eyes: map[game.UnitID]*eye{}, cores: map[game.UnitID]online.Unit{}}
	m.width, m.height = rules.Terrain.Size()
	if rules.Fog {
		m.watchers, m.explored = make([]int16, m.width*m.height), make([]bool, m.width*m.height)
	}
	return m
}

// Surveyed returns the fog of a match whose ground is all explored. It is for a view that starts in mid-match with no [Survey].
func Surveyed(rules *game.Rules) *Map {
	m := New(rules)
	for i := range m.explored {
		m.explored[i] = true
	}
	return m
}

// Update follows the units of the player's team. It is exact for those that
// stand still, and at most half a tile behind those that move.
func (m *Map) Update(v *online.View) {
	if lifted := !m.rules.Fog || v.Watching || v.Status.Result.Over(); lifted != m.lifted {
		m.lifted = lifted
		m.version++
	}
	m.forget(v)
	if m.lifted {
		return
	}
	for i := range v.Units {
		u := &v.Units[i]
		if m.rules.Hostile(u.Player, v.Player) {
			if u.Kind == game.Core {
				m.cores[u.ID] = *u
			}
			continue
		}
		e, place := m.eyes[u.ID], game.At(u.Pos.X, u.Pos.Y)
		fresh := e == nil
		if fresh {
			e = &eye{}
			m.eyes[u.ID] = e
		}
		if fresh || e.stale(place) {
			before := *e
			e.look(m.rules.Terrain, place)
			m.watch(e, +1) // first, so that what both see never goes dark
			m.watch(&before, -1)
		}
		e.last = place
	}
	for id, e := range m.eyes {
		if v.Find(id) == nil {
			m.watch(e, -1)
			delete(m.eyes, id)
		}
	}
}

// watch adds an eye to the watchers of each tile that it sees, or takes it away.
func (m *Map) watch(e *eye, change int16) {
	for x, y := range e.tiles {
		i := y*m.width + x
		if m.watchers[i] == 0 || m.watchers[i]+change == 0 {
			m.version++
		}
		m.watchers[i], m.explored[i] = m.watchers[i]+change, true
	}
}

// Visible reports whether the team sees a tile now. No tile off the map is visible.
func (m *Map) Visible(x, y int) bool {
	return m.contains(x, y) && (m.lifted || m.watchers[y*m.width+x] > 0)
}

// Explored reports whether the team has ever seen a tile.
func (m *Map) Explored(x, y int) bool {
	return m.contains(x, y) && (m.lifted || m.explored[y*m.width+x])
}

// Version changes whenever the answer of Visible or Explored does for any tile.
func (m *Map) Version() int { return m.version }

func (m *Map) contains(x, y int) bool { return x >= 0 && y >= 0 && x < m.width && y < m.height }
