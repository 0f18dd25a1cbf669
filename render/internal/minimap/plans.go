package minimap

import (
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
)

// route draws where the selection is going, so that an order given on the minimap shows there.
func (s *Scene) route(b *paint.Batch) {
	u := s.straggler()
	if u == nil {
		return
	}
	from, to, colour := s.ToScreen(u.Pos), s.ToScreen(u.Destination), palette.Own(s.View.Predicting)
	for i := 0; ; i++ {
		b.Line(from, to, s.hair(), colour.Fade(0.6), colour.Fade(0.6))
		b.Sprite(&b.Atlas.Disc, to, 2*s.Scale, 0, colour)
		if i == u.Waypoints.Len() {
			return
		}
		from, to = to, s.at(u.Waypoints.At(i).Place)
	}
}

// straggler returns the selected walker with the farthest to go, or nil. At this
// size, its line stands for the whole group's.
func (s *Scene) straggler() (last *online.Unit) {
	most := 0.0
	for i := range s.View.Units {
		u := &s.View.Units[i]
		if left := u.Destination.Sub(u.Pos).Len(); u.Walking && left > most && s.Selection.Has(u.ID) {
			last, most = u, left
		}
	}
	return last
}
