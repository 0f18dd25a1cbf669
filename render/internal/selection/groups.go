package selection

import (
	"slices"

	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/input"
)

// Groups is the player's control groups. The zero value has none set.
type Groups [input.Groups]Selection

// Store makes the selection a group or, with add, adds it to the group.
func (g *Groups) Store(n int, s *Selection, v *online.View, add bool) {
	g[n].keep(v, func(u *online.Unit) bool { return s.Has(u.ID) || add && g[n].Has(u.ID) })
}

// Recall selects a group or, with add, adds it to the selection. It reports
// whether the group has any unit left: if not, the selection stays as it is.
func (g *Groups) Recall(n int, s *Selection, v *online.View, add bool) bool {
	if g.Empty(n, v) {
		return false
	}
	s.keep(v, func(u *online.Unit) bool { return g[n].Has(u.ID) || add && s.Has(u.ID) })
	return true
}

// Empty reports whether a group has no unit left.
func (g *Groups) Empty(n int, v *online.View) bool {
	g[n].Prune(v)
	return g[n].Len() == 0
}

// Find returns the first group that is just the selection, if one is.
func (g *Groups) Find(s *Selection, v *online.View) (n int, found bool) {
	for n := range g {
		if g[n].Prune(v); s.Len() > 0 && slices.Equal(g[n].ids, s.ids) {
			return n, true
		}
	}
	return 0, false
}
