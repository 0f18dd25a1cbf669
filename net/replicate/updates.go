package replicate

import (
	"cmp"
	"slices"

	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/predict"
)

const keyOrder bitio.Order = 2

// update is what a track has to send. It is fixed when it is measured: a loss that
// is learnt later waits for the next tick, or the block could outgrow its room.
type update struct {
	list    int
	id      ID
	track   int // its index in the list's tracker
	set     aspects
	bits    int // without its key
	urgency int
}

// updateQueue holds one tick's news of tracked entities, and hands it out by urgency.
// In a block, each item follows its key: its ID and its list, as one rising number.
type updateQueue struct {
	lists   int
	tick    predict.Tick
	waiting []update
	bits    int // in all of waiting
	lastKey int64
	scratch bitio.Writer
}

func (q *updateQueue) reset(tick predict.Tick) {
	q.tick, q.waiting, q.bits, q.lastKey = tick, q.waiting[:0], 0, 0
}

func (q *updateQueue) key(item *update) int64 {
	return int64(item.id-1)*int64(q.lists) + int64(item.list) + 1
}

func (q *updateQueue) add(item update) {
	q.waiting, q.bits, q.lastKey = append(q.waiting, item), q.bits+item.bits, max(q.lastKey, q.key(&item))
}

// need returns a bound on the bits that all the waiting news takes.
func (q *updateQueue) need() int { return q.bits + q.overhead(len(q.waiting)) }

// overhead bounds what n items take besides themselves. Each key is sent as its
// distance from the one before, and evenly spread keys cost the most.
func (q *updateQueue) overhead(n int) int {
	count := bitio.UintLen(int64(n), keyOrder)
	if n == 0 {
		return count
	}
	return count + q.lists*boundsBits + n*(bitio.UintLen(q.lastKey/int64(n), keyOrder)+2)
}

// take appends the most urgent news that fits in room bits, in order of key, and no longer holds it.
func (q *updateQueue) take(room int, chosen []update) []update {
	n := len(q.waiting)
	if q.need() > room {
		slices.SortFunc(q.waiting, func(a, b update) int { return cmp.Compare(b.urgency, a.urgency) })
		used := 0
		n = 0
		for i, item := range q.waiting { // one that does not fit holds up no smaller one
			if used+item.bits <= room && used+item.bits+q.overhead(n+1) <= room {
				q.waiting[n], q.waiting[i] = item, q.waiting[n]
				used, n = used+item.bits, n+1
			}
		}
	}
	chosen = append(chosen, q.waiting[:n]...)
	q.waiting = slices.Delete(q.waiting, 0, n)
	for i := range chosen {
		q.bits -= chosen[i].bits
	}
	slices.SortFunc(chosen, func(a, b update) int { return cmp.Compare(q.key(&a), q.key(&b)) })
	return chosen
}
