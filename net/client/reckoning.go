package client

import (
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// farError is the error from which a wrong reckoning is mended by a jump.
const farError = 3

// reckoned is one entity under dead reckoning.
type reckoned struct {
	origin replicate.Origin // that its course is from
	predict.Reckoner
}

// reckon gives each entity the course that the newest sample has for it.
func (in *interpolation[S]) reckon() {
	if in.following != Reckon {
		return
	}
	for list, points := range in.buffer.Newest().State.lists {
		old, next := in.reckoned[list], in.spare[:0]
		for i := range points {
			origin := &points[i].origin
			for len(old) > 0 && old[0].origin.ID < origin.ID {
				old = old[1:]
			}
			var r reckoned
			if len(old) > 0 && old[0].origin.ID == origin.ID && old[0].origin.Since == origin.Since {
				r = old[0]
			}
			if r.origin != *origin {
				r.origin = *origin
				r.Mend(in.rate.Time(in.drawn), in.fix(&origin.Pose), in.mending, farError)
			}
			next = append(next, r)
		}
		in.reckoned[list], in.spare = next, in.reckoned[list]
	}
}

// placeReckoned appends a list's entities where they are guessed to be at m. Only their
// place is a guess: all else is the host's last word.
func (in *interpolation[S]) placeReckoned(list int, m predict.Moment, own bool, figures []Figure) []Figure {
	now, points := in.rate.Time(m), in.buffer.Newest().State.lists[list]
	for i := range points {
		p, r := &points[i], &in.reckoned[list][i]
		figures = append(figures, p.figure(p, own, 0, i))
		f := &figures[len(figures)-1]
		if in.from, in.to = p.Pose, p.Pose; in.presenter.Follow(f, &in.from, &in.to, m) {
			r.Mend(now, predict.Fix{At: now, Pos: f.Pos}, predict.MendJump, farError) // the game knows better
		} else {
			f.Pos = r.At(now)
		}
	}
	return figures
}
