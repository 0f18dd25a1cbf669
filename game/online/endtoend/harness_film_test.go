package endtoend

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

// film is one unit as one player drew it, frame by frame.
type film struct {
	id    game.UnitID
	truth *truth
	shots []shot
}

// shot is one frame of a film.
type shot struct {
	online.Unit
	at     time.Time
	tick   float64 // at which the unit was drawn
	events []online.Event
	stats  client.Stats
}

// film follows a unit from the latest frame on.
func (p *player) film(id game.UnitID) *film {
	f := &film{id: id, truth: p.match.truth}
	f.shoot(p.view)
	p.films = append(p.films, f)
	return f
}

func (f *film) shoot(view *online.View) {
	i := slices.IndexFunc(view.Units, func(u online.Unit) bool { return u.ID == f.id })
	s := shot{Unit: view.Units[i], at: time.Now(), tick: view.RemoteTick, stats: view.Stats}
	if s.Player == view.Player {
		s.tick = view.OwnTick
	}
	for _, event := range view.Events {
		if event.Unit == f.id {
			s.events = append(s.events, event)
		}
	}
	f.shots = append(f.shots, s)
}

// cut discards all but the latest frame.
func (f *film) cut() { f.shots = slices.Delete(f.shots, 0, len(f.shots)-1) }

// errors returns how far each frame was from the truth at the tick that it showed, in tiles.
func (f *film) errors() (tiles samples) {
	for _, s := range f.shots {
		if place, ok := f.truth.place(f.id, s.tick); ok {
			tiles = append(tiles, s.Pos.Sub(place).Len())
		}
	}
	return tiles
}

// steps returns the moves from each frame to the next.
func (f *film) steps() (steps []predict.Vec) {
	for i, s := range f.shots[1:] {
		steps = append(steps, s.Pos.Sub(f.shots[i].Pos))
	}
	return steps
}

// longestStep returns the furthest that the unit went between two frames, in tiles.
func (f *film) longestStep() (tiles float64) {
	for _, step := range f.steps() {
		tiles = max(tiles, step.Len())
	}
	return tiles
}

// longestRetreat returns the furthest that the unit went west between two frames, in tiles.
func (f *film) longestRetreat() (tiles float64) {
	for _, step := range f.steps() {
		tiles = max(tiles, -step.X)
	}
	return tiles
}

// longestFreeze returns the longest time for which the unit stood on one spot.
func (f *film) longestFreeze() (longest time.Duration) {
	since := f.shots[0]
	for _, s := range f.shots {
		if s.Pos != since.Pos {
			since = s
		}
		longest = max(longest, s.at.Sub(since.at))
	}
	return longest
}

// firstMove returns the first frame in which the unit has left its spot, or -1.
func (f *film) firstMove() int {
	return slices.IndexFunc(f.shots, func(s shot) bool { return s.Pos != f.shots[0].Pos })
}

// nearest returns the frame that was drawn nearest to a tick.
func (f *film) nearest(tick float64) (best shot) {
	for _, s := range f.shots {
		if math.Abs(s.tick-tick) < math.Abs(best.tick-tick) {
			best = s
		}
	}
	return best
}

type samples []float64

func (s samples) mean() (mean float64) {
	for _, x := range s {
		mean += x / float64(len(s))
	}
	return mean
}

func (s samples) percentile(n int) float64 {
	return slices.Sorted(slices.Values(s))[(len(s)-1)*n/100]
}
