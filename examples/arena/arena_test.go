package main

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/nettest"
	"example.com/headstart/net/sim"
)

type (
	network = nettest.Net[World, Controls, Rail]
	player  = nettest.Player[World, Controls, Rail]
)

var (
	far   = link.Conditions{RTT: 300 * time.Millisecond}
	lossy = link.Conditions{RTT: 300 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1}
)

// seating returns the game for so many players. A test that fills every seat has no bots in its way.
func seating(n int) *sim.Game[World, Controls, Rail] {
	g := *game
	g.Lobby.Players = n
	return &g
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// drawn returns a player's ship, as p's last frame has it.
func drawn(p *player, of sim.Player) (Ship, client.Figure) {
	for s, at := range client.Figures(p.Last, ships) {
		if s.Player == of {
			return *s, *at
		}
	}
	panic("a ship is not drawn")
}

func randomControls(random *rand.Rand) Controls {
	return Controls{X: int8(random.IntN(3) - 1), Y: int8(random.IntN(3) - 1), Facing: 6*random.Float64() - 3, Fire: random.IntN(2) == 0}
}

func TestAKeyAndAShotShowInOneFrameAt300ms(t *testing.T) {
	nettest.Run(t, seating(1), func(n *network) {
		p := n.Join(far)
		for i := range 20 {
			n.Wait(2*time.Second + time.Duration(i)*nettest.FrameTime)
			before, was := drawn(p, 1)
			way := int8(1 - i%2*2)
			must(n.T, p.Hold(Controls{X: way, Facing: math.Pi / 2, Fire: true}))
			must(n.T, p.Aim(Rail{At: Vec{X: width / 2}}))
			n.Frame()

			after, is := drawn(p, 1)
			flying := 0
			for range client.Figures(p.Last, bullets) {
				flying++
			}
			if moved := (is.Pos.X - was.Pos.X) * float64(way); moved <= 0 || flying != 1 || after.Recharged == before.Recharged {
				n.T.Errorf("try %d: in one frame it moved by %v, with %d bullets, from %+v to %+v", i, moved, flying, before, after)
			}
			if stats := p.Last.Stats; stats.ResponseFrames != 1 || stats.RoundTrip < far.RTT-time.Millisecond {
				n.T.Errorf("try %d: the response took %d frames, with a round trip of %v", i, stats.ResponseFrames, stats.RoundTrip)
			}
			n.Wait(200 * time.Millisecond)
			must(n.T, p.Hold(Controls{}))
		}
	})
}

func TestPredictedBulletsAreTheHostsAndNeverCorrected(t *testing.T) {
	nettest.Run(t, seating(1), func(n *network) {
		p, random := n.Join(far), rand.New(rand.NewPCG(1, 1))
		for range 60 {
			controls := randomControls(random)
			controls.Fire = true
			must(n.T, p.Hold(controls))
			n.WantAgreement(p)
		}
		if s, _ := drawn(p, 1); s.Shots < 60 || p.Last.Stats.Rollbacks != 0 {
			n.T.Errorf("%d shots took %d rollbacks", s.Shots, p.Last.Stats.Rollbacks)
		}
	})
}

// hitRate has one ship fire its railgun at the middle of another as it is drawn. Both dodge at random.
func hitRate(t *testing.T, conditions link.Conditions, sync host.Sync) (rate float64) {
	t.Helper()
	const shots = 200
	duel := seating(2)
	duel.Step = func(w *World, step *Step) {
		w.ship(step.Seats[0].Player).Recharged = 0 // so that the test need not wait
		w.step(step)
	}
	nettest.RunWith(t, duel, host.Options{Sync: sync}, func(n *network) {
		shooter, target, random := n.Join(conditions), n.Join(conditions), rand.New(rand.NewPCG(2, 2))
		const hull = 2 * shots * railDamage // so that it never dies
		n.Host(func(w *World) { w.ship(2).Hull = hull })
		for fired := 0; fired < shots; {
			for _, p := range []*player{shooter, target} {
				must(n.T, p.Hold(Controls{X: int8(random.IntN(3) - 1), Y: int8(random.IntN(3) - 1)}))
			}
			n.Wait(time.Duration(100+random.IntN(400)) * time.Millisecond)
			_, from := drawn(shooter, 1)
			_, at := drawn(shooter, 2)
			if inTheOpen(from.Pos, at.Pos) {
				must(n.T, shooter.Aim(Rail{At: at.Pos}))
				fired++
			}
		}
		n.Wait(2 * time.Second)
		n.Host(func(w *World) { rate = float64(hull-w.ship(2).Hull) / railDamage / shots })
	})
	return rate
}

// inTheOpen reports whether the line between two ships is well clear of every pillar.
func inTheOpen(from, to Vec) bool {
	way := to.Sub(from)
	for _, pillar := range pillars {
		if rayTo(from, heading(angle(way)), pillar, pillarRadius+shipRadius) < way.Len() {
			return false
		}
	}
	return way.Len() > 2*shipRadius
}

func TestTrueAimsHit(t *testing.T) {
	clean, lost, uncompensated := hitRate(t, far, host.Sync{}), hitRate(t, lossy, host.Sync{}), hitRate(t, far, host.Sync{NoLagComp: true})
	t.Logf("at 300 ms %.1f%% hit, with 10%% loss %.1f%%, and with no lag compensation %.1f%%", 100*clean, 100*lost, 100*uncompensated)
	if clean < 0.98 || lost < 0.98 || uncompensated > 0.6 {
		t.Error("want at least 98% with lag compensation, and at most 60% without")
	}
}

func TestAllAgreeAtRestAfterAFightWithTenPercentLoss(t *testing.T) {
	nettest.Run(t, seating(3), func(n *network) {
		all, random := []*player{n.Join(lossy), n.Join(lossy), n.Join(lossy)}, rand.New(rand.NewPCG(3, 3))
		controls := make([]Controls, len(all))
		for range 300 {
			for i, p := range all {
				_, from := drawn(p, p.Last.Player)
				_, at := drawn(p, p.Last.Player%3+1)
				controls[i] = randomControls(random)
				controls[i].Facing = angle(at.Pos.Sub(from.Pos))
				must(n.T, p.Hold(controls[i]))
				must(n.T, p.Aim(Rail{At: at.Pos}))
			}
			n.Wait(200 * time.Millisecond)
		}
		// They stop, and then turn a little on the spot.
		for _, turn := range []float64{0, 0.2} {
			for i, p := range all {
				must(n.T, p.Hold(Controls{Facing: controls[i].Facing + turn}))
			}
			n.Wait(4 * time.Second)
		}

		for _, p := range all {
			n.WantAgreement(p)
			for b := range client.Figures(p.Last, bullets) {
				n.T.Errorf("player %d still draws %+v", p.Last.Player, *b)
			}
			n.Host(func(w *World) {
				for _, want := range w.Ships {
					got, at := drawn(p, want.Player)
					if want.Deaths == 0 {
						n.T.Errorf("player %d was never in the fight", want.Player)
					}
					// Another's ship is rounded as its tags say.
					near := at.Pos.Sub(want.Pos).Len() < 0.01 && math.Abs(math.Remainder(at.Angle-want.Facing, 2*math.Pi)) < 0.02
					if !near || got.Hull != want.Hull || got.Kills != want.Kills || at.Own && (got != want || at.Pos != want.Pos) {
						n.T.Errorf("player %d draws %+v at %v, and the host has %+v", p.Last.Player, got, at.Pos, want)
					}
				}
			})
		}
	})
}

func TestBotsFightAndMakeWayForAPerson(t *testing.T) {
	nettest.Run(t, game, func(n *network) {
		p, deaths := n.Join(far), 0
		p.OnFrame = func(f *client.Frame[World]) {
			for _, hit := range f.Events.Hits {
				if hit.Fatal {
					deaths++
				}
			}
		}
		n.Wait(time.Minute)
		if deaths < 10 || !p.Last.Seats[1].Bot {
			n.T.Errorf("in a minute there were %d deaths, among %+v", deaths, p.Last.Seats)
		}
		second := n.Join(far)
		n.Wait(2 * time.Second)
		if s, _ := drawn(p, second.Last.Player); s.Vel != (Vec{}) || p.Last.Seats[s.Player-1].Bot {
			n.T.Errorf("a bot still flies %+v", s)
		}
	})
}

func TestTheStepCanBeRolledBack(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	nettest.Sync(t, game, 3000, func(step *Step) {
		for i := range step.Seats {
			if seat := &step.Seats[i]; random.IntN(10) == 0 {
				seat.Held = randomControls(random)
				at := Vec{X: width * random.Float64(), Y: height * random.Float64()}
				step.Orders = append(step.Orders, sim.Order[Rail]{Player: seat.Player, Order: Rail{At: at}})
			}
		}
	})
}

func TestAMovingMouseIsSentOnceATickAndHoldsUpNoKey(t *testing.T) {
	nettest.Run(t, seating(1), func(n *network) {
		const frames = 600
		p := n.Join(far)
		first := p.Match().Confirmed().Applied
		var controls Controls
		for i := range frames {
			controls.Facing = math.Sin(float64(i))
			must(n.T, p.Hold(controls))
			n.Frame()
		}
		if sent := p.Match().Confirmed().Applied - first; sent > frames/2 {
			n.T.Errorf("%d changes were sent in %d ticks", sent, frames/2)
		}
		for i := range 10 {
			controls.Facing, controls.X = float64(i), int8(1-i%2*2)
			before, _ := drawn(p, 1)
			must(n.T, p.Hold(controls))
			n.Frame()
			if after, _ := drawn(p, 1); (after.Vel.X-before.Vel.X)*float64(controls.X) <= 0 {
				n.T.Errorf("key %d took the velocity from %v to %v", i, before.Vel, after.Vel)
			}
		}
	})
}
