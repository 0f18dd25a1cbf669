package replicate

import (
	"cmp"
	"slices"

	"example.com/headstart/predict"
)

// turn is where a track stands in a tick's queue.
type turn uint8

const (
	done turn = iota
	waiting
	chosen // for the block being written
)

// updateQueue holds the tracks that are due on one tick, and chooses among them by urgency.
// What an update costs is known only once it is written, so it goes by what they have cost lately.
type updateQueue struct {
	tick    predict.Tick
	waiting []*deliveries
	usual   float64 // bytes in an update
}

// need returns about how many bytes all that is waiting takes.
func (q *updateQueue) need() int {
	var bytes float64
	for _, t := range q.waiting {
		bytes += q.cost(t)
	}
	return int(bytes) + 1
}

// cost returns about how many bytes a track's update takes.
func (q *updateQueue) cost(t *deliveries) float64 { return cmp.Or(float64(t.bytes), q.usual) }

// choose marks the most urgent that should fit in so many bytes, up to a number.
func (q *updateQueue) choose(room, most int) {
	if q.need() > room || len(q.waiting) > most {
		slices.SortFunc(q.waiting, func(a, b *deliveries) int { return cmp.Compare(b.urgency, a.urgency) })
	}
	left := max(float64(room), q.usual) // the usual may be of a few large ones
	for _, t := range q.waiting {
		bytes := q.cost(t)
		if t.bytes > room { // it gets no room of its own, but is tried, as it may have shrunk since
			bytes = 0
		}
		if bytes <= left && most > 0 { // one that does not fit holds up no smaller one
			t.turn, left, most = chosen, left-bytes, most-1
		}
	}
}

// written lets go of those that have been, which took so many bytes.
func (q *updateQueue) written(bytes int) {
	const memory = 32 // updates
	n := len(q.waiting)
	q.waiting = slices.DeleteFunc(q.waiting, func(t *deliveries) bool { return t.turn == done })
	if n -= len(q.waiting); n > 0 {
		q.usual = (q.usual*memory + float64(bytes)) / float64(memory+n)
	}
}
