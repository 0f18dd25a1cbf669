package nettest_test

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/local"
	"example.com/headstart/net/nettest"
	"example.com/headstart/net/pace"
)

func TestKeysThatChangeAllThroughAPauseAreRightAfterIt(t *testing.T) {
	nettest.Run(t, newGame(nil), func(n *net) {
		p := n.Join(link.Conditions{RTT: 200 * time.Millisecond})
		check(n.T, p.Hold(keys{X: 1}))
		n.Wait(time.Second)
		p.Pause()
		n.Wait(time.Second)
		_, stopped := drawn(p.Last)
		for i := range 1000 { // more changes than can wait
			check(n.T, p.Hold(keys{X: int8(i % 2)}))
			n.Frame()
		}
		check(n.T, p.Hold(keys{X: -1}))
		check(n.T, p.Order(purchase{Coins: 1}))
		n.Frame()
		if _, at := drawn(p.Last); at != stopped {
			n.T.Errorf("the cart has moved from %v to %v in the pause", stopped, at)
		}
		p.Resume()
		n.Wait(5 * time.Second)
		n.Host(func(f *field) {
			if c := f.cart(1); c.Vel.X != -3 || c.Coins != 1 {
				n.T.Errorf("after the pause the cart is %+v", c)
			}
		})
	})
}

func TestASessionWhoseClockStandsStillCanBeClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := local.Play(t.Context(), newGame(nil), link.Conditions{RTT: 200 * time.Millisecond})
		check(t, err)
		s.Host.Pace.SetSpeed(pace.Slowest)
		from := s.Frame().Elapsed
		time.Sleep(800 * time.Millisecond)
		s.Host.Pace.SetPaused(true)
		time.Sleep(time.Minute)
		if played := s.Frame().Elapsed - from; played < 95*time.Millisecond || played > 105*time.Millisecond {
			t.Errorf("%v of the match has passed, want 100ms", played)
		}
		check(t, s.Err())
		began := time.Now()
		if check(t, s.Close()); time.Since(began) > time.Second {
			t.Errorf("closing took %v", time.Since(began))
		}
	})
}

func TestAHostRefusesPausesThatAreOutOfBounds(t *testing.T) {
	_, err := local.Start(newGame(nil), host.Options{Pauses: host.Pauses{Each: 11}})
	wantError(t, err, "11 pauses", "10")
	_, err = local.Start(newGame(nil), host.Options{Pauses: host.Pauses{Longest: time.Hour}})
	wantError(t, err, "1h", "10 min")
}
