package replicate

import (
	"cmp"
	"math"
	"math/bits"

	"example.com/headstart/predict"
)

// restTicks is how long a nudged entity must be still before its exact spot is sent,
// and the time between two samples of one that is only turning slightly.
const restTicks = 6

// What each kind of news adds to a track's urgency in a tick. A position adds errorUrgency
// for each threshold by which it will be off after lookAhead, up to mostThresholds of them.
const (
	repeatUrgency   = 8
	groupUrgency    = 24
	errorUrgency    = 32
	presenceUrgency = 512 // also for news that was lost
	mostThresholds  = 33
	lookAhead       = 0.2 // seconds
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
	tracks, spare, unused []*track[E] // the first is sorted by ID
	client                Owner
	due                   []*track[E] // on this tick, likewise
	baselines[E]
	believed E
}

// track is the host's record of one entity, for one client.
type track[E any] struct {
	id    ID
	told  Sample[E] // what the client has, or will have once it arrives
	fresh Sample[E] // the same, with the stale aspects brought up to date
	wake
	jumps int64
	worth int // what its movement adds to its urgency in a tick
	deliveries
}

func (t *Tracked[V, E]) newSender(client Owner) trackSender[V] {
	return &tracker[V, E]{Tracked: t, client: client, baselines: t.newBaselines()}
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
			t = reuse(&k.unused)
			*t = track[E]{id: id, deliveries: deliveries{all: k.format.all, gone: true}}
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
		k.unused = append(k.unused, t)
	}
}

// compare finds which aspects of e the client has wrong.
func (k *tracker[V, E]) compare(t *track[E], e *E, tick predict.Tick, view *V, tuning Tuning) {
	f, actual, fresh := &k.format, address(e), address(&t.fresh.Entity)
	jumps := t.jumps
	t.follow(pointOf(f.position, actual))
	if f.jump != nil {
		t.jumps = f.jump.load(actual)
	}

	// A sample is taken on the tick that calls for it, even if it must wait for the
	// next snapshot. The client then has that point of the entity's path exactly.
	appears := t.gone || t.jumps != jumps || k.owner != nil && k.owner.load(fresh) != k.owner.load(actual)
	if appears {
		t.restart(false)
		t.fresh = Sample[E]{Entity: *e, Since: tick, Cause: k.cause(view, t.id, true)}
		t.wake = wake{at: t.at}
		f.scrub(fresh)
	}
	if appears || k.strayed(t, e, tick, tuning) {
		f.sample(fresh, actual, &t.wake, tuning.Threshold)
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
	gap := t.at.gap(f.place(fresh, float64(tick-t.fresh.Tick)/k.format.rate))
	switch moving := f.moves(fresh); {
	case gap > tuning.Threshold*tuning.Threshold:
		return true
	case tuning.NoKeyPoints:
		return false
	case t.jostled: // it stops and sets off on every tick
		return f.turned(fresh, actual)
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
	if t.of[movement].owed == 0 {
		t.worth = 0
	}
	if t.stale.has(movement) {
		// A sample is worth what the client will soon have wrong without it. So are its
		// repeats, and any sample that takes their place, as no copy may have arrived.
		soon := func(s *Sample[E]) point {
			return k.format.place(address(&s.Entity), float64(tick-s.Tick)/k.format.rate+lookAhead)
		}
		t.worth = max(t.worth, int(errorUrgency*min(math.Sqrt(soon(&t.told).gap(soon(&t.fresh)))/k.Threshold+1, mostThresholds)))
	}
	if gain += t.worth; t.lost || t.stale.has(presence) {
		gain += presenceUrgency
	}
	if k.Priority != nil {
		gain *= min(max(k.Priority(view, e), 1), mostPriority)
	}
	t.urgency = min(t.urgency+gain, maxUrgency)
}

func (k *tracker[V, E]) fill(q *updateQueue) {
	k.due = k.due[:0]
	for _, t := range k.tracks {
		if t.due() != 0 {
			t.turn, k.due, q.waiting = waiting, append(k.due, t), append(q.waiting, &t.deliveries)
		}
	}
}

func (k *tracker[V, E]) write(c *blockCoder, seq Seq, tick predict.Tick, room, copies int) {
	c.last = neighbour{}
	for _, t := range k.due {
		if t.turn != chosen {
			continue
		}
		set, mark, last, before := t.due(), c.Mark(), c.last, c.Len()
		if t.turn = done; set == 0 { // it has just been acknowledged
			continue
		}
		k.journal = append(k.journal, update[E]{seq, c.nextID(&k.format.odds, t.id), set, t.fresh})
		if k.code(c, tick); c.Len() > room {
			t.turn, t.bytes, k.journal, c.last = waiting, c.Len()-before, k.journal[:len(k.journal)-1], last
			c.Undo(mark)
			continue
		}
		t.told = t.fresh
		t.sent(seq, set, copies)
	}
	c.nextID(&k.format.odds, 0)
}

func (k *tracker[V, E]) resolve(seq Seq, arrived bool, copies int) {
	tracks, updates := k.tracks, k.upTo(seq)
	for i := range updates {
		for len(tracks) > 0 && tracks[0].id < updates[i].id {
			tracks = tracks[1:]
		}
		if len(tracks) > 0 && tracks[0].id == updates[i].id {
			tracks[0].resolve(seq, updates[i].set, arrived, copies)
		}
	}
	k.settle(seq, arrived)
}
