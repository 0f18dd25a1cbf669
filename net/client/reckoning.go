package client

import (
	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/predict"
)

// farError is the error, in tiles, from which a wrong reckoning is mended by a jump.
const farError = 3

// reckoning is the state of dead reckoning, while that is the way of following.
type reckoning struct {
	mending predict.Mending
	units   []reckoned // one for each in the newest sample
	spare   []reckoned
}

type reckoned struct {
	id    game.UnitID
	since game.Tick
	key   snapshot.Key
	predict.Reckoner
}

// reckon gives each unit the key that the newest sample has for it.
func (in *interpolation) reckon() {
	if in.following != Reckon {
		return
	}
	r := &in.reckoning
	old, units := r.units, r.spare[:0]
	for _, s := range in.buffer.Newest().State {
		for len(old) > 0 && old[0].id < s.ID {
			old = old[1:]
		}
		u, known := reckoned{id: s.ID, since: s.Since}, len(old) > 0 && old[0].id == s.ID && old[0].since == s.Since
		if known {
			u = old[0]
		}
		if !known || u.key != s.origin {
			u.key = s.origin
			u.Mend(timeOf(in.drawn, in.rules.TickRate), fixOf(&u.key, in.rules.TickRate), r.mending, farError)
		}
		units = append(units, u)
	}
	r.units, r.spare = units, r.units
}

// placeReckoned appends the units where they are guessed to be at m. Only their
// place is a guess: all else is the host's last word.
func (in *interpolation) placeReckoned(m predict.Moment, units []Unit) []Unit {
	r, newest := &in.reckoning, in.buffer.Newest().State
	now := timeOf(m, in.rules.TickRate)
	for i := range newest {
		u := newest[i].unit()
		u.Pos = r.units[i].At(now)
		if leap := in.act(&u, m); leap != nil && u.Doing != game.Leaping && newest[i].Tick <= leap.Lands(&in.rules) {
			// Its key still says that it is flying, but where it stops is known.
			u.Pos = tiles(leap.To)
			r.units[i].Mend(now, predict.Fix{At: now, Pos: u.Pos}, predict.MendJump, farError)
		}
		units = append(units, u)
	}
	return units
}
