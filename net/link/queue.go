package link

import (
	"os"
	"slices"
	"sort"
	"sync"
	"time"
)

// maxInFlight bounds a queue to some 25 MB.
const maxInFlight = 16_384

// queue holds packets until they are due. It is safe for concurrent use.
type queue struct {
	mu       sync.Mutex
	packets  []*packet // by due time and, among equals, in the order pushed
	deadline time.Time // for pop; zero if there is none
	ended    error     // why no more packets will come

	changed sync.Cond   // pop may have something to return
	alarm   *time.Timer // signals changed when only time had to pass
}

func newQueue() *queue {
	q := &queue{}
	q.changed.L = &q.mu
	q.alarm = time.AfterFunc(time.Hour, func() {
		// Without the lock, this could slip in between pop's Reset and its Wait.
		q.mu.Lock()
		defer q.mu.Unlock()
		q.changed.Broadcast()
	})
	q.alarm.Stop()
	return q
}

// push takes p over, and drops it if the queue is full or has ended.
func (q *queue) push(p *packet) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ended != nil || len(q.packets) >= maxInFlight {
		p.release()
		return
	}
	i := sort.Search(len(q.packets), func(i int) bool { return q.packets[i].due.After(p.due) })
	q.packets = slices.Insert(q.packets, i, p)
	if i == 0 {
		q.changed.Broadcast()
	}
}

// pop blocks until a packet is due, the deadline passes, or the queue has ended
// and is empty.
func (q *queue) pop() (*packet, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for {
		now, wake := time.Now(), q.deadline
		if len(q.packets) == 0 && q.ended != nil {
			return nil, q.ended
		}
		if expired(q.deadline, now) {
			return nil, os.ErrDeadlineExceeded
		}
		if len(q.packets) > 0 {
			next := q.packets[0]
			if !next.due.After(now) {
				q.packets = slices.Delete(q.packets, 0, 1)
				return next, nil
			}
			if wake.IsZero() || next.due.Before(wake) {
				wake = next.due
			}
		}
		if !wake.IsZero() {
			q.alarm.Reset(wake.Sub(now))
		}
		q.changed.Wait()
	}
}

// setDeadline applies to a pop that is already waiting, too.
func (q *queue) setDeadline(t time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.deadline = t
	q.changed.Broadcast()
}

// drain ends the queue once the packets in it have been popped, and hurries
// any that would not be due by the given time.
func (q *queue) drain(by time.Time, reason error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, p := range q.packets {
		if p.due.After(by) {
			p.due = by
		}
	}
	q.ended = reason
	q.changed.Broadcast()
}

// abort ends the queue at once.
func (q *queue) abort(reason error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.packets, q.ended = nil, reason
	q.alarm.Stop()
	q.changed.Broadcast()
}

func expired(deadline, now time.Time) bool { return !deadline.IsZero() && !now.Before(deadline) }
