package client

import (
	"math"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/timetable"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

const (
	// orderMargin is how early orders are meant to reach the host: time for two
	// repeats, should the first datagram be lost.
	orderMargin = 40 * time.Millisecond
	// orderGrace keeps an order from being stamped for a step so newly begun that
	// the next frame could show nothing of it.
	orderGrace = 2 * time.Millisecond

	// dryShare is how often lost snapshots may leave the interpolation buffer dry,
	// if they come every dryInterval. A guess goes wrong by the square of its
	// length, so with longer intervals it must be that much rarer.
	dryShare    = 0.002
	dryInterval = time.Second / 30
	// firstLoss is the loss that is assumed of a link before it has been measured.
	firstLoss = 0.01
	// lossMemory is about how many snapshots the loss rate is averaged over.
	lossMemory = 200

	// slipTolerance is how far the host's clock must fall back to count as having
	// slipped. Less is left to the estimate, which follows in a second or two.
	slipTolerance = 100 * time.Millisecond
	// A slip is to be expected just after a longSilence, and so is believed on less.
	longSilence = 2 * time.Second
)

// times are the three clocks of a client. The host's is estimated. Own entities are
// drawn ahead of it, at the tick on which an order given now will be applied.
// Other entities are drawn behind it, by as much as keeps a snapshot on either side.
//
// All three read as time since tick 0, and run on through a pause. The table turns that into the match's time.
type times struct {
	rate      ruleset.Rate
	table     timetable.Table
	interval  time.Duration // between snapshots
	margin    time.Duration // by which orders are to be early
	reckoning bool          // others are drawn in the host's present
	host      predict.Clock
	measured  bool
	trip      predict.Exchange // the latest
	slipped   time.Duration    // what the match has let slip, and so lags the host's clock by
	loss      float64          // the share of snapshots that never came
	newest    time.Duration    // the host's time of the newest snapshot
	budget    int              // that it reported, in bytes a second
	heard     time.Duration    // when the newest snapshot arrived
	wary      time.Duration    // until when a slip is to be expected

	own, remote *predict.Timeline
	advanced    time.Duration // the client's time that they have reached
	drawn       time.Duration // own at the last frame, in the match's time
}

// limits are the last ticks at which there is anything to draw.
type limits struct{ own, remote predict.Tick }

// observe takes in the first snapshot of a tick, which came so many ticks after
// the one before. If it replies to an input, the time at which that was sent may be known.
func (t *times) observe(s *wire.Snapshot, ticks predict.Tick, sent time.Duration, known bool, received time.Duration) {
	// A longer gap is an outage, which no sensible buffer would have covered.
	const longestLoss = 4
	if due := max(math.Round(float64(t.rate.Duration(ticks))/float64(t.interval)-0.25), 1); due <= longestLoss && t.measured {
		t.loss += (due - 1 - t.loss*due) / lossMemory
	}
	if received-t.heard > longSilence {
		t.wary = received + t.host.RoundTrip() + time.Second
	}
	due := t.table.Due(s.Tick)
	if t.heard, t.newest = received, due; s.Heartbeat() {
		t.newest += s.Late.Duration()
	}
	if s.Echo != 0 {
		t.budget = 1000 * int(s.Budget)
	}
	if known {
		arrived := due - s.Early.Duration()
		t.noticeSlip(sent, arrived)
		t.trip.Sent, t.trip.Arrived, t.measured = sent, arrived+t.slipped, true
	}
	if t.measured { // one that replies to nothing still measures the downlink
		t.trip.Answered, t.trip.Received = t.newest+t.slipped, received
		t.host.Observe(t.trip)
	}
}

// noticeSlip allows for a host that has stalled for longer than it will make up.
// Its inputs then seem to arrive before they were sent, which no link can explain.
// Waiting for the estimate to follow would send own entities seconds too far ahead.
func (t *times) noticeSlip(sent, arrived time.Duration) {
	roundTrip := t.host.RoundTrip()
	usual := t.host.Host(sent) + roundTrip/2 - t.slipped
	tolerance := roundTrip + slipTolerance
	if t.heard < t.wary {
		tolerance = t.rate.Duration(1)
	}
	if early := usual - arrived; t.measured && early > tolerance {
		t.slipped += early
	}
}

// targets returns where the two drawn times should be.
func (t *times) targets(now time.Duration) (own, remote time.Duration) {
	// The buffer holds the next snapshot, and spares for those that may be lost in a row.
	dry := dryShare * min(math.Pow(float64(dryInterval)/float64(t.interval), 2), 1)
	spares := min(max(math.Log(dry)/math.Log(t.loss)-1, 0.25), 2)
	buffer := time.Duration((1 + spares) * float64(t.interval))
	remote = t.host.Heard(now) - buffer
	if t.reckoning {
		remote = t.host.Host(now)
	}
	return t.host.Arrival(now) - t.slipped + t.margin, remote - t.slipped
}

// offset returns how far the host's time is ahead of the client's clock.
func (t *times) offset() time.Duration { return t.host.Host(0) - t.slipped }

func (t *times) begin(now time.Duration, l limits) {
	own, remote := t.targets(now)
	t.own = predict.NewTimeline(min(own, t.table.Leaves(l.own)))
	t.remote = predict.NewTimeline(max(min(remote, t.table.Leaves(l.remote)), 0))
	t.advanced = now
}

// advance lets the drawn times run up to now.
func (t *times) advance(now time.Duration, l limits) {
	t.own.Advance(now-t.advanced, t.table.Leaves(l.own))
	t.remote.Advance(now-t.advanced, t.table.Leaves(l.remote))
	t.advanced = now
}

// steer turns the drawn times toward their targets, and reports whether the remote one jumped.
func (t *times) steer(now time.Duration, l limits) (remoteJumped bool) {
	own, remote := t.targets(now)
	// A slip shows only in a trip that was not held up. Until one comes, own entities go
	// by the newest snapshot: if they jumped too far, they would take seconds to wait it out.
	if now < t.wary && !t.host.Settled() {
		own = min(own, t.newest+now-t.heard+t.host.RoundTrip()+t.margin)
	}
	t.own.Steer(own, t.table.Leaves(l.own))
	t.drawn = t.table.Match(t.own.Now())
	return t.remote.Steer(remote, t.table.Leaves(l.remote))
}

// orderTick returns the step that an order given now belongs to: the one that
// own entities are part-way through, which is taken again with the order in it.
func (t *times) orderTick() predict.Tick {
	return t.rate.Ticks(max(t.table.Match(t.own.Now()-orderGrace), t.drawn)) + 1
}

func (t *times) moments() (own, remote predict.Moment) {
	return t.table.Moment(t.own.Now()), t.table.Moment(t.remote.Now())
}

func (t *times) report(now time.Duration, predicting bool, stats *Stats) {
	host := t.host.Host(now) - t.slipped
	stats.RoundTrip = t.host.RoundTrip()
	stats.Lead, stats.Delay = t.own.Now()-host, host-t.remote.Now()
	if !predicting {
		stats.Lead = -stats.Delay
	}
	stats.Silence, stats.Budget = now-t.heard, t.budget
	stats.SnapshotAge, stats.Buffer = host-t.newest, t.newest-t.remote.Now()
}
