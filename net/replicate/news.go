package replicate

import (
	"cmp"
	"slices"

	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/predict"
)

const keyOrder bitio.Order = 2

// news is what a track has to send. It is fixed when it is measured: a loss that
// is learnt later waits for the next tick, or the block could outgrow its room.
type news struct {
	list    int
	id      ID
	track   int // its index in the list's tracker
	set     aspects
	bits    int // without its key
	urgency int
}

// newsQueue holds one tick's news of tracked entities, and hands it out by urgency.
// In a block, each item follows its key: its ID and its list, as one rising number.
type newsQueue struct {
	lists   int
	tick    predict.Tick
	waiting []news
	bits    int // in all of waiting
	lastKey int64
	scratch bitio.Writer
}

func (q *newsQueue) reset(tick predict.Tick) {
	q.tick, q.waiting, q.bits, q.lastKey = tick, q.waiting[:0], 0, 0
}

func (q *newsQueue) key(item *news) int64 {
	return int64(item.id-1)*int64(q.lists) + int64(item.list) + 1
}

func (q *newsQueue) add(item news) {
	q.waiting, q.bits, q.lastKey = append(q.waiting, item), q.bits+item.bits, max(q.lastKey, q.key(&item))
}

// need returns a bound on the bits that all the waiting news takes.
func (q *newsQueue) need() int { return q.bits + q.overhead(len(q.waiting)) }

// overhead bounds what n items take besides themselves. Each key is sent as its
// distance from the one before, and evenly spread keys cost the most.
func (q *newsQueue) overhead(n int) int {
	count := bitio.UintLen(int64(n), keyOrder)
	if n == 0 {
		return count
	}
	return count + q.lists*boundsBits + n*(bitio.UintLen(q.lastKey/int64(n), keyOrder)+2)
}

// take appends the most urgent news that fits in room bits, in order of key, and no longer holds it.
func (q *newsQueue) take(room int, chosen []news) []news {
	n := len(q.waiting)
	if q.need() > room {
		slices.SortFunc(q.waiting, func(a, b news) int { return cmp.Compare(b.urgency, a.urgency) })
		used := 0
		for n = 0; n < len(q.waiting) && used+q.waiting[n].bits+q.overhead(n+1) <= room; n++ {
			used += q.waiting[n].bits
		}
	}
	chosen = append(chosen, q.waiting[:n]...)
	q.waiting = slices.Delete(q.waiting, 0, n)
	for i := range chosen {
		q.bits -= chosen[i].bits
	}
	slices.SortFunc(chosen, func(a, b news) int { return cmp.Compare(q.key(&a), q.key(&b)) })
	return chosen
}
