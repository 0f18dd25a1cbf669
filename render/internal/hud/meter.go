package hud

import (
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
)

// readingTime is how long a figure that always changes is held still.
const readingTime = 400 * time.Millisecond

// reading is the client's figures, as they are fit to show.
type reading struct {
	predicting, watching, webSocket bool
	roundTrip, response             time.Duration
	loss                            float64
	frames                          int // of the response; 0 if there is none to show
	corrections                     client.Corrections
}

// meter makes readings from one view after another.
type meter struct {
	reading
	sampled  time.Time
	measured time.Duration // the client's response in the view before
}

func (m *meter) read(v *online.View, now time.Time) reading {
	if now.Sub(m.sampled) >= readingTime {
		m.roundTrip, m.loss, m.sampled = v.Stats.RoundTrip.Round(time.Millisecond), v.Stats.Loss, now
	}
	// A response that was measured with prediction must not stand under the
	// banner that says it is off, nor the other way round.
	if v.Predicting != m.predicting {
		m.predicting, m.response, m.frames = v.Predicting, 0, 0
	}
	if v.Stats.Response != m.measured {
		m.measured, m.response, m.frames = v.Stats.Response, v.Stats.Response, v.Stats.ResponseFrames
	}
	m.corrections, m.watching, m.webSocket = v.Stats.Corrections, v.Watching, v.Stats.WebSocket
	return m.reading
}
