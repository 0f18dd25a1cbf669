package endtoend

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
)

func TestAClickInALongFrameIsOneOrderThoughEveryPacketIsDoubled(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		p := m.join(setup{link: link.Conditions{RTT: 100 * ms, Duplicate: 1}})
		m.run(2 * time.Second)
		p.stall(250 * ms)
		m.run(249 * ms)
		p.move(13.5, 20.5, 1)
		m.run(ms)
		if !slices.Equal(p.view.Ordered, []game.UnitID{1}) {
			t.Errorf("the frame lists %v as ordered, want unit 1", p.view.Ordered)
		}
		m.run(p.interval)
		equal(t, "units listed in the frame after", len(p.view.Ordered), 0)

		// The host counts the orders that it applies. Were its count not the
		// client's, the two would disagree and the client would roll back.
		m.run(3 * time.Second)
		equal(t, "walks", len(goals(m.truth, 1)), 1)
		equal(t, "rollbacks", p.view.Stats.Rollbacks, 0)
		p.wantExact()
	})
}

// goals lists the goal of each walk that a unit has begun.
func goals(tr *truth, id game.UnitID) (list []game.Vec) {
	for tick := range tr.tick() {
		was, is := game.Find(tr.at(tick), id), game.Find(tr.at(tick+1), id)
		if is.Walking() && (!was.Walking() || was.Goal != is.Goal) {
			list = append(list, is.Goal)
		}
	}
	return list
}

func TestHundredsOfOrdersInOneFrameApplyOnceAndInOrder(t *testing.T) {
	const units = 200
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, `group = [{ player = 1, kind = "dart", count = 200, at = [20, 20] }]`)
		p := m.join(setup{link: link.Conditions{RTT: 150 * ms, Jitter: 20 * ms, Loss: 0.1, Reorder: 0.2, Duplicate: 0.2}})
		m.run(2 * time.Second)
		goal := func(id game.UnitID, round int) (x, y float64) { return 60 + float64(id)/4, 60 + 40*float64(round) }
		for round := range 2 {
			for _, id := range span(1, units) {
				x, y := goal(id, round)
				p.move(x, y, id)
			}
		}
		m.run(5 * time.Second)

		// At every tick, the orders in force are those up to some point in the sequence.
		applied := 0
		for tick := range m.truth.tick() {
			var counts []int
			total := 0
			for _, u := range m.truth.at(tick) {
				n := slices.Index([]game.Vec{game.At(goal(u.ID, 0)), game.At(goal(u.ID, 1))}, u.Goal) + 1
				counts, total = append(counts, -n), total+n
			}
			if !slices.IsSorted(counts) || counts[units-1]-counts[0] > 1 || total < applied {
				t.Fatalf("at tick %d an order has been skipped, or applied again", tick)
			}
			applied = total
		}
		equal(t, "orders applied", applied, 2*units)
		check(t, p.Err())
	})
}

func TestOrdersAreRefusedOnlyWhileTooManyAreWaiting(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		p := m.join(clean(100 * ms))
		for range 512 { // as many as may wait
			p.move(30.5, 20.5, scout)
		}
		wantError(t, p.Order(game.Order{Verb: game.Stop, Units: []game.UnitID{scout}}), "too many orders")
		m.run(2 * time.Second)
		p.move(12.5, 22.5, scout)
		m.run(4 * time.Second)
		equal(t, "the scout's place", m.truth.unit(scout).Pos, game.At(12.5, 22.5))
	})
}

func TestASelectionTooBigForOneDatagramIsObeyedWhole(t *testing.T) {
	const units = 7000
	var picked []game.UnitID
	for id := game.UnitID(1); id <= units; id += 2 {
		picked = append(picked, id)
	}

	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, `group = [{ player = 1, kind = "dart", count = 7000, at = [64, 64] }]`)
		p := m.join(setup{link: link.Conditions{RTT: 20 * ms}, fps: 30})
		_, err := p.Give(game.Order{Verb: game.Hold, Units: picked}, client.OrderOptions{})
		equal(t, "giving it as one order", err, client.ErrOrderTooLarge)
		check(t, p.Order(game.Order{Verb: game.Hold, Units: picked}))
		m.run(500 * ms)
		for _, u := range m.truth.at(m.truth.tick()) {
			if (u.Task == game.Hold) != (u.ID%2 == 1) {
				t.Fatalf("unit %d has the task %v", u.ID, u.Task)
			}
		}
		check(t, p.Err())
	})
}

func TestAClientCannotOrderAnotherPlayersUnits(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		p := m.join(clean(100 * ms))
		other := p.film(rival)
		p.move(20.5, 20.5, rival)
		p.move(14.5, 20.5, scout, rival, 99)
		m.run(3 * time.Second)

		equal(t, "the frame in which the rival moved", other.firstMove(), -1)
		equal(t, "the scout's place", m.truth.unit(scout).Pos, game.At(14.5, 20.5))
		p.wantExact()
	})
}

func TestTheHostPassesOverUnitsThatAreNotTheSenders(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		p := m.join(clean(100 * ms))
		order := game.Order{Verb: game.Move, Units: []game.UnitID{scout, rival, 99}, To: game.At(14.5, 90.5)}
		m.join(setup{}).forge(order)
		m.run(3 * time.Second)

		equal(t, "the scout's walks", len(goals(m.truth, scout)), 0)
		equal(t, "the rival's place", m.truth.unit(rival).Pos, order.To)
		p.wantExact()
	})
}
