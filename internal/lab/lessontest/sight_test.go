package lessontest

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

// A sight reports whether something is to be seen in frame i of a film. It may
// look at any other frame, and there is always one before.
type sight func(f *film, i int) bool

// figure is one unit in one frame.
type figure struct {
	*online.Unit
	was   *online.Unit // in the frame before
	frame frame
	film  *film
	index int
}

// step is how far it has moved on the screen since the frame before.
func (u figure) step() float64 { return u.Pos.Sub(u.was.Pos).Len() }

// drawnError is how far one of another player's is drawn from where it was at the time being drawn.
func (u figure) drawnError() float64 { return u.film.truth.errorOf(u.Unit, u.frame.RemoteTick) }

// later returns it as it is drawn after d, or nil if the film or its life has ended by then.
func (u figure) later(d time.Duration) *online.Unit {
	if i, ok := u.film.after(u.index, d); ok {
		return u.film.frames[i].Find(u.ID)
	}
	return nil
}

func own(test func(figure) bool) sight   { return unitOf(1, test) }
func enemy(test func(figure) bool) sight { return unitOf(2, test) }

// unitOf is the sight of any unit of a player's that passes a test.
func unitOf(player game.Player, test func(figure) bool) sight {
	return func(f *film, i int) bool {
		now := f.frames[i]
		for j := range now.Units {
			u := &now.Units[j]
			if was := f.frames[i-1].Find(u.ID); u.Player == player && was != nil && test(figure{u, was, now, f, i}) {
				return true
			}
		}
		return false
	}
}

// sentOff is the sight of an order to a unit at rest, judged by how that unit is drawn d later.
func sentOff(d time.Duration, test func(before, after *online.Unit) bool) sight {
	return own(func(u figure) bool {
		after := u.later(d)
		return slices.Contains(u.frame.Ordered, u.ID) && u.was.Speed < 0.01 && after != nil && test(u.was, after)
	})
}

// event is the sight of an event of some kind that passes every test.
func event(kind online.EventKind, tests ...func(frame, online.Event) bool) sight {
	return func(f *film, i int) bool {
		return slices.ContainsFunc(f.frames[i].Events, func(e online.Event) bool {
			return e.Kind == kind && !slices.ContainsFunc(tests, func(test func(frame, online.Event) bool) bool { return !test(f.frames[i], e) })
		})
	}
}

// rail is the sight of a new account of a Rail that passes a test.
func rail(test func(frame, online.Rewind) bool) sight {
	return func(f *film, i int) bool {
		now := f.frames[i]
		return now.Rewind.At != f.frames[i-1].Rewind.At && test(now, now.Rewind)
	}
}

// throughout is the sight of something that has been seen in every frame for d.
func throughout(d time.Duration, seen sight) sight {
	return func(f *film, i int) bool {
		first, _ := f.after(i, -d)
		for ; i >= first; i-- {
			if i < 1 || !seen(f, i) {
				return false
			}
		}
		return true
	}
}

// followedBy is the sight of one thing, and of another between two delays after it.
func followedBy(first sight, least, most time.Duration, second sight) sight {
	return func(f *film, i int) bool {
		if !first(f, i) {
			return false
		}
		for d := least; d <= most; d += frameTime {
			if j, ok := f.after(i, d); ok && second(f, j) {
				return true
			}
		}
		return false
	}
}

func both(a, b sight) sight { return func(f *film, i int) bool { return a(f, i) && b(f, i) } }
func not(a sight) sight     { return func(f *film, i int) bool { return !a(f, i) } }
