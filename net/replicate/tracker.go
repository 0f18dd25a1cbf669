package replicate

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/predict"
)

// restTicks is how long a nudged entity must be still before its exact spot is sent,
// and the time between two samples of one that is only turning slightly.
const restTicks = 6

// What each kind of news adds to a track's urgency in a tick. A position that
// has strayed adds errorUrgency for each threshold, up to mostThresholds of them.
const (
	repeatUrgency   = 8
	groupUrgency    = 24
	errorUrgency    = 32
	presenceUrgency = 512 // also for news that was lost
	mostThresholds  = 33
	mostPriority    = 16
	maxUrgency      = 1 << 30
)

// Tuning changes when tracked entities are sent, to show what each technique is worth.
// The zero value is what the schema says.
type Tuning struct {
	// Threshold, if it is not zero, replaces that of every list.
	Threshold float64
	// NoKeyPoints sends an entity's movement only when it has strayed.
	NoKeyPoints bool
}

// tracker decides what a client must be told of one list. It keeps a copy
// of what the client would extrapolate for each entity, and holds that against the truth.
type tracker[V, E any] struct {
	*Tracked[V, E]
	tracks, spare, free []*track[E] // the first is sorted by ID
	client              Owner
	bounds              bounds
	believed            E
}

// track is the host's record of one entity, for one client.
type track[E any] struct {
	id    ID
	told  Sample[E] // what the client has, or will have once it arrives
	fresh Sample[E] // the same, with the stale aspects brought up to date
	at    point     // where it truly was in the last survey
	still int       // ticks for which it has been there
	jumps int64
	deliveries
}

func (t *Tracked[V, E]) newSender(client Owner) trackSender[V] {
	return &tracker[V, E]{Tracked: t, client: client}
}

func (k *tracker[V, E]) survey(tick predict.Tick, view *V, tuning Tuning) error {
	entities := *k.Of(view)
	if err := checkList(k.format.layout, entities, k.Max); err != nil {
		return err
	}
	tuning.Threshold = cmp.Or(tuning.Threshold, k.Threshold)
	old := k.tracks
	k.tracks, k.spare = k.spare[:0], old
	for i := range entities {
		e := &entities[i]
		if k.owner.owns(address(e), k.client) {
			continue
		}
		id := k.id(e)
		for ; len(old) > 0 && old[0].id < id; old = old[1:] {
			k.retire(old[0], tick, view)
		}
		var t *track[E]
		if len(old) > 0 && old[0].id == id {
			t, old = old[0], old[1:]
		} else {
			t = k.newTrack(id)
		}
		k.tracks = append(k.tracks, t)
		k.compare(t, e, tick, view, tuning)
		k.urge(t, e, tick, view)
	}
	for _, t := range old {
		k.retire(t, tick, view)
	}
	return nil
}

func (k *tracker[V, E]) newTrack(id ID) (t *track[E]) {
	if n := len(k.free); n > 0 {
		t, k.free = k.free[n-1], k.free[:n-1]
	} else {
		t = new(track[E])
	}
	*t = track[E]{id: id, deliveries: deliveries{all: k.format.all, gone: true}}
	return t
}

func (k *tracker[V, E]) cause(view *V, id ID, entered bool) Cause {
	if k.Cause == nil {
		return 0
	}
	return k.Cause(view, id, entered)
}

// retire keeps the track of an entity that is not in the view, until the client knows that.
func (k *tracker[V, E]) retire(t *track[E], tick predict.Tick, view *V) {
	if !t.gone {
		t.restart(true)
		t.fresh.Since, t.fresh.Cause = tick, k.cause(view, t.id, false)
	}
	if t.urgency = min(t.urgency+presenceUrgency, maxUrgency); t.stale != 0 || t.unacknowledged() {
		k.tracks = append(k.tracks, t)
	} else {
		k.free = append(k.free, t)
	}
}

// compare finds which aspects of e the client has wrong.
func (k *tracker[V, E]) compare(t *track[E], e *E, tick predict.Tick, view *V, tuning Tuning) {
	f, actual, fresh := &k.format, address(e), address(&t.fresh.Entity)
	at, jumps := pointOf(f.position, actual), t.jumps
	if t.still++; at != t.at {
		t.at, t.still = at, 0
	}
	if f.jump != nil {
		t.jumps = f.jump.load(actual)
	}

	// A sample is taken on the tick that calls for it, even if it must wait for the
	// next snapshot. The client then has that point of the entity's path exactly.
	appears := t.gone || t.jumps != jumps || k.owner != nil && k.owner.load(fresh) != k.owner.load(actual)
	if appears {
		t.restart(false)
		t.fresh = Sample[E]{Entity: *e, Since: tick, Cause: k.cause(view, t.id, true)}
		f.scrub(fresh)
	}
	if appears || k.strayed(t, e, tick, tuning) {
		f.sample(fresh, actual, &k.bounds)
		t.fresh.Tick, t.stale = tick, t.stale|movement.alone()
	}
	for i := range f.groups {
		g, a := &f.groups[i], (firstGroup + aspect(i)).alone()
		if g.same(fresh, actual) {
			continue
		}
		if copyFields(g.fields, fresh, actual); g.changed(fresh, address(&t.told.Entity)) {
			t.stale |= a
		} else if !t.stale.has(presence) {
			t.stale &^= a
		}
	}
}

// strayed reports whether e has left where the client believes it is, or is at a key point.
func (k *tracker[V, E]) strayed(t *track[E], e *E, tick predict.Tick, tuning Tuning) bool {
	f, actual, fresh := &k.format, address(e), address(&t.fresh.Entity)
	gap := t.at.gap(f.place(fresh, float64(tick-t.fresh.Tick)/k.rate))
	switch moving := f.moves(fresh); {
	case gap > tuning.Threshold*tuning.Threshold:
		return true
	case tuning.NoKeyPoints:
		return false
	case moving && !f.moves(actual): // it has stopped
		return true
	case !moving && t.still >= restTicks && gap > f.step*f.step*3/4: // it has settled somewhere else
		return true
	}
	k.at(&k.believed, &t.fresh, tick)
	if k.KeyPoint != nil {
		return k.KeyPoint(&k.believed, e)
	}
	believed := address(&k.believed)
	return f.turned(believed, actual) || !f.moves(fresh) && f.setsOff(actual) ||
		tick-t.fresh.Tick >= restTicks && f.facesElsewhere(believed, actual)
}

// urge adds to a track's urgency for what it has yet to send, so that when the budget
// runs out it is what matters least that goes stale, and nothing starves.
func (k *tracker[V, E]) urge(t *track[E], e *E, tick predict.Tick, view *V) {
	if t.due() == 0 {
		t.urgency = 0
		return
	}
	gain := repeatUrgency + groupUrgency*bits.OnesCount8(uint8(t.stale>>firstGroup))
	if t.lost || t.stale.has(presence) {
		gain += presenceUrgency
	} else if t.stale.has(movement) {
		believed := k.format.place(address(&t.told.Entity), float64(tick-t.told.Tick)/k.rate)
		gain += int(errorUrgency * min(math.Sqrt(t.at.gap(believed))/k.Threshold+1, mostThresholds))
	}
	if k.Priority != nil {
		gain *= min(max(k.Priority(view, e), 1), mostPriority)
	}
	t.urgency = min(t.urgency+gain, maxUrgency)
}

func (k *tracker[V, E]) fill(q *updateQueue) {
	for i, t := range k.tracks {
		if set := t.due(); set != 0 {
			q.scratch.Reset()
			k.code(&q.scratch, q.tick, t, set)
			q.add(update{list: k.index, id: t.id, track: i, set: set, bits: q.scratch.Len(), urgency: t.urgency})
		}
	}
}

func (k *tracker[V, E]) writeHeader(w *bitio.Writer) { k.bounds.write(w) }

func (k *tracker[V, E]) write(w *bitio.Writer, tick predict.Tick, item *update) *deliveries {
	t := k.tracks[item.track]
	k.code(w, tick, t, item.set)
	t.told = t.fresh
	return &t.deliveries
}

// code writes some aspects of a track, for a snapshot of the given tick. Presence alone
// says that the entity is gone; one that appears comes with every aspect.
func (k *tracker[V, E]) code(w *bitio.Writer, tick predict.Tick, t *track[E], set aspects) {
	w.Bits(uint64(set), bits.Len8(uint8(k.format.all)))
	if set.has(presence) {
		w.Uint(int64(tick-t.fresh.Since), gapOrder)
		w.Uint(int64(t.fresh.Cause), 0)
	}
	if set.has(movement) {
		w.Uint(int64(tick-t.fresh.Tick), 0)
	}
	k.format.write(w, address(&t.fresh.Entity), set, k.bounds)
}

func (k *tracker[V, E]) find(id ID) *deliveries {
	i, ok := slices.BinarySearchFunc(k.tracks, id, func(t *track[E], id ID) int { return cmp.Compare(t.id, id) })
	if !ok {
		return nil
	}
	return &k.tracks[i].deliveries
}
