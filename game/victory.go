package game

import (
	"math/bits"
	"time"
)

// Score is a team's points. Each well that it holds gives one a second.
type Score int32

// TimeLimit is the longest that a match lasts. It is won by the first team to
// [Rules.WinningScore], by the last with a Core, or by the one that leads by then.
const TimeLimit = 8 * time.Minute

const (
	// wellYield is what a well gives in a match that stays level to the end. The
	// rest of the time limit is for taking the wells from their Wardens.
	wellYield Score = 400
	// DefaultTarget is the target of a duel over five wells.
	DefaultTarget Score = 1000
	// MaxTarget is more than every well yields by the time limit.
	MaxTarget Score = 10_000
)

// target returns the points that win: a team's even share of what the wells
// yield, in round tens. Some team always has that share or more, so a match
// takes about as long with any number of wells and of teams.
func target(wells, teams int) Score {
	return wellYield * Score(max(wells, 1)) / Score(max(teams, 2)) / 10 * 10
}

// Ending says how a match was decided.
type Ending uint8

// The endings.
const (
	Undecided Ending = iota
	OnPoints
	LastCore
	OnTime
	Conceded // the last of the winner's enemies gave up
	endings
)

// Valid reports whether e is one of the endings.
func (e Ending) Valid() bool { return e < endings }

// Result is how a match has ended, if it has.
type Result struct {
	Ending Ending
	Winner Team // zero for a draw
	Tick   Tick
}

// Over reports whether the match has ended.
func (r Result) Over() bool { return r.Ending != Undecided }

// Tally counts a player's units, and those of other players that it has killed.
type Tally struct{ Built, Lost, Killed int32 }

// Concede has a team give up. It is out in the next step, as if its Cores had fallen.
func (w *World) Concede(team Team) { w.conceding |= team.alone() }

// judge keeps the score, and ends the match when it is decided.
func (w *World) judge() {
	var standing teamSet
	for i := range w.Units {
		if u := &w.Units[i]; u.Kind == Core && u.Hull > 0 {
			standing |= w.Rules.Team(u.Player).alone()
		}
	}
	ending := LastCore
	if standing&w.conceding != 0 {
		standing, ending = standing&^w.conceding, Conceded
	}
	w.eliminate(standing)

	var leader Team
	best := Score(-1)
	for team := Team(1); team <= Team(MaxPlayers); team++ {
		if standing&team.alone() == 0 {
			continue
		}
		if w.Tick%Tick(w.Rules.TickRate) == 0 {
			w.scores[team] += Score(w.wellsHeld(team))
		}
		if score := w.scores[team]; score > best {
			leader, best = team, score
		} else if score == best {
			leader = 0
		}
	}

	switch {
	case bits.OnesCount8(uint8(standing)) <= 1:
		w.end(ending, leader)
	case best >= w.Rules.WinningScore():
		w.end(OnPoints, leader)
	case w.Tick >= w.Rules.TickRate.Ticks(TimeLimit):
		w.end(OnTime, leader)
	}
}

// eliminate takes the army and the wells of every team that is no longer standing.
func (w *World) eliminate(standing teamSet) {
	for p := Player(1); int(p) <= len(w.Rules.Starts); p++ {
		if w.out[p] || standing&w.Rules.Team(p).alone() != 0 {
			continue
		}
		w.out[p] = true
		for i := range w.Units {
			if w.Units[i].Player == p {
				w.Units[i].Hull = 0
			}
		}
		for i := range w.wells {
			if w.wells[i].Owner == p {
				w.wells[i] = Well{}
			}
		}
	}
}

func (w *World) end(ending Ending, winner Team) {
	w.result = Result{Ending: ending, Winner: winner, Tick: w.Tick}
	w.Pending = nil
	for i := range w.Units {
		u := &w.Units[i]
		u.begin(Stop)
		u.Pos, u.Act, u.Velocity = u.Ground(), Act{}, Vec{}
	}
}
