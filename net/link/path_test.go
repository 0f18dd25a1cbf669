package link

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "example.com/headstart/net/nettest/seeded"
)

// headers are those of a packet over IPv4.
const headers byteCount = 28

// fates sends n packets of one size down a new path, evenly spaced from time 0.
func fates(c Conditions, seed uint64, n int, gap time.Duration, size byteCount) []fate {
	l, all := newPath(seed), make([]fate, n)
	for i := range all {
		all[i] = l.send(c, time.Duration(i)*gap, size, headers)
	}
	return all
}

func assertNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 0.05*want) {
		t.Errorf("%s = %.4g, want within 5%% of %.4g", what, got, want)
	}
}

func TestJitterSpansItsRangeAroundHalfTheRoundTrip(t *testing.T) {
	var delays []time.Duration
	for i, f := range fates(Conditions{RTT: 100 * ms, Jitter: 20 * ms}, 1, 5000, time.Second, 100) {
		delays = append(delays, f.arrival-time.Duration(i)*time.Second)
	}
	least, most := slices.Min(delays), slices.Max(delays)
	if least < 30*ms || least > 31*ms || most < 69*ms || most > 70*ms {
		t.Errorf("delays run from %v to %v, want 30ms to 70ms", least, most)
	}
}

func TestBurstSetsTheRunLengthAndKeepsTheShareLost(t *testing.T) {
	for _, tc := range []struct {
		loss       Share
		burst, run float64
	}{
		{0.2, 0, 1.25}, // independent losses sometimes touch
		{0.2, 1, 1},
		{0.1, 5, 5},
		{0.02, 2, 2},
		{0.8, 2, 4}, // four in five cannot be lost in runs of two
		{1, 3, 200_000},
	} {
		const n = 200_000
		lost, runs, losing := 0.0, 0.0, false
		for _, f := range fates(Conditions{Loss: tc.loss, Burst: tc.burst}, 1, n, ms, 100) {
			if f.copies == 0 {
				lost++
				if !losing {
					runs++
				}
			}
			losing = f.copies == 0
		}
		assertNear(t, "share lost", lost/n, float64(tc.loss))
		assertNear(t, "mean run", lost/runs, tc.run)
	}
}

func TestReorderAndDuplicateTouchTheirShareOfPacketsAtTickRate(t *testing.T) {
	const n = 100_000
	all := fates(Conditions{RTT: 100 * ms, Reorder: 0.02, Duplicate: 0.1}, 1, n, 33*ms, 100)
	overtaken, doubled := 0.0, 0.0
	for i, f := range all[:n-1] {
		if f.arrival > all[i+1].arrival {
			overtaken++
		}
		doubled += float64(f.copies - 1)
	}
	assertNear(t, "share overtaken", overtaken/n, 0.02)
	assertNear(t, "share duplicated", doubled/n, 0.1)
}

func TestOverloadGetsTheBandwidthAndABoundedWait(t *testing.T) {
	const size, seconds, rate = 1000, 20, 256 * kilobit
	carried := 0.0
	for i, f := range fates(Conditions{Bandwidth: rate}, 1, seconds*1000, ms, size) {
		carried += float64(f.copies * size * 8)
		if wait := f.arrival - time.Duration(i)*ms; wait > maxWireWait+rate.timeFor(size) {
			t.Fatalf("packet %d took %v", i, wait)
		}
	}
	assertNear(t, "bits a second", carried/seconds, float64(rate))
}

func TestTheSeedDecidesTheLuck(t *testing.T) {
	c, _ := Preset("awful")
	run := func(seed uint64) []fate { return fates(c, seed, 200, 33*ms, 300) }
	if first, again := run(1), run(1); !slices.Equal(first, again) {
		t.Error("one seed gave two results")
	}
	if slices.Equal(run(1), run(2)) {
		t.Error("two seeds gave one result")
	}
}

func TestWithoutReorderPacketsKeepOrderAndCauseHoweverConditionsChange(t *testing.T) {
	duration := func(t *rapid.T, most time.Duration) time.Duration {
		return time.Duration(rapid.Int64Range(0, int64(most)).Draw(t, "duration"))
	}
	traces := []*Trace{nil, {slots: []time.Duration{0, 0, 7 * ms}}, {slots: []time.Duration{time.Hour}}}
	rapid.Check(t, func(t *rapid.T) {
		l := newPath(rapid.Uint64().Draw(t, "seed"))
		var now, last time.Duration
		for range 50 {
			c := Conditions{
				RTT: duration(t, maxRTT), Jitter: duration(t, maxJitter),
				Loss:      Share(rapid.Float64Range(0, 1).Draw(t, "loss")),
				Burst:     rapid.Float64().Draw(t, "burst"),
				Bandwidth: BitRate(rapid.Int64().Draw(t, "bandwidth")),
				Trace:     rapid.SampledFrom(traces).Draw(t, "trace"),
			}.clamped()
			now += duration(t, time.Second)
			f := l.send(c, now, byteCount(rapid.IntRange(0, mtu).Draw(t, "size")), headers)
			if f.copies == 0 {
				continue
			}
			if f.arrival < max(last, now, now+c.RTT/2-c.Jitter) {
				t.Fatalf("sent at %v under %+v, it arrives at %v; the one before at %v", now, c, f.arrival, last)
			}
			last = f.arrival
		}
	})
}

func TestAsTCPNothingIsLostOrOvertakenAndALossHoldsUpTheNext(t *testing.T) {
	c := Conditions{RTT: 200 * time.Millisecond, Loss: 0.02, Reorder: 0.01, Duplicate: 0.1, TCP: true}
	p, last, late := newPath(1), time.Duration(0), 0
	const packets = 20_000
	for i := range packets {
		now := time.Duration(i) * time.Second / 30
		f := p.send(c, now, 100, 28)
		if f.copies != 1 || f.arrival < last {
			t.Fatalf("packet %d has the fate %+v, after one that came at %v", i, f, last)
		}
		if last = f.arrival; f.arrival > now+c.RTT/2+reorderHold {
			late++
		}
	}
	// A loss costs 233 ms, of which five more packets are over reorderHold late too.
	if share := float64(late) / packets; share < 0.10 || share > 0.14 {
		t.Errorf("%.3f of the packets are late", share)
	}
}
