package fog

import (
	"maps"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

// certainRange is how near an eye must be to tell that a Core has gone. Own units
// are drawn ahead of the host, so at the edge of sight it may just not be sent yet.
const certainRange = game.SightRange / 2

// Cores returns each enemy Core as it was last seen, whether or not it is in
// sight now.
func (m *Map) Cores() []online.Unit { return slices.Collect(maps.Values(m.cores)) }

// forget drops the Cores that are known to be gone.
func (m *Map) forget(v *online.View) {
	maps.DeleteFunc(m.cores, func(_ game.UnitID, core online.Unit) bool {
		if v.Find(core.ID) != nil {
			return false
		}
		place := game.At(core.Pos.X, core.Pos.Y)
		for _, e := range m.eyes {
			if e.place.Within(certainRange, place) && m.rules.Terrain.Sees(e.place, place) {
				return true
			}
		}
		return m.lifted || v.Status.Out[core.Player] ||
			slices.ContainsFunc(v.Events, func(e online.Event) bool { return e.Kind == online.Died && e.Unit == core.ID })
	})
}
