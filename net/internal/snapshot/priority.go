package snapshot

import (
	"cmp"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/net/internal/wire"
)

const idOrder bitio.Order = 2

// news is what a track has to send. It is fixed when it is measured: a loss that
// is learnt later waits for the next tick, or the block could outgrow its room.
type news struct {
	track *track
	set   aspects
	bits  int // without its ID
}

// told is an entry in a datagram, kept until the datagram's fate is known.
type told struct {
	id  game.UnitID
	set aspects
}

// newsQueue holds one tick's news of other units, and hands it out by urgency.
type newsQueue struct {
	format  sightingFormat
	tick    game.Tick
	waiting []news
	bits    int // in all of waiting
	lastID  game.UnitID
	scratch bitio.Writer
}

// fill queues the tracks that are due.
func (q *newsQueue) fill(tick game.Tick, tracks []track) {
	q.tick, q.waiting, q.bits = tick, q.waiting[:0], 0
	for i := range tracks {
		t := &tracks[i]
		if set := t.due(); set != 0 {
			q.scratch.Reset()
			q.format.write(&q.scratch, tick, &t.fresh, set)
			q.waiting = append(q.waiting, news{t, set, q.scratch.Len()})
			q.bits += q.scratch.Len()
			q.lastID = t.told.ID
		}
	}
}

// need returns a bound on the bits that all the waiting news takes.
func (q *newsQueue) need() int { return q.bits + q.idBits(len(q.waiting)) }

// idBits bounds what n IDs take, with their count. Each is sent as its distance
// from the one before, and evenly spread IDs cost the most.
func (q *newsQueue) idBits(n int) int {
	count := bitio.UintLen(int64(n), idOrder)
	if n == 0 {
		return count
	}
	return count + n*(bitio.UintLen(int64(q.lastID)/int64(n), idOrder)+2)
}

// write sends, in datagram seq, the most urgent news that fits in room bits, and
// appends what that was to sent.
func (q *newsQueue) write(w *bitio.Writer, room int, seq wire.SnapshotSeq, copies int, sent []told) []told {
	n := len(q.waiting)
	if q.need() > room {
		slices.SortFunc(q.waiting, func(a, b news) int { return cmp.Compare(b.track.urgency, a.track.urgency) })
		used := 0
		for n = 0; n < len(q.waiting) && used+q.waiting[n].bits+q.idBits(n+1) <= room; n++ {
			used += q.waiting[n].bits
		}
	}
	chosen := q.waiting[:n]
	slices.SortFunc(chosen, func(a, b news) int { return cmp.Compare(a.track.told.ID, b.track.told.ID) })

	w.Uint(int64(n), idOrder)
	var last game.UnitID
	for _, item := range chosen {
		t, set := item.track, item.set
		w.Uint(int64(t.told.ID-last-1), idOrder)
		q.format.write(w, q.tick, &t.fresh, set)
		t.sent(seq, set, copies)
		last, sent = t.told.ID, append(sent, told{t.told.ID, set})
		q.bits -= item.bits
	}
	q.waiting = slices.Delete(q.waiting, 0, n)
	return sent
}
