package snapshot

import "example.com/headstart/net/internal/wire"

// delivery follows the newest value of one aspect until the client has it. It
// goes out in a few datagrams running, since finding out about a loss takes a
// round trip, and again if all of those are lost.
type delivery struct {
	first, last wire.SnapshotSeq // the datagrams that carried it; zero once acknowledged
	owed        int              // copies still to send
}

func (t *track) unacknowledged() (set aspects) {
	for a, d := range t.deliveries {
		if d.first != 0 {
			set |= aspect(a).alone()
		}
	}
	return set
}

// due returns the aspects that the next datagram should carry.
func (t *track) due() aspects {
	set := t.stale
	for a, d := range t.deliveries {
		if d.owed > 0 {
			set |= aspect(a).alone()
		}
	}
	if set != 0 && !t.gone && t.deliveries[presence].first != 0 {
		return allAspects // the client may not know of the unit yet
	}
	return set
}

// sent records that datagram seq carries the given aspects, which include every
// stale one. News is to go in so many copies.
func (t *track) sent(seq wire.SnapshotSeq, set aspects, copies int) {
	for a := range aspectCount {
		switch d := &t.deliveries[a]; {
		case t.stale.has(a):
			*d = delivery{first: seq, last: seq, owed: copies - 1}
		case set.has(a) && d.first != 0:
			d.last, d.owed = seq, max(d.owed-1, 0)
		}
	}
	t.told, t.stale, t.lost, t.urgency = t.fresh, 0, false, 0
}

// resolve records what became of datagram seq, which carried the given aspects.
func (t *track) resolve(seq wire.SnapshotSeq, set aspects, arrived bool, copies int) {
	for a := range aspectCount {
		switch d := &t.deliveries[a]; {
		case !set.has(a) || d.first == 0 || seq < d.first:
		case arrived:
			*d = delivery{}
		case seq == d.last:
			d.owed, t.lost = copies, true
		}
	}
}
