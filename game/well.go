package game

import "time"

// WellRadius is how near a unit must be to stand on a well.
const WellRadius = 5 * Tile / 2

// How long one team must stand on a well, unopposed, to take it.
const (
	TakeTime  = 5 * time.Second  // from nobody
	SeizeTime = 10 * time.Second // from an enemy
)

// Well is the state of one of the map's wells.
type Well struct {
	Owner Player // or Neutral
	Taker Player // who is taking it, or Neutral
	Due   Tick   // when it will be the taker's
}

// Takes returns how long taking the well lasts in all.
func (w Well) Takes() time.Duration {
	if w.Owner == Neutral {
		return TakeTime
	}
	return SeizeTime
}

// contest advances the taking of each well.
func (w *World) contest() {
	for i, place := range w.Rules.Wells {
		well := &w.wells[i]
		switch holder := w.holder(place); {
		case holder == Neutral || !w.Rules.Hostile(holder, well.Owner):
			well.Taker, well.Due = Neutral, 0
		case w.Rules.Hostile(holder, well.Taker):
			well.Taker, well.Due = holder, w.Tick+w.Rules.TickRate.Ticks(well.Takes())
		case w.Tick >= well.Due:
			*well = Well{Owner: well.Taker}
		}
	}
}

// holder returns a player of the only team that stands on a well, or Neutral.
func (w *World) holder(place Vec) Player {
	var first *Unit
	for _, i := range w.near(place, WellRadius) {
		switch u := &w.Units[i]; {
		case u.Hull == 0 || !u.Pos.Within(WellRadius, place):
		case first == nil:
			first = u
		case w.Rules.Hostile(first.Player, u.Player):
			return Neutral
		}
	}
	if first == nil {
		return Neutral
	}
	return first.Player
}

func (w *World) wellsHeld(team Team) (n int) {
	for _, well := range w.wells {
		if well.Owner != Neutral && w.Rules.Team(well.Owner) == team {
			n++
		}
	}
	return n
}
