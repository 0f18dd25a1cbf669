package client

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

const (
	// maxTurn is the fastest that a unit is drawn turning, in radians a second.
	// It is above what the rules allow, so it only softens corrections.
	maxTurn = 4 * 2 * math.Pi
	// walkingShare is the share of its full speed from which a unit counts as
	// walking, and so is not drawn going backward. Below it, it is being jostled.
	walkingShare = 0.25
	// speedLag is the time over which the drawn speed follows the true one.
	speedLag = 50 * time.Millisecond
)

// stage is the presentation layer for one set of units. The data says where they
// are; the stage remembers where they were drawn, and lets the one catch up with
// the other. Nothing here ever feeds back into the data.
type stage struct {
	units   []Unit   // placed from the data, then settled into what is drawn; sorted by ID
	figures []figure // as of the last frame; sorted by ID
	spare   []figure
}

// figure is the memory of one drawn unit.
type figure struct {
	id       game.UnitID
	data     predict.Vec // where the data had it
	offset   predict.Vec // from there to where it was drawn
	expected predict.Vec // where the data would have it now, had no news come

	tier                  predict.Tier // of the correction being worked off
	blinked               game.Tick
	facing, speed, walked float64
}

// mark notes where the units are placed before the frame's news is taken in.
func (s *stage) mark(events *[]Event) {
	units := s.units
	for i := range s.figures {
		f := &s.figures[i]
		for len(units) > 0 && units[0].ID < f.id {
			units = units[1:]
		}
		f.expected = f.data
		if len(units) > 0 && units[0].ID == f.id {
			f.expected = units[0].Pos
			f.blink(&units[0], events)
		}
	}
}

// settle turns the placed units into drawn ones. If correct is set, whatever the
// news changed since mark is an error to be hidden; it returns the worst tier.
func (s *stage) settle(kinds *game.Kinds, smoother predict.Smoother, frame time.Duration, correct bool, events *[]Event) (worst predict.Tier) {
	old, figures := s.figures, s.spare[:0]
	for i := range s.units {
		u := &s.units[i]
		for len(old) > 0 && old[0].id < u.ID {
			old = old[1:]
		}
		f := figure{id: u.ID, data: u.Pos, expected: u.Pos, facing: u.Facing, blinked: u.blinked}
		if len(old) > 0 && old[0].id == u.ID {
			f = old[0]
		}
		if !correct {
			f.expected = u.Pos
			f.blink(u, events)
		}
		f.blinked = u.blinked // a blink that a rollback moves or undoes is a correction like any other
		was := f.data.Add(f.offset)
		tier := f.follow(u, kinds, smoother, frame)
		if tier == predict.Hard {
			jump := u.event(Teleported)
			jump.From = was
			*events = append(*events, jump)
		}
		worst, figures = max(worst, tier), append(figures, f)
	}
	s.figures, s.spare = figures, s.figures
	return worst
}

// blink makes f jump with u, if u has jumped. That is no error, and needs no hiding.
func (f *figure) blink(u *Unit, events *[]Event) {
	if f.blinked != u.blinked {
		jump := u.event(Teleported)
		jump.From = f.data.Add(f.offset)
		*events = append(*events, jump)
		f.data, f.offset, f.blinked = u.Pos, predict.Vec{}, u.blinked
	}
}

// follow brings f up to u's data, and then sets u to what is drawn.
func (f *figure) follow(u *Unit, kinds *game.Kinds, smoother predict.Smoother, frame time.Duration) (tier predict.Tier) {
	seconds, was := frame.Seconds(), f.data.Add(f.offset)
	walk := f.expected.Sub(f.data)
	if walk.Len() < walkingShare*kinds.Stats(u.Kind).Speed.Tiles()*seconds {
		walk = predict.Vec{}
	}
	f.offset, tier = smoother.Absorb(f.offset, u.Pos.Sub(f.expected))
	f.data, f.offset = u.Pos, smoother.For(u.Confidence).Shrink(f.offset, walk, frame)
	u.Pos = f.data.Add(f.offset)
	if tier != predict.Exact || f.offset == (predict.Vec{}) {
		f.tier = tier
	}
	u.Data, u.Tier = f.data, f.tier

	if tier == predict.Hard {
		f.facing = u.Facing
	} else if frame > 0 {
		moved := u.Pos.Sub(was).Len()
		f.walked += moved
		f.speed += (moved/seconds - f.speed) * min(seconds/speedLag.Seconds(), 1)
		turn := math.Remainder(u.Facing-f.facing, 2*math.Pi)
		f.facing = math.Remainder(f.facing+min(max(turn, -maxTurn*seconds), maxTurn*seconds), 2*math.Pi)
	}
	u.Facing, u.Speed, u.Walked = f.facing, f.speed, f.walked
	return tier
}

// merge appends a and b, which are sorted by ID, so that the result is too.
func merge(units, a, b []Unit) []Unit {
	for len(a) > 0 && len(b) > 0 {
		if b[0].ID < a[0].ID {
			a, b = b, a
		}
		units, a = append(units, a[0]), a[1:]
	}
	return append(append(units, a...), b...)
}

func (c *Corrections) count(tier predict.Tier) {
	switch tier {
	case predict.Exact:
	case predict.Accepted:
		c.Accepted++
	case predict.Smooth:
		c.Smooth++
	case predict.Hard:
		c.Hard++
	}
}
