package endtoend

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

// acknowledgeLate has f acknowledge each snapshot a while after it came, until d has passed.
// QUIC's acknowledgements leave at once, as a browser's do under its artificial link.
func (f *forger) acknowledgeLate(t *testing.T, delay, d time.Duration) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), d)
	defer cancel()
	var arrivals []time.Time // by seq, from 1
	for {
		if _, err := f.conn.ReceiveDatagram(ctx); err != nil {
			return
		}
		arrivals = append(arrivals, time.Now())
		for _, at := range arrivals[f.input.Ack.Newest:] {
			if time.Since(at) >= delay {
				f.input.Ack.Newest++
			}
		}
		f.input.Seq++
		f.conn.Post(new(wire.Codec).Encode(&f.input))
	}
}

func TestLagAboveQUICIsCompensatedAndNoMore(t *testing.T) {
	const (
		lancer, runner game.UnitID = 1, 2

		butt = `group = [
  { player = 1, kind = "lancer", at = [20, 20] },
  { name = "runner", player = 2, kind = "dart", at = [27, 11], hull = 9000 },
]
order = [{ time = 0, group = "runner", do = "move", to = [27, 60] }]`
	)
	for name, c := range map[string]struct {
		delay, viewAge time.Duration
		hit            bool
	}{
		"225 ms":                     {225 * ms, 300 * ms, true},
		"400 ms":                     {400 * ms, 500 * ms, true},
		"800 ms":                     {800 * ms, 900 * ms, true},
		"an old view on a fast link": {0, 400 * ms, false},
		"too old for a slow one":     {225 * ms, 700 * ms, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, butt)
				f := m.joinForger()
				f.input.Seq++
				f.conn.Post(new(wire.Codec).Encode(&f.input))
				f.acknowledgeLate(t, c.delay, 2010*ms+c.viewAge)
				viewed := m.truth.tick() - rate.Ticks(c.viewAge)
				f.cast(atOnce, lancer, game.Find(m.truth.at(viewed), runner).Pos, viewing(viewed, game.At(20, 20)))
				m.run(time.Second)
				equal(t, "Rails", len(m.truth.casts()), 1)
				equal(t, "the runner is hit", m.truth.hurt(runner), c.hit)
			})
		})
	}
}

func TestLagAboveQUICShowsInThePingThatOthersSee(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		p, f := m.join(setup{}), m.joinForger()
		f.input.Seq++
		f.conn.Post(new(wire.Codec).Encode(&f.input))
		f.acknowledgeLate(t, 400*ms, 3*time.Second)
		p.frame()
		between(t, "the ping shown", p.view.Seats[2].Ping, 350*ms, 450*ms)
	})
}
