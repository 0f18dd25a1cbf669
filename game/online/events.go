package online

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// EventKind says what an [Event] is.
type EventKind uint8

// The kinds of event. Those that the player's own order causes may be predicted:
// Teleported and CastBegun. All others are the host's word.
const (
	// Teleported is a jump from From to To, with no point between drawn.
	Teleported EventKind = iota + 1
	// Shot is an attack from the unit, at From, on Target, at To.
	Shot
	// Shielded is a hit that the unit's shield took whole.
	Shielded
	// Damaged is a hit that reached the unit's hull.
	Damaged
	// Died is the unit's end, as opposed to its going out of sight.
	Died
	// Built is a new unit leaving its Core.
	Built
	// Captured is the well at From passing to Player. It has no unit.
	Captured
	// CastBegun is the start of the ability of a unit of UnitKind, at From, aimed at
	// To. For a Rail it is the beam itself, which ends at To.
	CastBegun
	// Launched is a Barrage's shell leaving for To.
	Launched
	// Landed is a shell or a Slam striking at To, or a Rail striking Target there.
	Landed
	// Refused is the host's refusal of a cast or a recall, for the reason in Verdict.
	Refused
	// Snagged is an own unit's being unable to do as it was told, for the reason in Why.
	Snagged
)

// Event is something that happens at one moment. Where its kind names only one
// place, From and To are both that.
type Event struct {
	Kind     EventKind
	Unit     game.UnitID
	UnitKind game.Kind
	Player   game.Player
	Facing   float64
	From, To predict.Vec
	Target   game.UnitID
	Verdict  game.Verdict
	Why      game.Why
	// Press counts the player's casts and recalls in this match, from 1, and says
	// which one an event belongs to. It is zero where that is not known.
	Press int
}

// maxShotTicks bounds the ticks whose shots one frame shows, after a jump in time.
const maxShotTicks = 16

// findEvents adds what has happened since the last frame.
//
// Events come from comparing what is drawn with what was, and from the host's
// word. They never come from a step, so a replay cannot repeat one.
func (v *viewer) findEvents() {
	before, now := v.before, v.view.Units
	for len(before) > 0 || len(now) > 0 {
		switch {
		case len(now) == 0 || len(before) > 0 && before[0].ID < now[0].ID:
			if u := &before[0]; u.Player == v.view.Player || v.Left(v.sightings, replicate.ID(u.ID)) == byDeath {
				v.emit(u.event(Died))
			} else if v.Left(v.sightings, replicate.ID(u.ID)) == byBlink {
				v.emit(u.event(Teleported))
			}
			before = before[1:]
		case len(before) == 0 || now[0].ID < before[0].ID:
			if u := &now[0]; u.Player == v.view.Player || v.Came(v.sightings, replicate.ID(u.ID)) == byBuild {
				v.emit(u.event(Built))
			} else if v.Came(v.sightings, replicate.ID(u.ID)) == byBlink {
				v.emit(u.event(Teleported))
			}
			now = now[1:]
		default:
			if u := &now[0]; u.Hull < before[0].Hull {
				v.emit(u.event(Damaged))
			} else if u.Shield < before[0].Shield {
				v.emit(u.event(Shielded))
			}
			before, now = before[1:], now[1:]
		}
	}

	// No shot is drawn for a tick that the host has not spoken of.
	last := min(predict.Tick(v.view.RemoteTick), predict.Tick(v.newest()))
	for tick := max(v.shotsUntil+1, last-maxShotTicks); tick <= last; tick++ {
		v.shotsUntil = tick
		v.findShots(tick)
	}

	for i, place := range v.rules.Wells {
		if owner := v.confirmed().status.Wells[i].Owner; owner != v.view.Status.Wells[i].Owner {
			v.emit(Event{Kind: Captured, Player: owner, From: tiles(place), To: tiles(place)})
		}
	}
}

// findSnags adds those that the host has reported since the last frame.
func (v *viewer) findSnags() {
	army, tick := v.confirmed().own, game.Tick(v.Confirmed().Tick)
	for i := 0; i < len(army) && 0 < v.snagsUntil && v.snagsUntil < tick; i++ {
		if snag := army[i].Snag; snag.At > v.snagsUntil {
			if u := v.view.Find(army[i].ID); u != nil {
				e := u.event(Snagged)
				e.Why = snag.Why
				v.emit(e)
			}
		}
	}
	v.snagsUntil = max(tick, 1)
}

// findShots adds the shots of one tick, among units as the host had them then.
func (v *viewer) findShots(tick predict.Tick) {
	own, others := v.Sampled(tick)
	for i := 0; own != nil && i < len(own.own); i++ {
		if u := &own.own[i]; u.Firing {
			v.findShot(u.ID, u.Kind, u.Target, game.Tick(tick))
		}
	}
	for i := 0; others != nil && i < len(others.others); i++ {
		if s := &others.others[i]; s.Firing {
			v.findShot(s.ID, s.Kind, s.Target, game.Tick(tick))
		}
	}
}

func (v *viewer) findShot(id game.UnitID, kind game.Kind, at game.UnitID, tick game.Tick) {
	if v.rules.NextShot(id, kind, tick) != tick {
		return
	}
	if u, target := v.drawn(id), v.drawn(at); u != nil && target != nil {
		shot := u.event(Shot)
		shot.Target, shot.To = target.ID, target.Pos
		v.emit(shot)
	}
}

// drawn returns a unit of this frame or, since a shot may be its end, of the last.
func (v *viewer) drawn(id game.UnitID) *Unit {
	if u := find(v.view.Units, id); u != nil {
		return u
	}
	return find(v.before, id)
}

func (v *viewer) emit(e Event) { v.view.Events = append(v.view.Events, e) }

func (u *Unit) event(kind EventKind) Event {
	return Event{Kind: kind, Unit: u.ID, UnitKind: u.Kind, Player: u.Player, Facing: u.Facing, From: u.Pos, To: u.Pos}
}

// aim turns each placed unit that is firing toward where its target is placed,
// and times its attack animation. The two may be drawn at different ticks, so
// the facing in the data would miss.
func (v *viewer) aim(units []Unit, moment float64) {
	for i := range units {
		u := &units[i]
		if !u.Firing {
			continue
		}
		u.reload(v.rules, moment)
		target := find(v.others.units, u.target)
		if target == nil {
			target = find(v.own.units, u.target)
		}
		if target != nil {
			way := target.Pos.Sub(u.Pos)
			u.Facing = math.Atan2(way.Y, way.X)
		}
	}
}

// reload times the attack animation of a unit that is firing.
func (u *Unit) reload(rules *game.Rules, moment float64) {
	if u.Firing {
		next := rules.NextShot(u.ID, u.Kind, game.Tick(moment)+1)
		u.Reload = 1 - (float64(next)-moment)/float64(rules.TickRate.Ticks(rules.Kinds.Stats(u.Kind).Reload))
	}
}
