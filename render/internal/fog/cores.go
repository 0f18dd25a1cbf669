package fog

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

// certainRange is how near an eye must be to tell that a Core has gone. Own units
// are drawn ahead of the host, so at the edge of sight it may just not be sent yet.
const certainRange = game.SightRange / 2

// Cores returns each enemy Core as it was last seen, whether or not it is in
// sight now. The slice is valid until the next Update.
func (m *Map) Cores() []online.Unit { return m.cores }

func (m *Map) remember(core *online.Unit) {
	for i := range m.cores {
		if m.cores[i].ID == core.ID {
			m.cores[i] = *core
			return
		}
	}
	m.cores = append(m.cores, *core)
}

// forget drops the Cores that are known to be gone.
func (m *Map) forget(v *online.View) {
	m.cores = slices.DeleteFunc(m.cores, func(core online.Unit) bool {
		if v.Find(core.ID) != nil {
			return false
		}
		place := game.At(core.Pos.X, core.Pos.Y)
		return m.lifted || v.Status.Out[core.Player] ||
			slices.ContainsFunc(v.Events, func(e online.Event) bool { return e.Kind == online.Died && e.Unit == core.ID }) ||
			slices.ContainsFunc(m.eyes, func(e eye) bool {
				return e.place.Within(certainRange, place) && m.rules.Terrain.Sees(e.place, place)
			})
	})
}
