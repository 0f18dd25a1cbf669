package online

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/record"
	"example.com/headstart/predict"
)

// ageTolerance is how far a shooter's clocks may be from its claim before the host is taken to have cut that short.
const ageTolerance = 100 * time.Millisecond

// explain works out the four places of a shot's target, and the delays between them.
func (q *Inquiry) explain(s *strike) Incident {
	in, shooter := s.Incident, s.Shooter.Clocks
	ago := func(d time.Duration) predict.Vec {
		return q.where(s.target, in.Tick-1, predict.Moment(in.Tick)-q.span(d))
	}
	whole, waited := shooter.Delay, time.Duration(0)
	if in.Kind == Aimed {
		in.Rewind, waited = q.claim(&s.spell)
		if whole += shooter.OneWay() + waited; shooter.Source == Script || in.Rewind > 0 && whole < in.Rewind+ageTolerance {
			whole = in.Rewind // the claim is exact, and the clocks are only reported now and then
		}
	} else if !shooter.Source.Person() {
		whole = 0
	}
	left := whole
	take := func(d time.Duration) time.Duration {
		d = min(d, left)
		left -= d
		return d
	}
	switch {
	case !shooter.Source.Person():
		in.Age.Scripted = whole
	case in.Kind == Aimed:
		in.Age = Age{Uplink: take(shooter.OneWay()), Downlink: take(shooter.OneWay()), Wait: take(waited)}
		in.Age.Buffer, in.Age.Click = take(max(shooter.Delay-shooter.OneWay(), 0)), take(whole)
	default:
		in.Age = Age{Downlink: take(shooter.OneWay()), Buffer: take(whole)}
	}

	in.Overrun = overrunOf(in.Target.Clocks)
	in.Seen, in.Tested, in.Actual, in.Felt = ago(whole), ago(in.Rewind), ago(0), ago(-in.Overrun.Sum())
	if s.spell.Mark == s.target.ID { // the host kept its own account
		in.Tested, in.Actual = tiles(s.spell.Rewound), tiles(s.spell.Actual)
		if in.Tested == in.Actual && in.Seen.Sub(in.Actual).Len() > 0.1 {
			in.Rewind = 0 // a script makes its claim even to a host that heeds none
		} else if whole == in.Rewind {
			in.Seen = in.Tested
		}
		if in.Overrun.Sum() == 0 {
			in.Felt = in.Actual
		}
	}
	return in
}

// claim returns how far back the host let a cast reach, and how long its order had waited there.
func (q *Inquiry) claim(spell *game.Spell) (behind, waited time.Duration) {
	t := q.at(spell.Since)
	for _, o := range t.Orders {
		// Only the first of an order's units is recorded. A client names one, but a script may name a group.
		if o.Player == spell.Player && o.Verb == game.Cast && o.Verdict == game.Accepted && (o.Unit == spell.Caster || o.Units > 1 && behind == 0) {
			behind = min(max(timeOf(predict.Moment(o.Behind)/predict.Moment(game.LagTick), q.rules.TickRate), 0), maxClock)
		}
	}
	seat, _ := t.Seat(spell.Player)
	return behind, bounded(seat.Waited, 0)
}

// appendCorrection adds one that a player's client reported in a tick. A client may say anything, so
// one that names another's unit, or a place off the map, is left out.
func (q *Inquiry) appendCorrection(found []Incident, reported game.Tick, p game.Player, c record.Correction) []Incident {
	clocks := q.at(reported).Clocks(p)
	overrun := overrunOf(clocks)
	shown := min(max(game.Tick(c.Tick)-game.Tick(q.span(clocks.Lead)), reported-q.rules.TickRate.Ticks(maxClock)), reported)
	heard := shown - game.Tick(q.span(overrun.Downlink))
	u := game.Find(q.at(heard).Units, game.UnitID(c.Entity))
	width, height := q.rules.Terrain.Size()
	onMap := func(v predict.Vec) bool {
		return 0 <= v.X && v.X <= float64(width) && 0 <= v.Y && v.Y <= float64(height)
	}
	if u == nil || u.Player != p || !onMap(c.From) || !onMap(c.To) {
		return found
	}
	in := Incident{
		Kind: Corrected, Tick: shown, Target: Party{clocks, u.ID, u.Kind}, Hard: c.Hard,
		Felt: c.From, Tested: c.To, Actual: tiles(u.Pos), Overrun: overrun,
	}
	// A snapshot tells of all the ticks since the one before it.
	for tick := heard + 1; tick >= heard-game.Tick(q.rules.TickRate)/3; tick-- {
		if cause := q.causeIn(q.at(tick), in.Target); cause != UnknownCause && (in.Cause == UnknownCause || cause < in.Cause) {
			in.Cause = cause
		}
	}
	// An order that is held up is missed first, and arrives only afterward.
	for tick := heard; tick <= reported && in.Cause == UnknownCause; tick++ {
		if seat, _ := q.at(tick).Seat(p); seat.Late {
			in.Cause = OrderLate
		}
	}
	return append(found, in)
}

// causeIn returns the first thing in a tick that a unit's owner could not have predicted.
func (q *Inquiry) causeIn(t *Recorded, of Party) Cause {
	u, kinds := game.Find(t.Units, of.Unit), q.rules.Kinds
	seat, _ := t.Seat(of.Player)
	refused := func(o Given) bool {
		return o.Player == of.Player && o.Verdict != game.Accepted && (o.Verb == game.Recall || o.Verb == game.Cast && o.Unit == of.Unit)
	}
	blocks := func(other game.Unit) bool {
		return q.rules.Hostile(of.Player, other.Player) && other.Pos.Within(kinds.Stats(u.Kind).Radius+kinds.Stats(other.Kind).Radius+game.Tile, u.Pos)
	}
	switch {
	case u == nil:
		return UnknownCause
	case slices.ContainsFunc(t.Orders, refused):
		return OrderRefused
	case u.Act.Doing == game.Stunned:
		return Stunned
	case seat.Late:
		return OrderLate
	case slices.ContainsFunc(t.Units, blocks):
		return Blocked
	case u.Target != 0:
		return Fighting
	}
	return UnknownCause
}
