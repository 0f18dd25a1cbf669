package replicate

import (
	"example.com/headstart/predict"
)

// maxLingering allows for entities that are gone without the client's knowing. That word can wait for
// room, or be lost, while new ones go on arriving: a short list of bullets turns over many times in a round trip.
const maxLingering = 4 * maxUpdates

// samples is the client's end of a tracked list.
type samples[V, E any] struct {
	*Tracked[V, E]
	known, spare       []Sample[E] // sorted by ID
	departed           []Sample[E]
	lent, kept, merged []E // for [Decoder.WithOthers]
	baselines[E]
}

func (t *Tracked[V, E]) newReceiver() trackReceiver[V] {
	return &samples[V, E]{Tracked: t, baselines: t.newBaselines()}
}

// Samples returns the entities of a tracked list as they were sent, sorted by ID. The caller must not
// change them, nor keep them past the next [Decoder.Decode].
func Samples[V, O, E any](d *Decoder[V, O], list *Tracked[V, E]) []Sample[E] {
	schema := d.forecast.schema
	return d.tracked[schema.trackers[schema.Index(list)]].(*samples[V, E]).known
}

func (s *samples[V, E]) read(c *blockCoder, seq Seq, tick predict.Tick) {
	s.departed, c.last = s.departed[:0], neighbour{}
	id := c.nextID(&s.format.odds, 0)
	if id == 0 {
		return
	}
	rest := s.known
	s.known, s.spare = s.spare[:0], s.known
	for n := 0; id != 0 && c.Require(n < maxUpdates || seq == 1 && n < s.Max); id, n = c.nextID(&s.format.odds, 0), n+1 {
		for ; len(rest) > 0 && s.id(&rest[0].Entity) < id; rest = rest[1:] {
			s.known = append(s.known, rest[0])
		}
		s.journal = append(s.journal, update[E]{seq: seq, id: id})
		u, known := s.code(c, tick), len(rest) > 0 && s.id(&rest[0].Entity) == id
		if known {
			s.known, rest = append(s.known, rest[0]), rest[1:]
		} else {
			s.known = append(s.known, Sample[E]{})
		}
		last := len(s.known) - 1
		sample := &s.known[last]
		if u.applyTo(sample, &s.format); u.gone() && known {
			s.departed = append(s.departed, *sample)
		}
		sound := s.format.id.store(address(&sample.Entity), int64(id)) && (known || u.set == s.format.all) && c.Err() == nil
		if u.gone() || !c.Require(sound && (s.Valid == nil || s.Valid(&sample.Entity))) {
			s.known = s.known[:last] // after a fault, frames go on being made from what is known
		}
	}
	s.known = append(s.known, rest...)
	c.Require(len(s.known) <= 2*s.Max+maxLingering && len(s.of) <= 2*s.Max+maxLingering+maxUpdates)
}
