package nettest_test

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/local"
	"example.com/headstart/net/nettest"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// A game of carts on a field: a key moves one, and an order buys it a coin.
type (
	cart struct {
		ID     uint32      `net:"id"`
		Player sim.Player  `net:"owner"`
		Pos    predict.Vec `net:"position,step=0.01"`
		Vel    predict.Vec `net:"velocity,step=0.05"`
		Coins  int         `net:"private"`
		Jumps  uint8       `net:"jump"`
		Warmth float64     `net:"-"`
	}
	field struct {
		spare keys // no part of the game
		Carts []cart
		Bells []bell
		Clock float64 // not sent
	}
	bell     struct{ Tick int }
	keys     struct{ X int8 }
	purchase struct{ Coins uint8 }

	game = sim.Game[field, keys, purchase]
	step = sim.Step[keys, purchase]
	net  = nettest.Net[field, keys, purchase]
)

var carts = &replicate.Tracked[field, cart]{Of: func(f *field) *[]cart { return &f.Carts }, Max: 4}

// newGame returns the game with a twist, which sees each cart at the end of its step.
func newGame(twist func(*field, *cart, *step)) *game {
	return &game{
		Name: "carts", Lobby: lobby.Rules{Players: 2}, Parts: []replicate.Part[field]{carts},
		New: func(setup sim.Setup) (*field, error) {
			var f field
			for _, seat := range setup.Players {
				f.Carts = append(f.Carts, cart{ID: uint32(seat.Player), Player: seat.Player})
			}
			return &f, nil
		},
		Step: func(f *field, s *step) {
			for _, seat := range s.Seats {
				c := f.cart(seat.Player)
				c.Vel.X = 3 * float64(seat.Held.X)
				if c.Pos.X += c.Vel.X * s.Seconds; twist != nil {
					twist(f, c, s)
				}
			}
			for _, o := range s.Orders {
				f.cart(o.Player).Coins += int(o.Order.Coins)
			}
		},
	}
}

func (f *field) cart(player sim.Player) *cart {
	for i := range f.Carts {
		if f.Carts[i].Player == player {
			return &f.Carts[i]
		}
	}
	return nil
}

// drawn returns player 1's cart, and where a frame has it.
func drawn(frame *client.Frame[field]) (cart, predict.Vec) {
	for c, at := range client.Figures(frame, carts) {
		if c.Player == 1 {
			return *c, at.Pos
		}
	}
	panic("no such cart is drawn")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got the error %v, want one that mentions %q", err, word)
		}
	}
}

var bad = link.Conditions{RTT: 300 * time.Millisecond, Loss: 0.1}

func TestHeldInputShowsInTheNextFrameAndReachesTheOthers(t *testing.T) {
	nettest.Run(t, newGame(nil), func(n *net) {
		a, b := n.Join(bad), n.Join(bad)
		for i := range 20 { // at each phase of a tick
			n.Wait(time.Second + time.Duration(i)*nettest.FrameTime)
			_, before := drawn(a.Last)
			check(n.T, a.Hold(keys{X: 1}))
			n.Frame()
			if _, after := drawn(a.Last); after.X <= before.X {
				n.T.Errorf("press %d: the cart was at %v, and a frame later at %v", i, before, after)
			}
			n.Wait(200 * time.Millisecond)
			check(n.T, a.Hold(keys{}))
		}
		n.Wait(2 * time.Second)
		n.WantAgreement(a)
		_, own := drawn(a.Last)
		if _, seen := drawn(b.Last); own.X < 10 || seen.Sub(own).Len() > 0.01 {
			n.T.Errorf("its player has the cart at %v, and the other at %v", own, seen)
		}
	})
}

func TestOrdersApplyOnceAndPrivateFieldsStayPrivate(t *testing.T) {
	nettest.Run(t, newGame(nil), func(n *net) {
		a, b := n.Join(bad), n.Join(bad)
		for range 100 {
			check(n.T, a.Order(purchase{Coins: 2}))
			n.Wait(50 * time.Millisecond)
		}
		n.Wait(2 * time.Second)
		own, _ := drawn(a.Last)
		seen, _ := drawn(b.Last)
		n.Host(func(f *field) {
			if got := [...]int{f.cart(1).Coins, own.Coins, seen.Coins}; got != [...]int{200, 200, 0} {
				n.T.Errorf("the host, the owner and the other have %v coins", got)
			}
		})
	})
}

func TestADisagreementNamesItsField(t *testing.T) {
	drift := func(_ *field, c *cart, s *step) {
		if !s.Predicting {
			c.Pos.Y++
		}
	}
	nettest.Run(t, newGame(drift), func(n *net) {
		wantError(n.T, errors.New(n.Disagreement(n.Join(bad))), "Pos.Y")
	})
}

func TestAPanicInAStepEndsOnlyItsMatch(t *testing.T) {
	fragile := newGame(func(_ *field, c *cart, s *step) {
		if c.Coins > 0 && !s.Predicting {
			panic("too rich")
		}
	})
	nettest.RunWith(t, fragile, host.Options{Lobby: true, Logger: slog.New(slog.DiscardHandler)}, func(n *net) {
		a, b := n.Join(link.Conditions{}), n.Join(link.Conditions{})
		for _, l := range []*client.Lobby{a.Lobby(), b.Lobby()} {
			l.CreateRoom("")
			l.SetReady(true)
		}
		n.Wait(5 * time.Second)
		check(n.T, a.Order(purchase{Coins: 1}))
		n.Wait(time.Second)
		if a.Last != nil && a.Err() == nil {
			n.T.Error("the match that panicked goes on")
		}
		check(n.T, b.Hold(keys{X: 1}))
		n.Wait(time.Second)
		n.WantAgreement(b)
	})
}

func TestSyncNamesTheFirstFieldThatIsNotDeterministic(t *testing.T) {
	random, calls := rand.New(rand.NewPCG(1, 2)), 0
	for name, c := range map[string]struct {
		twist func(*field, *cart, *step)
		want  []string
	}{
		"nothing":         {},
		"a random source": {func(_ *field, c *cart, _ *step) { c.Pos.Y += random.Float64() }, []string{"tick 1 ", "Pos.Y"}},
		"a global, later": {func(_ *field, c *cart, s *step) {
			if calls++; s.Tick >= 70 {
				c.Coins = calls
			}
		}, []string{"tick 70 ", "Coins"}},
		"an entity's field that is not sent": {func(_ *field, c *cart, _ *step) {
			c.Warmth++
			c.Pos.Y += c.Warmth
		}, []string{"tick 2 ", "Pos.Y"}},
		"a part that is not sent": {func(f *field, c *cart, _ *step) {
			f.Clock++
			c.Pos.Y = f.Clock
		}, []string{"tick 2 ", "Pos.Y"}},
		"a random source that the host alone uses": {twist: func(_ *field, c *cart, s *step) {
			if !s.Predicting {
				c.Coins = random.IntN(9)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			err := nettest.CheckSync(newGame(c.twist), 200, func(s *step) {
				s.Seats[s.Tick%2].Held.X = int8(s.Tick % 3)
				s.Orders = append(s.Orders, sim.Order[purchase]{Player: 2, Order: purchase{1}})
			})
			if wantError(t, err, c.want...); c.want == nil {
				check(t, err)
			}
		})
	}
}

func TestAMistakeInAGameIsAnErrorAtTheStart(t *testing.T) {
	type bag struct{ Items map[string]int }
	for name, c := range map[string]struct {
		spoil func(*game)
		want  []string
	}{
		"no step":    {func(g *game) { g.Step = nil }, []string{"Step"}},
		"no players": {func(g *game) { g.Lobby.Players = 0 }, []string{"Players"}},
		"a field that cannot be sent": {func(g *game) {
			g.Parts = append(g.Parts, &replicate.Value[field, bag]{Of: func(*field) *bag { return new(bag) }})
		}, []string{"Items", "map"}},
		"too many entities": {func(g *game) { g.Lobby.Players = 9 }, []string{"first state", "cart", "4"}},
		"a list out of order": {func(g *game) {
			g.New = func(sim.Setup) (*field, error) { return &field{Carts: []cart{{ID: 2}, {ID: 1}}}, nil }
		}, []string{"first state", "cart"}},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(nil)
			c.spoil(g)
			_, err := local.Play(t.Context(), g, link.Conditions{})
			t.Log(err)
			wantError(t, err, c.want...)
		})
	}
}

func TestEndsWithDifferentSchemasDoNotPlay(t *testing.T) {
	h, err := local.Start(newGame(nil), host.Options{})
	check(t, err)
	defer h.Close()
	other := newGame(nil)
	other.Parts = append(other.Parts, &replicate.Value[field, keys]{Of: func(f *field) *keys { return &f.spare }})
	_, err = client.Dial(t.Context(), other, h.ClientOptions())
	wantError(t, err, "different rules")
}
