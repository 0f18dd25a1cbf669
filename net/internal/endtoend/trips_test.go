package endtoend

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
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
				m := newMatch(t)
				f := m.joinForger()
				f.input.Seq++
				f.conn.Post(new(wire.Codec).Encode(&f.input))
				f.acknowledgeLate(t, c.delay, 2010*ms+c.viewAge)
				viewed := m.tick() - rate.Ticks(c.viewAge)
				f.shoot(wire.AtOnce, viewed, viewing(viewed))
				m.wantShot(c.hit)
			})
		})
	}
}

func TestLagAboveQUICShowsInThePingThatOthersSee(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t)
		p, f := m.join(setup{}), m.joinForger()
		f.input.Seq++
		f.conn.Post(new(wire.Codec).Encode(&f.input))
		f.acknowledgeLate(t, 400*ms, 3*time.Second)
		p.frame()
		between(t, "the ping shown", p.view.Seats[1].Ping, 350*ms, 450*ms)
	})
}

// viewing is a claim to have been drawing a tick.
func viewing(tick predict.Tick) wire.Claim { return wire.Claim{From: tick, To: tick + 1} }

func TestAForgedViewGainsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		forge func(f *forger, now predict.Tick)
		hit   bool
	}{
		"an honest one": {func(f *forger, now predict.Tick) { f.shoot(wire.AtOnce, now-4, viewing(now-4)) }, true},
		"too old":       {func(f *forger, now predict.Tick) { f.shoot(wire.AtOnce, now-15, viewing(now-15)) }, false},
		"too old, by its timestamp": {func(f *forger, now predict.Tick) {
			f.shoot(wire.AtOnce, now-15, wire.Claim{Stamp: time.Hour, Offset: rate.Duration(now-15) - time.Hour})
		}, false},
		"left to grow old on the host": {func(f *forger, now predict.Tick) { f.shoot(now+25, now, viewing(now)) }, false},
		"in the future":                {func(f *forger, now predict.Tick) { f.shoot(wire.AtOnce, now+15, viewing(now+15)) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t)
				f := m.joinForger()
				m.run(2010 * ms)
				c.forge(f, m.tick())
				m.wantShot(c.hit)
			})
		})
	}
}

// wantShot fails unless the host soon takes exactly one shot, which hits or misses.
func (m *match) wantShot(hit bool) {
	m.t.Helper()
	m.run(time.Second)
	f := m.truth.Load()
	equal(m.t, "shots", f.shots, 1)
	equal(m.t, "the runner is hit", f.hit, hit)
}
