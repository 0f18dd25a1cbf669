package lessontest

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

// position is a set of the positions of a lesson's switch.
type position uint8

const (
	unflipped position = 1 << iota
	flipped

	never  position = 0
	always          = unflipped | flipped
)

// claim is one thing that a lesson's text says.
type claim struct {
	when position // in which it is to be seen; in any other it must never be
	what string
	seen sight
}

var (
	answersAtOnce = sentOff(frameTime, func(before, after *online.Unit) bool { return after.Pos != before.Pos })
	waitsForHost  = sentOff(300*ms, func(before, after *online.Unit) bool { return after.Pos == before.Pos })
)

func jumps(least float64) sight {
	return both(event(online.Teleported), own(func(u figure) bool { return u.Tier == predict.Hard && u.step() > least }))
}

func (f frame) sees(from, to predict.Vec) bool {
	return f.Rules.Terrain.Sees(game.At(from.X, from.Y), game.At(to.X, to.Y))
}

func (f frame) kindOf(id game.UnitID) game.Kind { return f.Find(id).Kind }

// claims has those of every lesson. The first is the lesson's point.
var claims = map[string][]claim{
	"first-move": {
		{unflipped, "the squad sets off at once", answersAtOnce},
		{unflipped, "an outline catches up, on the very same spot", own(func(u figure) bool { return u.Host != u.was.Host && u.Host == u.Pos })},
		{flipped, "the squad stands still after a click", waitsForHost},
		{never, "a correction", func(f *film, i int) bool { return f.frames[i].Stats.Corrections != client.Corrections{} }},
	},
	"blocked": {
		{unflipped, "a unit glides back", own(func(u figure) bool {
			return u.Tier == predict.Smooth && u.Pos.X > u.Data.X+0.1 && u.Pos.X < u.was.Pos.X && u.step() < 0.25
		})},
		{always, "a unit is predicted to get through", own(func(u figure) bool { return u.Data.X > 66 })},
		{never, "a unit gets through on the host", own(func(u figure) bool { return u.Host.X > 66 })},
		{flipped, "a unit jumps", jumps(0)},
	},
	"snap": {
		{unflipped, "the squad jumps back", jumps(5)},
		{always, "the squad blinks home", event(online.Teleported, func(_ frame, e online.Event) bool { return e.To.X < 61 })},
		{always, "a stun refuses the Recall", event(online.Refused, func(_ frame, e online.Event) bool { return e.Verdict == game.IsStunned })},
		{never, "a Dart gets home on the host", own(func(u figure) bool { return u.Kind == game.Dart && u.Host.X < 67 })},
		{flipped, "the squad slides back for a second", throughout(time.Second, own(func(u figure) bool {
			return u.Tier == predict.Smooth && u.Data.X-u.Pos.X > 1
		}))},
	},
	"rollback": {
		{unflipped, "a rollback replays an order", func(f *film, i int) bool {
			r := f.frames[i].Rollback
			return r != f.frames[i-1].Rollback && r.Error > 0.3 &&
				slices.ContainsFunc(r.Steps, func(s online.RollbackStep) bool { return len(s.Orders) > 0 })
		}},
		{flipped, "the squad stumbles after a click", sentOff(600*ms, func(before, after *online.Unit) bool {
			return after.Pos.Sub(before.Pos).Len() < 1.5 // of the 2.7 tiles that it would walk
		})},
	},
	"shield": {
		{unflipped, "the shield takes the shot, once the host has answered", followedBy(event(online.CastBegun), 500*ms, time.Second, event(online.Shielded))},
		{always, "the shot looks a sure kill", func(f *film, i int) bool {
			return event(online.CastBegun)(f, i) && !slices.ContainsFunc(f.frames[i-1].Units, func(u online.Unit) bool {
				return u.Player == 2 && u.Hull+u.Shield > game.BuiltinKinds().Ability(game.Lancer).Damage-game.BuiltinKinds().Stats(u.Kind).Armour
			})
		}},
		{flipped, "a Bulwark dies", event(online.Died)},
		{flipped, "a Bulwark comes back to life", func(f *film, i int) bool { return len(f.frames[i].Units) > len(f.frames[i-1].Units) }},
		{never, "a Bulwark's hull is hurt", enemy(func(u figure) bool { return u.Hull < u.was.Hull })},
	},

	"interpolation": {
		{unflipped, "a runner is in a wall", enemy(func(u figure) bool { return u.frame.Rules.Terrain.Wall(int(u.Pos.X), int(u.Pos.Y)) })},
		{always, "an outline hops, while its runner walks", enemy(func(u figure) bool {
			return u.Host.Sub(u.was.Host).Len() > 2 && u.step() > 0 && u.step() < 0.2
		})},
	},
	"dead-reckoning": {
		{unflipped, "the squad overshoots", enemy(func(u figure) bool { return u.film.truth.strayOf(u.Unit) > 0.5 })},
		{unflipped, "the squad is ahead of its outlines, just where it is now", throughout(time.Second, enemy(func(u figure) bool {
			return u.Pos.Sub(u.Host).Len() > 0.7 && u.film.truth.errorOf(u.Unit, float64(u.frame.hostTick)) < 0.3
		}))},
		{flipped, "the squad is just behind its outlines, and out of date", throughout(time.Second, enemy(func(u figure) bool {
			return u.Pos.Sub(u.Host).Len() < 0.5 && u.film.truth.errorOf(u.Unit, float64(u.frame.hostTick)) > 0.8
		}))},
	},
	"send-threshold": {
		{unflipped, "the squads wheel with no error to notice", throughout(2*time.Second, both(
			enemy(func(u figure) bool { return u.step() > 0 }), not(enemy(func(u figure) bool { return u.drawnError() > 0.25 }))))},
		{flipped, "a unit flies out of its circle", enemy(func(u figure) bool { return u.film.truth.strayOf(u.Unit) > 0.7 })},
		{flipped, "a unit is jerked back", enemy(func(u figure) bool { return u.step() > 0.3 })},
	},
	"key-points": {
		{unflipped, "the squad sets off on time", enemy(func(u figure) bool {
			return u.was.Speed < 0.01 && u.step() > 0 && u.drawnError() < 0.1
		})},
		{flipped, "the squad stands after it has left", enemy(func(u figure) bool { return u.step() == 0 && u.drawnError() > 0.5 })},
		{flipped, "the squad runs past its stop", enemy(func(u figure) bool { return u.film.truth.strayOf(u.Unit) > 0.5 })},
	},

	"lag-compensation": {
		{unflipped, "a shot hits where the runner was seen, far from where it was", rail(func(_ frame, r online.Rewind) bool {
			return r.Hit && r.Rewound.Sub(r.Seen).Len() < 0.2 && r.Actual.Sub(r.Seen).Len() > 1.5
		})},
		{unflipped, "a runner dies", event(online.Died)},
		{flipped, "a shot misses", rail(func(_ frame, r online.Rewind) bool { return !r.Hit })},
	},
	"behind-cover": {
		{unflipped, "a runner is rewound from cover into the open, and hit", rail(func(f frame, r online.Rewind) bool {
			return r.Hit && f.sees(r.From, r.Rewound) && !f.sees(r.From, r.Actual)
		})},
		{unflipped, "a runner dies well behind the wall", event(online.Died, func(_ frame, e online.Event) bool { return e.From.X > 66 })},
		{always, "its owner saw it safer than it was", rail(func(_ frame, r online.Rewind) bool { return r.Seen.X > r.Actual.X+1 })},
		{flipped, "a shot misses", rail(func(_ frame, r online.Rewind) bool { return !r.Hit })},
	},
	"wind-up": {
		{unflipped, "the shell leaves on time", followedBy(event(online.CastBegun), 400*ms, 550*ms, event(online.Launched))},
		{always, "the wind-up starts at once", both(event(online.CastBegun), func(f *film, i int) bool { return len(f.frames[i].Ordered) > 0 })},
		{flipped, "the shell leaves late", followedBy(event(online.CastBegun), 900*ms, 1500*ms, event(online.Launched))},
		{never, "a shell flies before the host agrees", func(f *film, i int) bool {
			return slices.ContainsFunc(f.frames[i].Casts, func(c online.Cast) bool { return c.Flying && !c.Confirmed })
		}},
	},
	"monsters": {
		{unflipped, "a shot hits the Warden", rail(func(f frame, r online.Rewind) bool { return f.kindOf(r.Target) == game.Warden && r.Hit })},
		{flipped, "a shot misses the Warden", rail(func(f frame, r online.Rewind) bool { return f.kindOf(r.Target) == game.Warden && !r.Hit })},
		{always, "a shot misses the player", rail(func(f frame, r online.Rewind) bool { return f.kindOf(r.Target) != game.Warden && !r.Hit })},
		{never, "a shot hits the player", rail(func(f frame, r online.Rewind) bool { return f.kindOf(r.Target) != game.Warden && r.Hit })},
	},

	"websocket": {
		{unflipped, "reports wait behind a lost one", func(f *film, i int) bool { return f.frames[i].Stats.Silence > 250*ms }},
		{flipped, "reports are lost, and not waited for", throughout(2*time.Second, func(f *film, i int) bool {
			return f.frames[i].Stats.Loss > 0.01 && f.frames[i].Stats.Silence < 150*ms
		})},
	},
	"terrible-link": {
		{unflipped, "the army answers at once", answersAtOnce},
		{flipped, "the army stands after a click", waitsForHost},
		{always, "reports are lost", func(f *film, i int) bool { return f.frames[i].Stats.Loss > 0.02 }},
		{never, "an order fails to reach the host", sentOff(3*time.Second, func(before, after *online.Unit) bool { return after.Host == before.Host })},
	},
}
