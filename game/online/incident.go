package online

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

// IncidentKind says what an [Incident] is.
type IncidentKind uint8

// The kinds of incident.
const (
	// Aimed is a Rail or a Slam, which the host tests against what its caster saw.
	Aimed IncidentKind = iota + 1
	// Shelled is a Barrage's landing, on whatever is there by then.
	Shelled
	// Gunfire is an ordinary attack, which the host makes by itself.
	Gunfire
	// Corrected is a rollback that moved a unit on its owner's screen.
	Corrected
)

// Cause is why a prediction was wrong, as far as the host's record shows.
type Cause uint8

// The causes.
const (
	UnknownCause Cause = iota
	OrderRefused
	Stunned
	OrderLate
	Blocked
	Fighting
)

// Party is a unit in an incident, and the clocks of its player.
type Party struct {
	Clocks
	Unit game.UnitID // zero if it is not known
	Kind game.Kind
}

// Incident is a shot, a death or a correction, with all that explains it. Places are in tiles.
type Incident struct {
	Kind            IncidentKind
	Tick            game.Tick
	Shooter, Target Party // a correction has only a target
	Hit, Killed     bool
	From            predict.Vec // where the shooter was

	// These are four places of the target. Seen is on the shooter's screen, Tested is where the host took it to be,
	// Actual is where it was, and Felt is on its owner's screen as word came. In a correction,
	// Felt is the wrong prediction, Tested the new one, and Actual is what the host's word said.
	Seen, Tested, Actual, Felt predict.Vec
	// Rewind is how far back the host went for Tested.
	Rewind time.Duration
	// Age is how much older than the host's time Seen was, and Overrun how much later Felt was.
	Age     Age
	Overrun Overrun

	Cause Cause // of a correction
	Hard  bool  // it jumped
}

// Age itemises how old a shooter's view is by the time that the host acts.
type Age struct {
	Downlink, Buffer    time.Duration // before it was drawn
	Click, Uplink, Wait time.Duration // of the order, if there was one. Click is from the frame that it was aimed on
	Scripted            time.Duration // what a script pretends to
}

// Sum returns the whole of it.
func (a Age) Sum() time.Duration {
	return a.Downlink + a.Buffer + a.Click + a.Uplink + a.Wait + a.Scripted
}

// Overrun itemises how far a prediction has run past a tick by the time that word of it comes.
type Overrun struct{ Downlink, Lead time.Duration }

// Sum returns the whole of it.
func (o Overrun) Sum() time.Duration { return o.Downlink + o.Lead }

func overrunOf(c Clocks) Overrun {
	if c.Lead <= 0 {
		return Overrun{}
	}
	return Overrun{c.OneWay(), c.Lead}
}

// Inquiry finds out what happened in an archive, and why. It is not safe for concurrent use.
type Inquiry struct {
	lookup
	links [linkTicks]links // each at its tick's remainder
}

// NewInquiry returns one into an archive.
func NewInquiry(a Archive) *Inquiry { return &Inquiry{lookup: newLookup(a)} }

// Rules returns those that the match is played by.
func (q *Inquiry) Rules() *game.Rules { return q.rules }

// Err returns why the archive could not be read, if it could not. Nothing more is found after that.
func (q *Inquiry) Err() error { return q.err }

// maxIncidents is the most that one tick gives of each kind, however large the battle.
const maxIncidents = 4

// maxCasts is how many of a tick's new casts are looked into, and how many that land. Each takes a look at every unit.
const maxCasts = 256

// strike is a shot that has been found, and has yet to be explained.
type strike struct {
	Incident
	target game.Unit // before the step
	spell  game.Spell
}

// Incidents returns those of a tick: every cast at somebody, every death, and every correction that a client reported.
func (q *Inquiry) Incidents(tick game.Tick) (found []Incident) {
	was, now := q.at(tick-1), q.at(tick)
	if now.Tick != tick || was.Tick != tick-1 {
		return nil
	}
	strikes := q.casts(was, now)
	for i, deaths := 0, 0; i < len(was.Units) && deaths < maxIncidents; i++ {
		u := &was.Units[i]
		if game.Find(now.Units, u.ID) == nil && !slices.ContainsFunc(strikes, func(s strike) bool { return s.Hit && s.target.ID == u.ID }) {
			if s, shot := q.gunfire(was, now, u); shot {
				strikes, deaths = append(strikes, s), deaths+1
			}
		}
	}
	seats := slices.Clone(now.Seats) // explaining reads other ticks
	for i := range strikes {
		found = append(found, q.explain(&strikes[i]))
	}
	for _, seat := range seats {
		if seat.Correction.Entity != 0 {
			found = q.appendCorrection(found, tick, game.Player(seat.Player), seat.Correction)
		}
	}
	return found
}

// LastShot returns the last ordinary shot at a unit or by it, in the two seconds up to a tick.
func (q *Inquiry) LastShot(id game.UnitID, until game.Tick) (Incident, bool) {
	for tick := until; tick > until-2*game.Tick(q.rules.TickRate); tick-- {
		was, now := q.at(tick-1), q.at(tick)
		for i := 0; now.Tick == was.Tick+1 && i < len(now.Units); i++ {
			if u := &now.Units[i]; (u.ID == id || u.Target == id) && q.fires(u, now.Tick) && game.Find(was.Units, u.Target) != nil {
				return q.explain(new(newStrike(Gunfire, now, u.Player, u.ID, u.Kind, u.Pos, game.Find(was.Units, u.Target)))), true
			}
		}
	}
	return Incident{}, false
}

func (q *Inquiry) fires(u *game.Unit, tick game.Tick) bool {
	return u.Firing && q.rules.NextShot(u.ID, u.Kind, tick) == tick
}

func newStrike(kind IncidentKind, now *Recorded, by game.Player, id game.UnitID, of game.Kind, from game.Vec, target *game.Unit) strike {
	return strike{target: *target, Incident: Incident{
		Kind: kind, Tick: now.Tick, Hit: true, Killed: game.Find(now.Units, target.ID) == nil, From: tiles(from),
		Shooter: Party{now.Clocks(by), id, of}, Target: Party{now.Clocks(target.Player), target.ID, target.Kind},
	}}
}

// gunfire finds who shot a unit that has died. There is nobody if its side gave up.
func (q *Inquiry) gunfire(was, now *Recorded, target *game.Unit) (s strike, shot bool) {
	for _, t := range [...]*Recorded{now, was} { // the shooter may have died in the same step
		for i := range t.Units {
			u := &t.Units[i]
			if !q.fires(u, now.Tick) || !q.rules.Hostile(u.Player, target.Player) {
				continue
			}
			aim, splash := game.Find(was.Units, u.Target), q.rules.Kinds.Stats(u.Kind).Splash
			if u.Target == target.ID || aim != nil && splash > 0 && aim.Pos.Within(splash+game.Tile/2, target.Pos) {
				return newStrike(Gunfire, now, u.Player, u.ID, u.Kind, u.Pos, target), true
			}
		}
	}
	return s, false
}

// casts finds the Rails that were fired in a step, and the blasts that hurt somebody in it.
func (q *Inquiry) casts(was, now *Recorded) (strikes []strike) {
	add := func(kind IncidentKind, spell game.Spell, target *game.Unit, hit bool) {
		s := newStrike(kind, now, spell.Player, spell.Caster, spell.Kind, spell.From, target)
		if s.spell, s.Hit, s.Killed = spell, hit, s.Killed && hit; len(strikes) < maxIncidents {
			strikes = append(strikes, s)
		}
	}
	for _, spell := range now.Spells[:min(len(now.Spells), maxCasts)] {
		if q.rules.Kinds.Ability(spell.Kind).Effect != game.Rail {
			continue
		}
		target := game.Find(was.Units, spell.Mark)
		if target == nil {
			target = q.nearestMiss(was, &spell)
		}
		if target != nil {
			add(Aimed, spell, target, spell.Hit != 0)
		}
	}
	blasts := 0
	for spell, landed := range now.castsAfter(was) {
		if !landed {
			continue
		} else if blasts++; blasts > maxCasts {
			break
		}
		ability, kind, first := q.rules.Kinds.Ability(spell.Kind), Shelled, true
		if ability.Effect == game.Slam {
			kind = Aimed
		}
		for i := range was.Units {
			u := &was.Units[i]
			reach := ability.Radius + q.rules.Kinds.Stats(u.Kind).Radius + game.Tile/2
			after := game.Find(now.Units, u.ID)
			stunned := kind == Aimed && after != nil && after.Act.Doing == game.Stunned && after.Act.Since == now.Tick+1
			hurt := u.Pos.Within(reach, spell.To) && (after == nil || after.Hull+after.Shield < u.Hull+u.Shield)
			if q.rules.Hostile(spell.Player, u.Player) && (hurt || stunned) && (first || after == nil) {
				add(kind, spell, u, true)
				first = false
			}
		}
	}
	return strikes
}

// nearestMiss returns the enemy that a beam which touched nobody came closest to, if it came close to any.
func (q *Inquiry) nearestMiss(t *Recorded, spell *game.Spell) (nearest *game.Unit) {
	from, way, least := tiles(spell.From), tiles(spell.To.Sub(spell.From)), 3.0
	for i := range t.Units {
		u := &t.Units[i]
		to := tiles(u.Pos).Sub(from)
		along := min(max((to.X*way.X+to.Y*way.Y)/max(way.Len()*way.Len(), 1e-9), 0), 1)
		if gap := to.Sub(way.Scale(along)).Len(); gap < least && q.rules.Hostile(spell.Player, u.Player) && t.Sees(spell.Player, u) {
			nearest, least = u, gap
		}
	}
	return nearest
}
