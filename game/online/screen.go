package online

import (
	"cmp"
	"math"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
	"example.com/headstart/predict"
)

// Viewpoint says how a replay is to be seen.
type Viewpoint struct {
	// Player is whose side it is seen from, and Fog hides what that player could not see.
	Player game.Player
	Fog    bool
	// AsDrawn puts that player's units ahead of the host's time and the others behind it, as its client drew
	// them. It is a reconstruction: the client's wrong guesses, and its corrections, are not in a replay.
	AsDrawn bool
}

// Screen makes views of a replay, one after another, as a client does of a match.
type Screen struct {
	replay *Replay
	view   View
	before []Unit
	fogged game.Rules
	clear  game.Rules
	world  *game.World // for what today's rules let a player know of casts and wells
	shown  game.Tick   // the last whose events have been given
}

// NewScreen returns one that has shown nothing yet.
func (r *Replay) NewScreen() *Screen {
	s := &Screen{replay: r, fogged: *r.Rules, clear: *r.Rules, world: game.NewWorld(*r.Rules), shown: -1}
	s.clear.Fog = false
	return s
}

// Show returns the view at a moment of the host's time. It is valid until the next call. It has events
// only if the moment is a little after the last one shown, so going backward or seeking is silent.
func (s *Screen) Show(at predict.Moment, from Viewpoint) (*View, error) {
	first, last := s.replay.Ticks()
	within := func(m predict.Moment) predict.Moment { return min(max(m, predict.Moment(first)), predict.Moment(last)) }
	now, err := s.replay.At(game.Tick(within(at)))
	if err != nil {
		return nil, err
	}
	v, own, remote := &s.view, within(at), within(at)
	s.before, v.Units = v.Units, s.before
	*v = View{Match: 1, Player: from.Player, Rules: &s.clear, Watching: true, Units: v.Units[:0], Casts: v.Casts[:0], Events: v.Events[:0]}
	if from.Fog {
		v.Rules = &s.fogged
	}
	for _, seat := range now.Seats {
		if game.Player(seat.Player) <= game.MaxPlayers {
			v.Seats[seat.Player] = client.Seat{Name: lobby.CleanText(seat.Name, lobby.MaxName), Bot: seat.Bot, Ping: seat.RoundTrip.Duration()}
		}
	}
	if seat, _ := now.Seat(from.Player); from.AsDrawn {
		ticks := func(d record.Milliseconds) predict.Moment {
			return predict.Moment(d) * predict.Moment(v.Rules.TickRate) / 1000
		}
		own, remote = within(at+ticks(seat.Lead)), within(at-ticks(seat.Delay))
		v.Predicting, v.Stats.RoundTrip, v.Stats.Lead, v.Stats.Delay = seat.Lead > 0, seat.RoundTrip.Duration(), seat.Lead.Duration(), seat.Delay.Duration()
	}
	v.OwnTick, v.RemoteTick, v.Elapsed = float64(own), float64(remote), timeOf(own, v.Rules.TickRate)

	if err := cmp.Or(s.place(own, from, true), s.place(remote, from, false)); err != nil {
		return nil, err
	}
	slices.SortFunc(v.Units, func(a, b Unit) int { return cmp.Compare(a.ID, b.ID) })
	s.animate()
	return v, s.happenings(remote, from)
}

// place adds the viewpoint's own units, or else the others, as they were at a moment.
func (s *Screen) place(m predict.Moment, from Viewpoint, own bool) error {
	tick, share := m.Split()
	a, err := s.replay.At(game.Tick(tick))
	if err != nil {
		return err
	}
	b, err := s.replay.At(game.Tick(tick) + 1)
	if err != nil {
		return err
	}
	rules := s.view.Rules
	for i := range a.Units {
		was := &a.Units[i]
		if (was.Player == from.Player) != own || from.Fog && !a.Sees(from.Player, was) {
			continue
		}
		next := game.Find(b.Units, was.ID)
		if next == nil || next.Blinked != was.Blinked || b.Tick != a.Tick+1 {
			next = was
		}
		pos := predict.Lerp(tiles(was.Pos), tiles(next.Pos), share)
		u := Unit{
			ID: was.ID, Player: was.Player, Kind: was.Kind, Hull: was.Hull, Shield: was.Shield, Firing: was.Firing, target: was.Target,
			Pos: pos, Data: pos, Host: pos, Facing: predict.LerpAngle(was.Facing.Radians(), next.Facing.Radians(), share),
			Speed: tiles(next.Pos).Sub(tiles(was.Pos)).Len() * float64(rules.TickRate), Doing: was.Act.Doing,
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
	return nil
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

// happenings adds the status and the casts at a moment, and the events since the last view.
func (s *Screen) happenings(m predict.Moment, from Viewpoint) error {
	v, tick := &s.view, game.Tick(m)
	since := s.shown
	if s.shown = tick; since > tick || tick-since > maxShotTicks || since < 0 {
		since = tick
	}
	for t := since + 1; t <= tick; t++ {
		was, err := s.replay.At(t - 1)
		if err != nil {
			return err
		}
		now, err := s.replay.At(t)
		if err != nil {
			return err
		}
		if now.Tick == was.Tick+1 {
			s.unitEvents(was, now, from)
			s.castEvents(was, now, from)
		}
	}

	now, err := s.replay.At(tick)
	if err != nil {
		return err
	}
	if v.Status = now.Status(from.Player); from.Fog {
		v.Status = s.worldAt(now).Status(from.Player)
	}
	v.Planned = v.Status.Economy
	for _, spell := range now.Pending {
		if spell, ok := s.witness(now, from, spell); ok {
			ability, age := v.Rules.Kinds.Ability(spell.Kind), timeOf(m-predict.Moment(spell.Since-1), v.Rules.TickRate)
			c := Cast{Unit: spell.Caster, Player: spell.Player, Kind: spell.Kind, From: tiles(spell.From), To: tiles(spell.To), Confirmed: true}
			if c.Progress = predict.WindUp(age, ability.WindUp, true); c.Progress >= 1 && ability.Lasts > 0 {
				c.Flying, c.Progress = true, min(float64(age-ability.WindUp)/float64(ability.Lasts), 1)
			}
			v.Casts = append(v.Casts, c)
		}
	}
	return nil
}

func (s *Screen) worldAt(t *Recorded) *game.World {
	if s.world.Tick != t.Tick || len(s.world.Units) != len(t.Units) {
		s.world.Restore(t.State)
	}
	return s.world
}

// witness returns as much of a spell as a viewpoint shows.
func (s *Screen) witness(t *Recorded, from Viewpoint, spell game.Spell) (game.Spell, bool) {
	if !from.Fog {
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
	for _, spell := range was.Pending {
		ability := v.Rules.Kinds.Ability(spell.Kind)
		if !slices.Contains(now.Pending, spell) {
			emit(Landed, spell)
		} else if ability.Lasts > 0 && now.Tick == spell.Since-1+v.Rules.TickRate.Ticks(ability.WindUp) {
			emit(Launched, spell)
		}
	}
}
