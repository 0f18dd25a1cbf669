package predict_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/predict"
)

const ms = time.Millisecond

// route is a client's clock, observing a host whose own is ahead by offset.
type route struct {
	predict.Clock
	now, offset time.Duration
}

// exchange observes n round trips, one every 30 ms.
func (r *route) exchange(n int, up, down time.Duration) {
	const held = 17 * ms // by the host, until its next tick
	for range n {
		r.now += 30 * ms
		answered := r.now - down + r.offset
		r.Observe(predict.Exchange{Sent: r.now - down - held - up, Arrived: answered - held, Answered: answered, Received: r.now})
	}
}

func (r *route) host() time.Duration   { return r.now + r.offset }
func (r *route) lead() time.Duration   { return r.Arrival(r.now) - r.host() }
func (r *route) behind() time.Duration { return r.host() - r.Heard(r.now) }

func TestTheOffsetIsFoundWhateverTheTwoClocksRead(t *testing.T) {
	const decade = int64(10 * 365 * 24 * time.Hour)
	rapid.Check(t, func(t *rapid.T) {
		reading := rapid.Int64Range(-decade, decade)
		r := route{now: time.Duration(reading.Draw(t, "client")), offset: time.Duration(reading.Draw(t, "offset"))}
		delay := time.Duration(rapid.IntRange(0, 500).Draw(t, "delay")) * ms
		r.exchange(rapid.IntRange(1, 100).Draw(t, "trips"), delay, delay)
		if r.Host(r.now) != r.host() || r.RoundTrip() != 2*delay {
			t.Fatalf("out by %v, with a round trip of %v", r.Host(r.now)-r.host(), r.RoundTrip())
		}
	})
}

func TestALopsidedLinkMisleadsOnlyTheGuessAtTheHostsTime(t *testing.T) {
	r := route{offset: -time.Hour}
	r.exchange(50, 180*ms, 20*ms)
	if r.lead() != 180*ms || r.behind() != 20*ms || r.Host(r.now)-r.host() != 80*ms {
		t.Errorf("%v up, %v down, and out by %v", r.lead(), r.behind(), r.Host(r.now)-r.host())
	}
}

func TestRareOutliersMoveNothing(t *testing.T) {
	r := route{offset: time.Hour}
	for range 5 {
		r.exchange(40, 50*ms, 50*ms)
		r.exchange(1, 3*time.Second, 900*ms)
		if r.Host(r.now) != r.host() || r.lead() != 50*ms || r.behind() != 50*ms {
			t.Fatalf("%v up, %v down, and out by %v", r.lead(), r.behind(), r.Host(r.now)-r.host())
		}
	}
}

func TestJitterIsAllowedFor(t *testing.T) {
	const trips = 2000
	r, rng := route{offset: time.Hour}, rand.New(rand.NewPCG(1, 2))
	r.exchange(1, 50*ms, 50*ms)
	late, dry := 0, 0
	for range trips {
		up, down := time.Duration(50+rng.IntN(60))*ms, time.Duration(50+rng.IntN(60))*ms
		if up > r.lead() {
			late++
		}
		if down > r.behind() {
			dry++
		}
		r.exchange(1, up, down)
	}
	if late > trips/10 || dry > trips/10 {
		t.Errorf("of %d trips, %d were slower than allowed for going up and %d coming down", trips, late, dry)
	}
}

func TestMessagesHeldUpByAnOutageDoNotSetTheClock(t *testing.T) {
	r := route{offset: time.Hour}
	r.exchange(100, 50*ms, 50*ms)
	r.now += 5 * time.Second
	r.exchange(8, 5*time.Second, 50*ms)
	if r.RoundTrip() != 100*ms || r.lead() != 50*ms {
		t.Errorf("a round trip of %v and a lead of %v", r.RoundTrip(), r.lead())
	}
}

// freeze lets d pass, and then observes at once all the answers that came meanwhile.
func (r *route) freeze(d, oneWay time.Duration) {
	thaw := r.now + d
	for r.now += 30 * ms; r.now < thaw; r.now += 30 * ms {
		r.Observe(predict.Exchange{Sent: r.now - 2*oneWay, Arrived: r.host() - oneWay, Answered: r.host() - oneWay, Received: thaw})
	}
}

func TestOneFreezeIsExcusedButNotASecondSoonAfter(t *testing.T) {
	for _, d := range []time.Duration{200 * ms, 500 * ms, 10 * time.Second} {
		r := route{offset: time.Hour}
		for range 2 {
			r.exchange(100, 50*ms, 50*ms)
			if r.freeze(d, 50*ms); r.behind() != 50*ms {
				t.Errorf("after one freeze of %v, %v is allowed for", d, r.behind())
			}
		}
		r.exchange(30, 50*ms, 50*ms)
		if r.freeze(300*ms, 50*ms); r.behind() < 150*ms {
			t.Errorf("after two freezes, only %v is allowed for", r.behind())
		}
	}
}

func TestTheClockFollowsAChangeOfRouteAndADrift(t *testing.T) {
	var r route
	for _, delay := range []time.Duration{25 * ms, 125 * ms, 25 * ms} {
		r.offset += 40 * ms
		r.exchange(70, delay, delay)
		if r.Host(r.now) != r.host() || r.lead() != delay || r.behind() != delay {
			t.Errorf("at %v each way: %v up, %v down, and out by %v", delay, r.lead(), r.behind(), r.Host(r.now)-r.host())
		}
	}
}
