package instrument

import (
	"maps"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
)

const (
	// TrailTime is how far back a trail reaches.
	TrailTime = 1200 * time.Millisecond
	// mostTrails keeps trails from burying the game.
	mostTrails = 24
	// markEvery is the least time between marks: every frame, up to 60 a second or so.
	markEvery = 15 * time.Millisecond
)

// Mark is the three places of a unit at one moment.
type Mark struct {
	At                time.Time
	Host, Data, Drawn predict.Vec
	Tier              predict.Tier
}

// Trails is where some units have lately been. The zero value is empty.
type Trails struct {
	marks  map[game.UnitID][]Mark
	marked time.Time
}

// Of returns a unit's trail, oldest first.
func (t *Trails) Of(id game.UnitID) []Mark { return t.marks[id] }

// Update extends the trails. When there are too many units for each to have one,
// those that the player has picked out go first, then those that have one already.
func (t *Trails) Update(v *online.View, picked, shown func(*online.Unit) bool, now time.Time) {
	if now.Sub(t.marked) < markEvery {
		return
	}
	if t.marked = now; t.marks == nil {
		t.marks = map[game.UnitID][]Mark{}
	}
	room := mostTrails
	trailed := func(u *online.Unit) bool { return t.marks[u.ID] != nil }
	for _, wanted := range [...]func(*online.Unit) bool{picked, trailed, shown} {
		for i := range v.Units {
			u := &v.Units[i]
			if room == 0 || !wanted(u) || !shown(u) {
				continue
			}
			if trail := t.marks[u.ID]; len(trail) == 0 || trail[len(trail)-1].At != now {
				trail = slices.DeleteFunc(trail, func(m Mark) bool { return now.Sub(m.At) > TrailTime })
				t.marks[u.ID], room = append(trail, Mark{now, u.Host, u.Data, u.Pos, u.Tier}), room-1
			}
		}
	}
	maps.DeleteFunc(t.marks, func(_ game.UnitID, trail []Mark) bool { return trail[len(trail)-1].At != now })
}
