package game

// Status is what a player knows of a match, apart from its units.
type Status struct {
	Economy Economy               `net:"confirmed"`
	Wells   [MaxWells]Well        `net:"confirmed"` // as in [Rules.Wells]; who is taking one shows only while it is in sight
	Scores  [MaxPlayers + 1]Score `net:"confirmed"` // by team
	Out     [MaxPlayers + 1]bool  // by player: its team has lost its last Core
	Tallies [MaxPlayers + 1]Tally // by player; zero until the match is over
	Result  Result
}

// Status returns the match from p's side, with nothing hidden.
func (l *Ledger) Status(p Player) Status {
	return Status{Economy: l.economies[p], Wells: l.wells, Scores: l.scores, Out: l.out, Tallies: l.tallies, Result: l.result}
}

// Status returns what p knows of the match.
func (w *World) Status(p Player) Status {
	s := w.Ledger.Status(p)
	for i, place := range w.Rules.Wells {
		if well := &s.Wells[i]; well.Taker != Neutral && !w.seesPlace(p, place) {
			well.Taker, well.Due = Neutral, 0
		}
	}
	if !w.result.Over() {
		clear(s.Tallies[:])
	}
	return s
}

// Contact is what can be seen of another player's unit.
type Contact struct {
	Body
	Velocity     Vec // a second
	Hull, Shield Health
}

// Observation is all that a player in one seat knows at one tick. A bot plays from nothing else.
type Observation struct {
	Tick    Tick
	Status  Status
	Own     []Unit
	Others  []Contact // allies, and the enemies that are in sight; sorted by ID
	Threats []Spell   // the Barrages and Slams that have yet to land, as [World.Witness] shows them
}

// Observe fills o for p, reusing its memory.
func (w *World) Observe(p Player, o *Observation) {
	*o = Observation{Tick: w.Tick, Status: w.Status(p), Own: o.Own[:0], Others: o.Others[:0], Threats: o.Threats[:0]}
	for _, s := range w.Pending {
		if s, seen := w.Witness(p, s); seen {
			o.Threats = append(o.Threats, s)
		}
	}
	for i := range w.Units {
		switch u := &w.Units[i]; {
		case u.Player == p:
			o.Own = append(o.Own, *u)
		case w.Sees(p, i):
			o.Others = append(o.Others, Contact{
				Body: u.asBody(), Velocity: u.Velocity, Hull: u.Hull, Shield: u.Shield,
			})
		}
	}
}
