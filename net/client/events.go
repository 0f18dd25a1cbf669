package client

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/predict"
)

// maxShotTicks bounds the ticks whose shots one frame shows, after a jump in time.
const maxShotTicks = 16

// findEvents adds what has happened since the last frame.
//
// Events come from comparing what is drawn with what was, and from the host's
// word. They never come from a step, so a replay cannot repeat one.
func (p *play) findEvents() {
	before, now := p.before, p.view.Units
	for len(before) > 0 || len(now) > 0 {
		switch {
		case len(now) == 0 || len(before) > 0 && before[0].ID < now[0].ID:
			if u := &before[0]; u.Player == p.view.Player || p.others.left(u.ID) == snapshot.Died {
				p.emit(u.event(Died))
			} else if p.others.left(u.ID) == snapshot.Blinked {
				p.emit(u.event(Teleported))
			}
			before = before[1:]
		case len(before) == 0 || now[0].ID < before[0].ID:
			if u := &now[0]; u.Player == p.view.Player || p.others.came(u.ID) == snapshot.Built {
				p.emit(u.event(Built))
			} else if p.others.came(u.ID) == snapshot.Blinked {
				p.emit(u.event(Teleported))
			}
			now = now[1:]
		default:
			if u := &now[0]; u.Hull < before[0].Hull {
				p.emit(u.event(Damaged))
			} else if u.Shield < before[0].Shield {
				p.emit(u.event(Shielded))
			}
			before, now = before[1:], now[1:]
		}
	}

	// No shot is drawn for a tick that the host has not spoken of.
	last := min(predict.Tick(p.view.RemoteTick), predict.Tick(p.decoder.Tick()))
	for tick := max(p.shotsUntil+1, last-maxShotTicks); tick <= last; tick++ {
		p.shotsUntil = tick
		p.findShots(game.Tick(tick), p.ownPast.sample(tick))
		p.findShots(game.Tick(tick), p.others.sample(tick))
	}

	for i, place := range p.rules.Wells {
		if owner := p.decoder.Army().Status.Wells[i].Owner; owner != p.view.Status.Wells[i].Owner {
			p.emit(Event{Kind: Captured, Player: owner, From: tiles(place), To: tiles(place)})
		}
	}
}

// findShots adds the shots of one tick, among units as the host had them then.
func (p *play) findShots(tick game.Tick, sightings []sighting) {
	for i := range sightings {
		s := &sightings[i]
		if !s.Firing || game.NextShot(s.ID, s.Kind, tick, p.rules.TickRate) != tick {
			continue
		}
		if u, target := p.drawn(s.ID), p.drawn(s.Target); u != nil && target != nil {
			shot := u.event(Shot)
			shot.Target, shot.To = target.ID, target.Pos
			p.emit(shot)
		}
	}
}

// drawn returns a unit of this frame or, since a shot may be its end, of the last.
func (p *play) drawn(id game.UnitID) *Unit {
	if u := find(p.view.Units, id); u != nil {
		return u
	}
	return find(p.before, id)
}

func (p *play) emit(e Event) { p.view.Events = append(p.view.Events, e) }

func (u *Unit) event(kind EventKind) Event {
	return Event{Kind: kind, Unit: u.ID, UnitKind: u.Kind, Player: u.Player, Facing: u.Facing, From: u.Pos, To: u.Pos}
}

// aim turns each placed unit that is firing toward where its target is placed,
// and times its attack animation. The two may be drawn at different ticks, so
// the facing in the data would miss.
func (p *play) aim(s *stage, moment float64) {
	rate := p.rules.TickRate
	for i := range s.units {
		u := &s.units[i]
		if !u.Firing {
			continue
		}
		next := game.NextShot(u.ID, u.Kind, game.Tick(moment)+1, rate)
		u.Reload = 1 - (float64(next)-moment)/float64(rate.Ticks(u.Kind.Stats().Reload))
		target := find(p.otherStage.units, u.Target)
		if target == nil {
			target = find(p.ownStage.units, u.Target)
		}
		if target != nil {
			way := target.Pos.Sub(u.Pos)
			u.Facing = math.Atan2(way.Y, way.X)
		}
	}
}
