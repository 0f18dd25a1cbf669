package replicate

import "slices"

// deliveries is how far each aspect of one entity has got on its way to the client.
type deliveries struct {
	all   aspects // that the entity has
	stale aspects // that have changed since they were last sent
	gone  bool
	lost  bool // every copy of some news was lost, so the client does not have what it was told
	// urgency grows on every survey that leaves news unsent.
	urgency int
	of      [maxAspects]delivery
	turn    turn
	bytes   int // that its update took, when that did not fit
}

// delivery follows the newest value of one aspect until the client has it. It
// goes out in a few datagrams running, since finding out about a loss takes a
// round trip, and again if all of those are lost.
type delivery struct {
	first, last Seq // the datagrams that carried it; zero once acknowledged
	owed        int // copies still to send
}

// restart forgets all that is under way, as the entity has come or gone.
func (t *deliveries) restart(gone bool) {
	if t.gone, t.stale, t.of = gone, t.all, [maxAspects]delivery{}; gone {
		t.stale = presence.alone()
	}
}

func (t *deliveries) unacknowledged() bool {
	return slices.ContainsFunc(t.of[:], func(d delivery) bool { return d.first != 0 })
}

// due returns the aspects that the next datagram should carry.
func (t *deliveries) due() aspects {
	set := t.stale
	for a := range t.of {
		if t.of[a].owed > 0 {
			set |= aspect(a).alone()
		}
	}
	if set != 0 && !t.gone && t.of[presence].first != 0 {
		return t.all // the client may not know of the entity yet
	}
	return set
}

// sent records that datagram seq carries the given aspects, which include every
// stale one. News is to go in so many copies.
func (t *deliveries) sent(seq Seq, set aspects, copies int) {
	for a := range maxAspects {
		switch d := &t.of[a]; {
		case t.stale.has(a):
			*d = delivery{first: seq, last: seq, owed: copies - 1}
		case set.has(a) && d.first != 0:
			d.last, d.owed = seq, max(d.owed-1, 0)
		}
	}
	t.stale, t.lost, t.urgency, t.bytes = 0, false, 0, 0
}

// resolve records what became of datagram seq, which carried the given aspects.
func (t *deliveries) resolve(seq Seq, set aspects, arrived bool, copies int) {
	for a := range maxAspects {
		switch d := &t.of[a]; {
		case !set.has(a) || d.first == 0 || seq < d.first:
		case arrived:
			*d = delivery{}
		case seq == d.last:
			d.owed, t.lost = copies, true
		}
	}
}
