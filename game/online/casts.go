package online

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

// casts follows each cast from its start to its effect. It stands apart from the
// prediction, so however often that is replayed, a cast is shown and sounded once.
type casts struct {
	presses int
	waiting []press // those that the host has yet to answer
	refused []press // and those that it has refused, until a frame says so
	shown   []showing
}

// press is one of the player's own casts or recalls.
type press struct {
	number  int
	order   predict.Seq
	unit    game.UnitID
	kind    game.Kind
	verdict game.Verdict
}

// showing is a cast that is being shown.
type showing struct {
	game.Spell
	press     int  // if it is predicted
	predicted bool // it began on the key press
	confirmed bool
	begun     bool
	flying    bool

	// seen is the unit that a predicted Rail was drawn striking, and seenAt where that was drawn.
	// For another's Rail they are the own unit that it was aimed at, as drawn when word of it came.
	seen                       game.UnitID
	seenAt                     predict.Vec
	guessed                    bool        // its hit was guessed, on the key press
	guessedHull, guessedShield game.Health // what that left the unit with

	start  predict.Moment // of the wind-up
	flight float64        // the share that the shell has flown
}

func (c *casts) press(order predict.Seq, unit game.UnitID, kind game.Kind) int {
	c.presses++
	c.waiting = append(c.waiting, press{number: c.presses, order: order, unit: unit, kind: kind})
	return c.presses
}

// awaited reports whether a unit has cast, and the host has yet to answer.
func (c *casts) awaited(unit game.UnitID) bool {
	return slices.ContainsFunc(c.waiting, func(p press) bool { return p.unit == unit })
}

// answer takes in the host's verdicts. A refusal breaks a cast off; an acceptance
// shows only with the spell that comes with it.
func (c *casts) answer(orders []client.Answer) {
	for _, o := range orders {
		if len(c.waiting) == 0 || c.waiting[0].order != o.Seq {
			continue
		}
		p := c.waiting[0]
		c.waiting = slices.Delete(c.waiting, 0, 1)
		if p.verdict = game.Verdict(o.Verdict); p.verdict != game.Accepted {
			c.refused = append(c.refused, p)
			c.shown = slices.DeleteFunc(c.shown, func(s showing) bool { return s.press == p.number && !s.confirmed })
		}
	}
}

// hear takes in the host's word of a cast.
func (p *play) hear(spell game.Spell) {
	if effect := p.rules.Kinds.Ability(spell.Kind).Effect; effect == game.Dash || effect == game.Leap {
		p.moves = append(p.moves, spell)
	}
	for _, v := range p.viewers {
		v.confirm(spell)
	}
}

// confirm starts to show a cast, unless it is one that is being shown already.
func (v *viewer) confirm(spell game.Spell) {
	i := slices.IndexFunc(v.casts.shown, func(s showing) bool { return !s.confirmed && s.Caster == spell.Caster })
	if i < 0 {
		s := showing{Spell: spell, confirmed: true}
		// An own unit dies with this snapshot, and may be gone by the time that the shot is shown.
		if u := v.view.Find(spell.Mark); u != nil && u.Player == v.view.Player {
			s.seen, s.seenAt = u.ID, u.Pos
		}
		v.casts.shown = append(v.casts.shown, s)
		return
	}
	v.casts.shown[i].Spell, v.casts.shown[i].confirmed = spell, true
}

// showCasts adds every cast under way to the view, with the events that are due.
func (v *viewer) showCasts(frame time.Duration) {
	for _, r := range v.casts.refused {
		e := Event{Kind: Refused, Unit: r.unit, UnitKind: r.kind, Player: v.view.Player, Verdict: r.verdict, Press: r.number}
		if u := v.drawn(r.unit); u != nil {
			e.From, e.To = u.Pos, u.Pos
		}
		v.emit(e)
	}
	v.casts.refused, v.view.Casts = v.casts.refused[:0], v.view.Casts[:0]
	kept := v.casts.shown[:0]
	for _, s := range v.casts.shown {
		if v.show(&s, frame) {
			kept = append(kept, s)
		}
	}
	v.casts.shown = kept
}

// show brings one cast up to this frame, and reports whether there is more of it to come.
func (v *viewer) show(s *showing, frame time.Duration) bool {
	rate, ability := v.rules.TickRate, v.rules.Kinds.Ability(s.Kind)
	own, remote := predict.Moment(v.view.OwnTick), predict.Moment(v.view.RemoteTick)
	// A blast is timed by the clock of those whom it may hit. An enemy's is thus
	// joined part-way, and lands among own units just where the host will have them.
	lands := remote
	if ability.WindUp > 0 && v.rules.Hostile(v.view.Player, s.Player) {
		lands = own
	}
	now := lands
	if s.predicted {
		now = own
	}

	c := Cast{Unit: s.Caster, Player: s.Player, Kind: s.Kind, From: tiles(s.From), To: tiles(s.To), Confirmed: s.confirmed}
	if u := v.drawn(s.Caster); u != nil && !s.flying && ability.Effect != game.Leap {
		if c.From = u.Pos; ability.Effect == game.Slam {
			c.To = u.Pos
		}
	}
	victim := v.drawn(s.Hit)
	if victim != nil {
		c.To = victim.Pos
	}
	emit := func(kind EventKind) {
		v.emit(Event{Kind: kind, Unit: s.Caster, UnitKind: s.Kind, Player: s.Player, From: c.From, To: c.To, Target: s.Hit, Press: s.press})
	}

	if !s.confirmed && !v.casts.awaited(s.Caster) && v.newest() > s.Since+rate.Ticks(client.Horizon) {
		return false // accepted, but word of it was lost in an outage
	}
	if !s.begun {
		if s.start = predict.Moment(s.Since - 1); now < s.start && !s.predicted {
			return true
		}
		s.begun = true
		emit(CastBegun)
	}
	if ability.WindUp == 0 {
		if !s.confirmed || remote < predict.Moment(s.Since) {
			return true
		}
		if s.Hit != 0 {
			emit(Landed)
		}
		v.noteRewind(s)
		return false
	}

	if !s.flying {
		if c.Progress = predict.WindUp(timeOf(now-s.start, rate), ability.WindUp, s.confirmed); c.Progress < 1 {
			v.view.Casts = append(v.view.Casts, c)
			return true
		}
		if ability.Lasts == 0 {
			emit(Landed)
			return false
		}
		s.flying, s.From = true, game.At(c.From.X, c.From.Y)
		emit(Launched)
		// A shell first heard of in mid-air is shown there. One's own leaves the barrel, however late.
		if !s.predicted {
			s.flight = float64(timeOf(now-s.start, rate)-ability.WindUp) / float64(ability.Lasts)
		}
		frame = 0
	}
	left := timeOf(predict.Moment(s.Lands(v.rules))-lands, rate)
	if left <= 0 {
		emit(Landed)
		return false
	}
	s.flight += (1 - s.flight) * float64(frame) / float64(frame+left)
	c.Flying, c.Progress = true, min(s.flight, 1)
	v.view.Casts = append(v.view.Casts, c)
	return true
}
