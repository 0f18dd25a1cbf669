package replicate

import (
	"math"
	"math/bits"
	"sort"

	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/predict"
)

// samples is the client's end of a tracked list.
type samples[V, E any] struct {
	*Tracked[V, E]
	known, spare       []Sample[E] // sorted by ID
	departed           []Sample[E]
	lent, kept, merged []E // for [Decoder.WithOthers]
	bounds             bounds
	rest               []Sample[E] // of those known before the block that is being read, the ones not yet passed
	reading            bool        // the block has news of this list
}

func (t *Tracked[V, E]) newReceiver() trackReceiver[V] { return &samples[V, E]{Tracked: t} }

// Samples returns the entities of a tracked list as they were sent, sorted by ID. The caller must not
// change them, nor keep them past the next [Decoder.Decode].
func Samples[V, O, E any](d *Decoder[V, O], list *Tracked[V, E]) []Sample[E] {
	schema := d.forecast.schema
	return d.tracked[schema.trackers[schema.Index(list)]].(*samples[V, E]).known
}

func (s *samples[V, E]) begin() { s.departed = s.departed[:0] }

func (s *samples[V, E]) readHeader(r *bitio.Reader) {
	s.bounds, s.reading = readBounds(r), true
	s.rest, s.known, s.spare = s.known, s.spare[:0], s.known
}

func (s *samples[V, E]) read(r *bitio.Reader, tick predict.Tick, id ID) {
	f := &s.format
	i := sort.Search(len(s.rest), func(i int) bool { return s.id(&s.rest[i].Entity) >= id })
	known := i < len(s.rest) && s.id(&s.rest[i].Entity) == id
	if known {
		i++
	}
	if s.known, s.rest = append(s.known, s.rest[:i]...), s.rest[i:]; !known {
		s.known = append(s.known, Sample[E]{})
	}

	last := len(s.known) - 1
	sample, set := &s.known[last], aspects(r.Bits(bits.Len8(uint8(f.all))))
	r.Require(f.id.store(address(&sample.Entity), int64(id)))
	if set.has(presence) {
		sample.Since, sample.Cause = tick-predict.Tick(r.Uint(gapOrder, int64(tick))), Cause(r.Uint(0, math.MaxUint8))
	}
	if set == presence.alone() {
		if known {
			s.departed = append(s.departed, *sample)
		}
		s.known = s.known[:last]
		return
	}
	if set.has(movement) {
		sample.Tick = tick - predict.Tick(r.Uint(0, int64(tick)))
	}
	f.read(r, address(&sample.Entity), set, s.bounds)
	if !r.Require((known || set == f.all) && r.Err() == nil && (s.Valid == nil || s.Valid(&sample.Entity))) {
		s.known = s.known[:last] // frames go on being made, from what is known
	}
}

func (s *samples[V, E]) end(r *bitio.Reader) {
	if s.reading {
		s.known, s.reading = append(s.known, s.rest...), false
		// Under a tight budget, word that an entity is gone can trail word of a new one.
		r.Require(len(s.known) <= 2*s.Max)
	}
}
