package client

import (
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
)

// maxJournal is how many orders are kept while a host's store is down: hours of any person's.
const maxJournal = 50_000

// journal is what makes an order apply exactly once, whichever connections and hosts come and go.
//
// A seat's orders are numbered from 1 for the whole match, and a match knows how many it includes. The client keeps
// each until it is settled: applied and, if the host stores its matches, stored. Whenever it takes its seat it is
// told that count, and gives the rest again. So if the match has gone back, the orders go back with it.
type journal[H, O any] struct {
	match   wire.MatchUID
	settled int64
	orders  []input[H, O] // those after that
	// resigned and rematch say that the player has asked for those.
	resigned, rematch bool
}

// open carries on with a match that includes so many orders, or else starts on another. It reports which.
func (j *journal[H, O]) open(match wire.MatchUID, applied int64) (resumed bool) {
	switch resumed = match == j.match; {
	case !resumed:
		*j = journal[H, O]{match: match, settled: applied}
	case applied > j.last(): // the seat has been played from elsewhere
		j.settled, j.orders = applied, nil
	case applied < j.settled: // the store has lost a state, or the orders were an earlier run's
		j.settled = applied
	}
	return resumed
}

func (j *journal[H, O]) last() int64 { return j.settled + int64(len(j.orders)) }

func (j *journal[H, O]) add(in input[H, O]) {
	in.sent.Claim = nil // what it was aimed at will be long out of date
	j.orders = append(j.orders, in)
	j.settle(j.last() - maxJournal)
}

// settle forgets the orders up to a number.
func (j *journal[H, O]) settle(number int64) {
	if n := min(number, j.last()) - j.settled; n > 0 {
		j.settled, j.orders = j.settled+n, slices.Delete(j.orders, 0, int(n))
	}
}

// catchUp gives the orders that this connection has yet to carry, as far as there is room, and reports whether that is all of them.
func (m *Match[S, H, O]) catchUp(now time.Duration) bool {
	j := m.journal
	for m.given = max(m.given, j.settled); m.given < j.last(); m.given++ {
		if _, err := m.keep(j.orders[m.given-j.settled], now); err != nil {
			return false
		}
	}
	return true
}

// confirmed returns the number of the last order that a snapshot has shown to be applied.
func (m *Match[S, H, O]) confirmed() int64 {
	n := m.given
	for _, entry := range m.own.predictor.Pending(0) {
		if !entry.Input.sent.Held {
			n--
		}
	}
	return n
}
