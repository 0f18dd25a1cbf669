package online

import (
	"cmp"
	"math"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
	"example.com/headstart/predict"
)

// Viewpoint says how an [Archive] is to be seen.
type Viewpoint struct {
	// Player is whose side it is seen from, and Fog hides what that player could not see.
	Player game.Player
	Fog    bool
	// AsDrawn puts that player's units ahead of the host's time and the others behind it, by its [Clocks], and shows
	// harm to its units once word of it could have come. It is a reconstruction: the client's other wrong guesses are not in it.
	AsDrawn bool
}

// clock is one of the times that a screen shows at once.
type clock uint8

const (
	ownClock    clock = iota // at which own units are drawn
	heardClock               // of the newest snapshot, which says what they have suffered
	remoteClock              // at which the rest is drawn
	clocks
)

// Screen makes views of an archive, one after another, as a client does of a match.
type Screen struct {
	lookup
	view   View
	before []Unit
	army   []game.Unit // the viewpoint's, as last heard of
	fogged game.Rules
	clear  game.Rules
	world  *game.World       // for what today's rules let a player know of casts and wells
	last   predict.Moment    // of the last view
	shown  [clocks]game.Tick // the last whose events have been given
}

// NewScreen returns one that has shown nothing yet.
func (r *Replay) NewScreen() *Screen { return newScreen(r) }

func newScreen(a Archive) *Screen {
	rules := a.playedBy()
	s := &Screen{lookup: newLookup(a), fogged: *rules, clear: *rules, world: game.NewWorld(*rules), shown: [clocks]game.Tick{-1, -1, -1}}
	s.clear.Fog = false
	return s
}

// Show returns the view at a moment of the host's time. It is valid until the next call. It has events
// only if the moment is a little after the last one shown, so going backward or seeking is silent.
func (s *Screen) Show(at predict.Moment, from Viewpoint) (*View, error) {
	first, last := s.archive.Ticks()
	within := func(m predict.Moment) predict.Moment { return min(max(m, predict.Moment(first)), predict.Moment(last)) }
	s.err = nil
	now, v := s.at(game.Tick(within(at))), &s.view
	s.before, v.Units = v.Units, s.before
	*v = View{Match: 1, Player: from.Player, Rules: &s.clear, Watching: true, Units: v.Units[:0], Casts: v.Casts[:0], Events: v.Events[:0]}
	if from.Fog {
		v.Rules = &s.fogged
	}
	for _, seat := range s.at(min(max(game.Tick(at), first+1), last)).Seats { // a host records its first tick before anyone has sat down
		if game.Player(seat.Player) <= game.MaxPlayers {
			v.Seats[seat.Player] = client.Seat{Name: lobby.CleanText(seat.Name, lobby.MaxName), Bot: seat.Bot, Ping: seat.RoundTrip.Duration()}
		}
	}
	var c Clocks
	if from.AsDrawn {
		c = now.Clocks(from.Player)
		v.Predicting, v.Stats.RoundTrip, v.Stats.Lead, v.Stats.Delay = c.Lead > 0, c.RoundTrip, c.Lead, c.Delay
	}
	times := [clocks]predict.Moment{within(at + s.span(c.Lead)), within(at + s.span(min(c.Lead, -c.OneWay()))), within(at - s.span(c.Delay))}
	own, remote := times[ownClock], times[remoteClock]
	v.OwnTick, v.RemoteTick, v.Elapsed = float64(own), float64(remote), timeOf(own, v.Rules.TickRate)

	if s.place(own, from, true); times[heardClock] < own {
		s.holdBack(own, game.Tick(times[heardClock]))
	}
	s.place(remote, from, false)
	slices.SortFunc(v.Units, func(a, b Unit) int { return cmp.Compare(a.ID, b.ID) })
	s.animate()
	for c, m := range times {
		s.events(clock(c), game.Tick(m), from, at >= s.last)
	}
	s.last = at
	s.standing(own, remote, from)
	if s.err != nil {
		return nil, s.err
	}
	return v, nil
}

// place adds the viewpoint's own units, or else the others, as they were at a moment.
func (s *Screen) place(m predict.Moment, from Viewpoint, own bool) {
	tick, share := m.Split()
	a, b, rules := s.at(game.Tick(tick)), s.at(game.Tick(tick)+1), s.view.Rules
	for i := range a.Units {
		was := &a.Units[i]
		if (was.Player == from.Player) != own || from.Fog && !a.Sees(from.Player, was) {
			continue
		}
		next := game.Find(b.Units, was.ID)
		if next == nil || next.Blinked != was.Blinked || b.Tick != a.Tick+1 {
			next = was
		}
		u := unitAt(was, predict.Lerp(tiles(was.Pos), tiles(next.Pos), share))
		u.Facing = predict.LerpAngle(u.Facing, next.Facing.Radians(), share)
		if next != was {
			u.Speed = tiles(next.Pos).Sub(tiles(was.Pos)).Len() * float64(rules.TickRate)
		}
		if u.HostFacing = u.Facing; next.Act.Doing == game.Leaping {
			u.Doing, u.Height = game.Leaping, leapHeight(rules.Kinds.Ability(u.Kind), next.Act.Since, m, rules.TickRate)
		}
		if own || !from.Fog {
			u.intend(&was.Motion, m, rules.TickRate)
		}
		u.reload(rules, float64(m))
		s.view.Units = append(s.view.Units, u)
	}
}

func unitAt(u *game.Unit, pos predict.Vec) Unit {
	return Unit{
		ID: u.ID, Player: u.Player, Kind: u.Kind, Hull: u.Hull, Shield: u.Shield, Firing: u.Firing, target: u.Target, Doing: u.Act.Doing,
		Pos: pos, Data: pos, Host: pos, Facing: u.Facing.Radians(), HostFacing: u.Facing.Radians(), Speed: tiles(u.Velocity).Len(),
	}
}

// holdBack takes out of the own units, which have been placed at a moment, what had happened since the tick
// that was last heard of. Those that have died since then walk on, and those that have been built are not there yet.
func (s *Screen) holdBack(own predict.Moment, heard game.Tick) {
	v := &s.view
	s.army = slices.DeleteFunc(append(s.army[:0], s.at(heard).Units...), func(u game.Unit) bool { return u.Player != v.Player })
	v.Units = slices.DeleteFunc(v.Units, func(u Unit) bool { return game.Find(s.army, u.ID) == nil })
	alive := v.Units
	for i := range s.army {
		known := &s.army[i]
		if u := find(alive, known.ID); u != nil {
			u.Hull, u.Shield = known.Hull, known.Shield
		}
	}
	for i := range s.army {
		if known := &s.army[i]; find(alive, known.ID) == nil {
			v.Units = append(v.Units, unitAt(known, s.where(*known, heard, own)))
		}
	}
}

// animate carries each unit's walk on from the last view.
func (s *Screen) animate() {
	for i := range s.view.Units {
		u := &s.view.Units[i]
		if was := find(s.before, u.ID); was != nil {
			u.Walked = was.Walked + math.Min(u.Pos.Sub(was.Pos).Len(), 1)
		}
	}
}

// events adds those that go by one clock, from the last view up to a tick.
func (s *Screen) events(c clock, tick game.Tick, from Viewpoint, onward bool) {
	v, since := &s.view, s.shown[c]
	if onward && tick < since && since-tick <= maxShotTicks {
		return // only the player's clock has been set back, and these have been shown
	}
	if s.shown[c] = tick; !onward || tick-since > maxShotTicks || since < 0 || !from.AsDrawn && c != remoteClock {
		return
	}
	given := len(v.Events)
	for t := since + 1; t <= tick; t++ {
		if was, now := s.at(t-1), s.at(t); now.Tick == was.Tick+1 {
			s.unitEvents(was, now, from)
			s.castEvents(was, now, from)
		}
	}
	if !from.AsDrawn {
		return
	}
	added := slices.DeleteFunc(v.Events[given:], func(e Event) bool { return clockOf(&e, from.Player) != c })
	v.Events = v.Events[:given+len(added)]
	for i := range added { // they happen where their units are drawn, which may be at another time
		e := &added[i]
		if u := s.drawn(e.Unit); u != nil && e.Kind == Shot {
			e.From = u.Pos
		} else if u != nil && c == heardClock {
			e.From, e.To = u.Pos, u.Pos
		}
		if target := s.drawn(e.Target); target != nil && e.Kind == Shot {
			e.To = target.Pos
		}
	}
}

// clockOf returns the one that a player's client shows an event by.
func clockOf(e *Event, p game.Player) clock {
	switch {
	case e.Player != p || e.Kind == Shot || e.Kind == Landed || e.Kind == Captured:
		return remoteClock
	case e.Kind == Teleported || e.Kind == CastBegun || e.Kind == Launched:
		return ownClock
	}
	return heardClock
}

func (s *Screen) drawn(id game.UnitID) *Unit {
	return cmp.Or(find(s.view.Units, id), find(s.before, id))
}

// standing adds the status, and the casts that are under way.
func (s *Screen) standing(own, remote predict.Moment, from Viewpoint) {
	v, now := &s.view, s.at(game.Tick(remote))
	if v.Status = now.Status(from.Player); from.Fog {
		v.Status = s.worldAt(now).Status(from.Player)
	}
	v.Planned = v.Status.Economy
	for i, m := range [...]predict.Moment{own, remote} {
		now := s.at(game.Tick(m))
		for _, spell := range now.Pending {
			if (spell.Player == from.Player) != (i == 0) {
				continue
			}
			if spell, ok := s.witness(now, from, spell); ok {
				ability, age := v.Rules.Kinds.Ability(spell.Kind), timeOf(m-predict.Moment(spell.Since-1), v.Rules.TickRate)
				c := Cast{Unit: spell.Caster, Player: spell.Player, Kind: spell.Kind, From: tiles(spell.From), To: tiles(spell.To), Confirmed: true}
				if c.Progress = predict.WindUp(age, ability.WindUp, true); c.Progress >= 1 && ability.Lasts > 0 {
					c.Flying, c.Progress = true, min(float64(age-ability.WindUp)/float64(ability.Lasts), 1)
				}
				v.Casts = append(v.Casts, c)
			}
		}
	}
}

func (s *Screen) worldAt(t *Recorded) *game.World {
	if s.world.Tick != t.Tick || len(s.world.Units) != len(t.Units) {
		s.world.Restore(t.State)
	}
	return s.world
}

// witness returns as much of a spell as a viewpoint shows.
func (s *Screen) witness(t *Recorded, from Viewpoint, spell game.Spell) (game.Spell, bool) {
	if !from.Fog || spell.Player == from.Player {
		return spell, true
	}
	return s.worldAt(t).Witness(from.Player, spell)
}

// unitEvents adds what a step did to units and wells.
func (s *Screen) unitEvents(was, now *Recorded, from Viewpoint) {
	v := &s.view
	emit := func(kind EventKind, t *Recorded, u *game.Unit, start, end game.Vec, target game.UnitID) {
		if !from.Fog || t.Sees(from.Player, u) {
			v.Events = append(v.Events, Event{
				Kind: kind, Unit: u.ID, UnitKind: u.Kind, Player: u.Player, Facing: u.Facing.Radians(), From: tiles(start), To: tiles(end), Target: target,
			})
		}
	}
	for i := range was.Units {
		if u := &was.Units[i]; game.Find(now.Units, u.ID) == nil {
			emit(Died, was, u, u.Pos, u.Pos, 0)
		}
	}
	for i := range now.Units {
		u := &now.Units[i]
		switch before := game.Find(was.Units, u.ID); {
		case before == nil:
			emit(Built, now, u, u.Pos, u.Pos, 0)
		case before.Blinked != u.Blinked && (!from.Fog || was.Sees(from.Player, before)):
			emit(Teleported, now, u, before.Pos, u.Pos, 0)
		case u.Hull < before.Hull:
			emit(Damaged, now, u, u.Pos, u.Pos, 0)
		case u.Shield < before.Shield:
			emit(Shielded, now, u, u.Pos, u.Pos, 0)
		}
		if u.Firing && v.Rules.NextShot(u.ID, u.Kind, now.Tick) == now.Tick {
			if target := game.Find(was.Units, u.Target); target != nil && (!from.Fog || was.Sees(from.Player, target)) {
				emit(Shot, now, u, u.Pos, target.Pos, target.ID)
			}
		}
	}
	before, after := was.Status(game.Neutral).Wells, now.Status(game.Neutral).Wells
	for i, place := range v.Rules.Wells {
		if after[i].Owner != before[i].Owner {
			v.Events = append(v.Events, Event{Kind: Captured, Player: after[i].Owner, From: tiles(place), To: tiles(place)})
		}
	}
}

// castEvents adds the casts that began, left or landed in a step.
func (s *Screen) castEvents(was, now *Recorded, from Viewpoint) {
	v := &s.view
	emit := func(kind EventKind, spell game.Spell) {
		if spell, ok := s.witness(now, from, spell); ok {
			v.Events = append(v.Events, Event{
				Kind: kind, Unit: spell.Caster, UnitKind: spell.Kind, Player: spell.Player, From: tiles(spell.From), To: tiles(spell.To), Target: spell.Hit,
			})
		}
	}
	for _, spell := range now.Spells {
		if emit(CastBegun, spell); spell.Hit != 0 {
			emit(Landed, spell)
		}
	}
	for spell, landed := range now.castsAfter(was) {
		ability := v.Rules.Kinds.Ability(spell.Kind)
		if landed {
			emit(Landed, spell)
		} else if ability.Lasts > 0 && now.Tick == spell.Since-1+v.Rules.TickRate.Ticks(ability.WindUp) {
			emit(Launched, spell)
		}
	}
}
