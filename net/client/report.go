package client

import (
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

const (
	// reportInterval is the least time between two reports.
	reportInterval = 500 * time.Millisecond
	// A clock that has moved by largeDrift is reported that soon. One that has moved by smallDrift waits for slowReport.
	largeDrift, smallDrift = 30 * time.Millisecond, 8 * time.Millisecond
	slowReport             = 4 * time.Second
)

// reporter tells a host that is recording what it cannot measure: the times that are
// drawn, and the corrections that show. While those are steady it sends nothing.
type reporter struct {
	wanted bool
	sent   wire.Drawn
	at     time.Duration
	worst  wire.Correction // since then; its Tick is 0 if there is none
}

func sizeOf(c *wire.Correction) float64 { return c.To.Sub(c.From).Len() }

// reportDrawn sends a report of the frame that has just been made, if one is due.
func (m *Match[S, H, O]) reportDrawn(now time.Duration) {
	r, f := &m.reporter, &m.main.frame
	if !r.wanted {
		return
	}
	for i := 0; f.Predicting && i < len(f.layers); i++ {
		if c := f.layers[i].own.corrected; sizeOf(&c) > sizeOf(&r.worst) && c.Valid() {
			r.worst, r.worst.Tick = c, max(predict.Tick(f.OwnTick), 1)
		}
	}
	bounded := func(d time.Duration) time.Duration { return min(max(d, -wire.MaxDrawn), wire.MaxDrawn) }
	next := wire.Drawn{Match: m.id, Lead: bounded(f.Stats.Lead), Delay: bounded(f.Stats.Delay)}
	if r.worst.Tick != 0 {
		next.Correction = &r.worst
	}
	drift, since := max((next.Lead-r.sent.Lead).Abs(), (next.Delay-r.sent.Delay).Abs()), now-r.at
	news := next.Correction != nil || drift >= largeDrift || drift >= smallDrift && since >= slowReport
	// Reports that piled up in an outage would be stale, and would arrive as a flood.
	if cutOff := m.outbox.stalled || f.Stats.Silence > 2*time.Second; cutOff || r.sent.Match != 0 && (!news || since < reportInterval) {
		return
	}
	var codec wire.Codec
	_ = m.conn.Send(codec.Encode(&wire.Request{Action: wire.Report, Drawn: new(next)})) // if this fails, the inbox will say why
	r.sent, r.at, r.worst = next, now, wire.Correction{}
}
