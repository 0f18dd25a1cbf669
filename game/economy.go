package game

import "slices"

// What a player earns each second.
const (
	CoreIncome Energy = 10
	WellIncome Energy = 3 // for each well that the player's team holds
)

// MaxQueue is the most units that a production queue holds.
const MaxQueue = 8

// maxEnergy keeps a match that never ends from overflowing.
const maxEnergy Energy = 99_999

// Economy is one player's energy and production.
//
// Queueing is free. A unit is paid for when work on it starts, and work waits
// until there is energy and supply for it.
type Economy struct {
	Energy Energy
	Income Energy // a second
	Supply Supply // in use, by the army and the unit being built

	Queue  [MaxQueue]Kind // the first Queued of them
	Queued uint8
	Ready  Tick // when the first in the queue will be finished; zero until work starts
	Repeat bool
	Rally  Vec
}

// Apply carries out an order to the Core, and ignores any other. A client can
// use it on a copy, to see what its unconfirmed orders will come to.
func (e *Economy) Apply(kinds *Kinds, o *Order) {
	switch o.Verb {
	case Build:
		if kinds.Buildable(o.Kind) {
			e.push(o.Kind)
		}
	case Cancel:
		for i, kind := range slices.Backward(e.Queue[:e.Queued]) {
			if kind == o.Kind {
				e.cancel(kinds, i)
				break
			}
		}
	case Repeat, NoRepeat:
		e.Repeat = o.Verb == Repeat
	case Rally:
		e.Rally = o.To
	default:
	}
}

func (e *Economy) push(kind Kind) {
	if e.Queued < MaxQueue {
		e.Queue[e.Queued] = kind
		e.Queued++
	}
}

// cancel takes an item off the queue, and refunds it if it was paid for.
func (e *Economy) cancel(kinds *Kinds, i int) {
	if i == 0 && e.Ready != 0 {
		e.Energy += kinds.Stats(e.Queue[0]).Cost
		e.Ready = 0
	}
	copy(e.Queue[i:], e.Queue[i+1:])
	e.Queued--
	e.Queue[e.Queued] = 0
}

// produce is the economy phase.
func (w *World) produce() {
	var hasCore [MaxPlayers + 1]bool
	var sites [MaxPlayers + 1]Vec
	var supply [MaxPlayers + 1]Supply
	for i := range w.Units {
		u := &w.Units[i]
		supply[u.Player] += w.stats(u.Kind).Supply
		if u.Kind == Core {
			hasCore[u.Player], sites[u.Player] = true, u.Pos
		}
	}
	for p := Player(1); p <= MaxPlayers; p++ {
		e := &w.economies[p]
		if !hasCore[p] {
			*e = Economy{Supply: supply[p]}
			continue
		}
		e.Supply, e.Income = supply[p], CoreIncome+WellIncome*Energy(w.wellsHeld(w.Rules.Team(p)))
		if w.Tick%Tick(w.Rules.TickRate) == 0 {
			e.Energy = min(e.Energy+e.Income, maxEnergy)
		}
		w.work(p, sites[p])
	}
}

// work advances the queue of a player whose Core stands at site.
func (w *World) work(p Player, site Vec) {
	e := &w.economies[p]
	if e.Ready != 0 && w.Tick >= e.Ready {
		kind := e.Queue[0]
		w.build(p, kind, site)
		e.Supply, e.Ready = e.Supply+w.stats(kind).Supply, 0
		e.cancel(w.Rules.Kinds, 0)
		if e.Repeat {
			e.push(kind)
		}
	}
	if e.Queued == 0 {
		return
	}
	next := w.stats(e.Queue[0])
	if e.Ready == 0 && e.Energy >= next.Cost && e.Supply+next.Supply <= w.Rules.MaxSupply() && len(w.Units) <= MaxUnits-int(MaxPlayers) {
		e.Energy -= next.Cost
		e.Ready = w.Tick + w.Rules.TickRate.Ticks(next.BuildTime)
	}
	if e.Ready != 0 {
		e.Supply += next.Supply
	}
}
