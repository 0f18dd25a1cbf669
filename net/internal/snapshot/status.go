package snapshot

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

// statusRecord is a [game.Status] as numbers to subtract.
type statusRecord [11 + game.MaxQueue + 3*game.MaxWells + 5*(int(game.MaxPlayers)+1)]int64

const (
	statusOrder bitio.Order = 2
	maxChange               = 1 << 40
)

// status walks s's fields, those that change every second first.
func (w *walk) status(s *game.Status) {
	e := &s.Economy
	number(w, &e.Energy)
	for i := range s.Scores {
		number(w, &s.Scores[i])
	}
	number(w, &e.Income)
	number(w, &e.Supply)
	number(w, &e.Ready)
	number(w, &e.Queued)
	for i := range e.Queue {
		number(w, &e.Queue[i])
	}
	w.flag(&e.Repeat)
	w.vec(&e.Rally)
	for i := range s.Wells {
		number(w, &s.Wells[i].Owner)
		number(w, &s.Wells[i].Taker)
		number(w, &s.Wells[i].Due)
	}
	for i := range s.Tallies {
		w.flag(&s.Out[i])
		number(w, &s.Tallies[i].Built)
		number(w, &s.Tallies[i].Lost)
		number(w, &s.Tallies[i].Killed)
	}
	number(w, &s.Result.Ending)
	number(w, &s.Result.Winner)
	number(w, &s.Result.Tick)
}

// writeStatus writes how s differs from base.
func writeStatus(w *bitio.Writer, base, s *game.Status) {
	if *base != *s {
		var from, to statusRecord
		(&walk{numbers: from[:]}).status(base)
		(&walk{numbers: to[:]}).status(s)
		next := 0
		for i := range to {
			if to[i] != from[i] {
				w.Bool(true)
				w.Uint(int64(i-next), 0)
				w.Int(to[i]-from[i], statusOrder)
				next = i + 1
			}
		}
	}
	w.Bool(false)
}

// readStatus makes s from base, and fails r if anything in it could not index a table.
func readStatus(r *bitio.Reader, base, s *game.Status) {
	var fields statusRecord
	(&walk{numbers: fields[:]}).status(base)
	for next := 0; r.Bool() && r.Require(next < len(fields)); next++ {
		next += int(r.Uint(0, int64(len(fields)-1-next)))
		fields[next] += r.Int(statusOrder, maxChange)
	}
	(&walk{numbers: fields[:], filling: true}).status(s)

	r.Require(s.Economy.Queued <= game.MaxQueue && s.Result.Winner <= game.Team(game.MaxPlayers) && s.Result.Ending.Valid() &&
		!slices.ContainsFunc(s.Economy.Queue[:], func(k game.Kind) bool { return !k.Valid() }) &&
		!slices.ContainsFunc(s.Wells[:], func(w game.Well) bool { return max(w.Owner, w.Taker) > game.MaxPlayers }))
}
