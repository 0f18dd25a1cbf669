package measure

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
)

// stopwatch times orders as an onlooker would, by what moves on the screen. That
// works only for a move, given to units that are standing and free to go.
type stopwatch struct {
	waiting        []timing // at most one for each group
	millis, frames histogram
}

type timing struct {
	// A click is seen only when a frame polls for it, so it is timed from the frame before.
	clicked time.Time
	frames  int
	units   places
}

// start times an order that is given between the frame now and the next, if it can.
func (w *stopwatch) start(o game.Order, v *online.View, before, now *sample) {
	if o.Verb != game.Move || before == nil {
		return
	}
	var units places
	for _, id := range o.Units {
		u := v.Find(id)
		if u == nil {
			continue
		}
		was, _ := before.units.find(id)
		there := game.At(u.Pos.X, u.Pos.Y).Within(game.Tile/2, o.To)
		if was != u.Pos || there || u.Walking || u.Doing != game.Nothing || v.Rules.Kinds.Stats(u.Kind).Speed == 0 {
			return
		}
		units = append(units, placed{id: id, pos: u.Pos})
	}
	if len(units) > 0 && !slices.ContainsFunc(w.waiting, func(t timing) bool { return t.units[0].id == units[0].id }) {
		w.waiting = append(w.waiting, timing{clicked: now.when, units: units})
	}
}

// frame stops the timing of each group that has moved, and drops that of any that has lost a unit.
func (w *stopwatch) frame(s *sample) {
	for i := range w.waiting {
		w.waiting[i].frames++
	}
	w.waiting = slices.DeleteFunc(w.waiting, func(t timing) bool {
		for _, u := range t.units {
			if pos, alive := s.units.find(u.id); !alive {
				return true
			} else if pos != u.pos {
				w.millis.add(milliseconds(s.when.Sub(t.clicked)))
				w.frames.add(float64(t.frames))
				return true
			}
		}
		return false
	})
}

// journeys gathers the client's own account of its orders.
type journeys struct {
	last      client.Stats
	responses histogram
	sum       client.Journey
	count     int
}

func (j *journeys) frame(s client.Stats) {
	if s.Response != j.last.Response {
		j.responses.add(milliseconds(s.Response))
	}
	if next := s.Journey; next != j.last.Journey {
		j.count++
		j.sum.Whole += next.Whole
		j.sum.Click += next.Click
		j.sum.Uplink += next.Uplink
		j.sum.Wait += next.Wait
		j.sum.Tick += next.Tick
		j.sum.Downlink += next.Downlink
		j.sum.Buffer += next.Buffer
		j.sum.Frame += next.Frame
	}
	j.last = s
}

// mean returns nil if no order has been to the host and back.
func (j *journeys) mean() *Delay {
	if j.count == 0 {
		return nil
	}
	mean := func(sum time.Duration) float64 { return thousandths(milliseconds(sum) / float64(j.count)) }
	return &Delay{
		Orders: j.count, Whole: mean(j.sum.Whole), Click: mean(j.sum.Click), Uplink: mean(j.sum.Uplink), Wait: mean(j.sum.Wait),
		Tick: mean(j.sum.Tick), Downlink: mean(j.sum.Downlink), Buffer: mean(j.sum.Buffer), Frame: mean(j.sum.Frame),
	}
}
