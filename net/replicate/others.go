package replicate

import (
	"slices"

	"example.com/headstart/predict"
)

// These are what a client does with the tracked entities and events that it has decoded.

// Others makes each tracked list of a view hold the entities that are not the client's own,
// as it takes them to be at a tick. The host works out the same, and so knows just how wrong that is.
func (d *Decoder[V, O]) Others(view *V, tick predict.Tick) {
	for _, list := range d.tracked {
		list.others(view, tick)
	}
}

// WithOthers calls step while a view, which holds exact parts, also has the others as of a tick.
// Afterward it again holds only what the client would be sent exactly.
func (d *Decoder[V, O]) WithOthers(view *V, tick predict.Tick, owner Owner, step func()) {
	for _, list := range d.tracked {
		list.lend(view, tick)
	}
	d.forecast.schema.ClearEvents(view)
	step()
	for _, list := range d.tracked {
		list.reclaim(view, owner)
	}
}

// Origins appends one for each entity that [Decoder.Others] gives a list. An exact list has none.
func (d *Decoder[V, O]) Origins(list int, origins []Origin) []Origin {
	if i, ok := d.forecast.schema.trackers[list]; ok {
		return d.tracked[i].origins(origins, false)
	}
	return origins
}

// Departures appends one for each entity that the last [Decoder.Decode] took from a list.
func (d *Decoder[V, O]) Departures(list int, origins []Origin) []Origin {
	if i, ok := d.forecast.schema.trackers[list]; ok {
		return d.tracked[i].origins(origins, true)
	}
	return origins
}

// Release makes a view's lists of events those that have happened by a tick, and that no earlier call has given.
func (d *Decoder[V, O]) Release(view *V, tick predict.Tick) {
	for _, kind := range d.events {
		kind.release(view, tick)
	}
}

func (s *samples[V, E]) extrapolate(list []E, tick predict.Tick) []E {
	list = slices.Grow(list[:0], len(s.known))[:len(s.known)]
	for i := range list {
		s.at(&list[i], &s.known[i], tick)
	}
	return list
}

func (s *samples[V, E]) others(view *V, tick predict.Tick) {
	*s.Of(view) = s.extrapolate(*s.Of(view), tick)
}

func (s *samples[V, E]) lend(view *V, tick predict.Tick) {
	s.lent, s.kept = s.extrapolate(s.lent, tick), *s.Of(view)
	if s.owner == nil {
		*s.Of(view) = s.lent
		return
	}
	own, merged := s.kept, s.merged[:0]
	for i := range s.lent {
		id := s.id(&s.lent[i])
		for ; len(own) > 0 && s.id(&own[0]) < id; own = own[1:] {
			merged = append(merged, own[0])
		}
		if len(own) == 0 || s.id(&own[0]) != id { // one that has just changed hands may be in both
			merged = append(merged, s.lent[i])
		}
	}
	merged = append(merged, own...)
	*s.Of(view) = merged
}

func (s *samples[V, E]) reclaim(view *V, owner Owner) {
	if s.owner != nil {
		s.merged = *s.Of(view)
		s.kept = appendOwned(s.kept[:0], s.merged, s.owner, owner)
	}
	*s.Of(view) = s.kept
}

func (s *samples[V, E]) origins(origins []Origin, departed bool) []Origin {
	list := s.known
	if departed {
		list = s.departed
	}
	for i := range list {
		sample := &list[i]
		origins = append(origins, Origin{s.poseFields.pose(address(&sample.Entity), sample.Tick), sample.Since, sample.Cause})
	}
	return origins
}

func (b *eventInbox[V, E]) release(view *V, tick predict.Tick) {
	due, waiting := (*b.Of(view))[:0], b.waiting[:0]
	for _, e := range b.waiting {
		if e.Tick <= tick {
			due = append(due, e.Event)
		} else {
			waiting = append(waiting, e)
		}
	}
	*b.Of(view), b.waiting = due, waiting
}
