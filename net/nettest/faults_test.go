package nettest_test

import (
	"errors"
	"log/slog"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/nettest"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
)

func TestANumberThatIsNotFiniteIsNamed(t *testing.T) {
	g := newGame(func(_ *field, c *cart, s *step) {
		if s.Tick > 40 && !s.Predicting {
			c.Pos.Y = math.NaN()
		}
	})
	wantError(t, nettest.CheckSync(g, 50, func(*step) {}), "tick 41", "Pos.Y is NaN")

	var log strings.Builder
	nettest.RunWith(t, g, host.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}, func(n *net) {
		n.Join(link.Conditions{})
		n.Wait(2 * time.Second)
	})
	wantError(t, errors.New(log.String()), "Pos.Y is NaN")
}

func TestAnOrderThatIsNotValidIsRefusedAtBothEnds(t *testing.T) {
	g, onSale := newGame(nil), []bool{false, true, true}
	g.Valid = func(o *purchase) bool { return onSale[o.Coins] }
	nettest.Run(t, g, func(n *net) {
		a := n.Join(link.Conditions{})
		if err := a.Order(purchase{0}); !errors.Is(err, client.ErrOrderNotValid) {
			n.T.Errorf("got the error %v", err)
		}
		g.Valid = nil // for clients; the host has its own copy, which panics on this order
		b := n.Join(link.Conditions{})
		check(n.T, b.Order(purchase{9}))
		n.Wait(time.Second)
		wantError(n.T, b.Err(), "not valid")
		n.WantAgreement(a)
	})
}

func TestAnEntityThatIsNotValidNeverReachesAStep(t *testing.T) {
	vetted := *carts
	vetted.Valid = func(c *cart) bool { return c.Pos.Y < 5 }
	g := newGame(func(f *field, c *cart, s *step) {
		if !s.Predicting && c.Player == 2 && s.Tick > 40 {
			c.Pos.Y = 9
		} else if other := f.cart(2); s.Predicting && other != nil && other.Pos.Y > 5 {
			t.Error("a prediction was given the cart")
		}
	})
	g.Parts[0] = &vetted
	nettest.Run(t, g, func(n *net) {
		a := n.Join(link.Conditions{})
		n.Wait(3 * time.Second)
		wantError(n.T, a.Err(), "malformed")
	})
}

func TestAStepMayUseUpItsOrders(t *testing.T) {
	g := newGame(nil)
	plain := g.Step
	g.Step = func(f *field, s *step) {
		plain(f, s)
		s.Orders = s.Orders[len(s.Orders):]
	}
	nettest.Run(t, g, func(n *net) {
		a := n.Join(bad)
		check(n.T, a.Order(purchase{1}))
		n.Wait(2 * time.Second)
		n.WantAgreement(a)
	})
}

func TestEveryEventArrivesOnceAtAnySnapshotRate(t *testing.T) {
	const first, count = 100, 300
	g := newGame(func(f *field, c *cart, s *step) {
		if c.Player == 1 && s.Tick >= first && s.Tick < first+count {
			f.Bells = append(f.Bells, bell{int(s.Tick)})
		}
	})
	g.Parts = append(g.Parts, &replicate.Events[field, bell]{Of: func(f *field) *[]bell { return &f.Bells }})
	for rate, conditions := range map[int]link.Conditions{1: {}, 30: bad} {
		nettest.RunWith(t, g, host.Options{Sync: host.Sync{SnapshotRate: rate}}, func(n *net) {
			heard := map[bell]int{}
			n.Join(conditions).OnFrame = func(frame *client.Frame[field]) {
				for _, b := range frame.Events.Bells {
					heard[b]++
				}
			}
			n.Wait(20 * time.Second)
			for tick := first; tick < first+count; tick++ {
				if times := heard[bell{tick}]; times != 1 {
					n.T.Fatalf("at %d snapshots a second, the bell of tick %d rang %d times", rate, tick, times)
				}
			}
		})
	}
}

func TestEventsThatACutHeldUpComeInOrder(t *testing.T) {
	g := newGame(func(f *field, c *cart, s *step) {
		if c.Player == 1 && s.Tick%3 == 0 {
			f.Bells = append(f.Bells, bell{int(s.Tick)})
		}
	})
	g.Parts = append(g.Parts, &replicate.Events[field, bell]{Of: func(f *field) *[]bell { return &f.Bells }})
	nettest.Run(t, g, func(n *net) {
		var heard []int
		p := n.Join(link.Conditions{RTT: 300 * time.Millisecond})
		p.OnFrame = func(frame *client.Frame[field]) {
			for _, b := range frame.Events.Bells {
				heard = append(heard, b.Tick)
			}
		}
		n.Wait(2 * time.Second)
		p.Link.Cut(time.Second)
		if n.Wait(4 * time.Second); len(heard) < 55 || !slices.IsSorted(heard) {
			n.T.Errorf("heard the bells of the ticks %v", heard)
		}
	})
}

func TestHeldInputLeavesRoomForOrdersInAnOutage(t *testing.T) {
	nettest.Run(t, newGame(nil), func(n *net) {
		a := n.Join(bad)
		a.Link.Set(link.Conditions{Loss: 1})
		for i := range 800 {
			check(n.T, a.Hold(keys{X: int8(i % 2)}))
			n.Frame()
		}
		check(n.T, a.Order(purchase{7}))
		a.Link.Set(bad)
		n.Wait(20 * time.Second)
		n.Host(func(f *field) {
			if c := f.cart(1); c.Coins != 7 || c.Vel.X <= 0 {
				n.T.Errorf("afterward the cart is %+v", *c)
			}
		})
	})
}

func TestAnEntityThatChangesOwnerIsNeverDrawnTwice(t *testing.T) {
	g := newGame(nil)
	g.Step = func(f *field, s *step) {
		if !s.Predicting && s.Tick == 90 {
			f.Carts[1].Player = 1
		}
	}
	nettest.Run(t, g, func(n *net) {
		var own int
		n.Join(bad).OnFrame = func(frame *client.Frame[field]) {
			all := 0
			own = 0
			for _, figure := range client.Figures(frame, carts) {
				if all++; figure.Own {
					own++
				}
			}
			if all != 2 {
				n.T.Errorf("%d carts are drawn", all)
			}
		}
		if n.Wait(5 * time.Second); own != 2 {
			n.T.Errorf("the player owns %d carts", own)
		}
	})
}

func TestATickRateThatTheGameRefusesChangesNothing(t *testing.T) {
	g := newGame(nil)
	begin := g.New
	g.New = func(setup sim.Setup) (*field, error) {
		if setup.TickRate != 30 {
			return nil, errors.New("only 30")
		}
		return begin(setup)
	}
	nettest.Run(t, g, func(n *net) {
		a := n.Join(bad)
		wantError(n.T, n.Server.SetSync(host.Sync{TickRate: 45}), "only 30")
		n.WantAgreement(a)
	})
}

func TestAShortTeleportByTheHostIsNotDrawnAsASlide(t *testing.T) {
	g := newGame(func(_ *field, c *cart, s *step) {
		if !s.Predicting && s.Tick == 90 && c.Player == 1 {
			c.Pos.Y, c.Jumps = 2, c.Jumps+1
		}
	})
	nettest.Run(t, g, func(n *net) {
		places := map[float64]bool{}
		for _, p := range []*nettest.Player[field, keys, purchase]{n.Join(bad), n.Join(bad)} {
			p.OnFrame = func(frame *client.Frame[field]) {
				_, at := drawn(frame)
				places[at.Y] = true
			}
		}
		if n.Wait(5 * time.Second); !maps.Equal(places, map[float64]bool{0: true, 2: true}) {
			n.T.Errorf("it was drawn at %v", places)
		}
	})
}
