package client

import (
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/timetable"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// absence is the gap between frames after which the screen is simply redrawn:
// nothing is left on it to be smooth with.
const absence = time.Second

// Match is a client's side of one match, over one connection: the data layer. Frames are
// the presentation layer. Its methods are for a [Presenter], and for instruments.
type Match[S, H, O any] struct {
	game   *ruleset.Game[S, H, O]
	rules  *ruleset.Match[S, H, O]
	conn   *transport.Conn
	id     wire.MatchID
	number int // as in [Frame.Match]
	viewer sim.Viewer
	// start is how the host began it, less its first snapshot.
	start wire.Start
	// given is the number, in the journal, of the last order that it had to begin with or has been given.
	journal *journal[H, O]
	given   int64

	outbox   outbox
	reporter reporter
	holding  holding[H]
	decoder  *replicate.Decoder[S, ruleset.Input[O]]
	times    times
	loss     lossGauge
	own      *prediction[S, H, O]
	ownPast  interpolation[S] // own entities as the host had them; they are drawn so with prediction off
	others   interpolation[S]
	events   S

	tuning    Tuning
	lastFrame time.Duration
	answered  predict.Seq // the last input in answers
	answers   []Answer
	rollback  *Rollback[O]

	presenter Presenter[S]
	main      *viewer[S, H, O]
	viewers   []*viewer[S, H, O] // main and, in a split view, one that never predicts
}

func newMatch[S, H, O any](game *ruleset.Game[S, H, O], conn *transport.Conn, start *wire.Start, now time.Duration) (*Match[S, H, O], error) {
	m := &Match[S, H, O]{
		game: game, conn: conn, id: start.Match, start: *start, given: start.Applied, presenter: plain[S]{}, reporter: reporter{wanted: start.Recorded},
		viewer: sim.Viewer{Player: sim.Player(start.Player), Watching: start.Watching},
	}
	m.start.Block, m.start.Info = nil, nil
	rules, rate := game.Game, ruleset.Rate(start.TickRate)
	var err error
	if game.Join != nil {
		if rules, err = game.Join(start.Info, m.viewer); err != nil {
			return nil, err
		}
	}
	if m.rules, err = game.Match(rules, rate); err != nil {
		return nil, err
	} else if m.rules.Layout != start.Layout {
		return nil, fault.Errorf("client.other_parts", "its game has other parts than this client's")
	}
	if m.decoder, err = replicate.NewDecoder(m.rules.Schema, m.rules.Forecast, start.Tick, start.Block); err != nil {
		return nil, fault.Errorf("client.first_snapshot", "its first snapshot: %w", err)
	}
	m.times = times{rate: rate, table: timetable.Table{Rate: rate}, loss: firstLoss, heard: now}
	m.own, m.ownPast, m.others = newPrediction(m.rules, m.decoder, m.viewer), newInterpolation(m.rules.Schema, rate), newInterpolation(m.rules.Schema, rate)
	m.main = m.newViewer()
	m.viewers = []*viewer[S, H, O]{m.main}
	m.ownPast.addOwn(m.decoder.State())
	addOthers(&m.others, m.decoder)
	return m, nil
}

func (m *Match[S, H, O]) present(p Presenter[S]) {
	m.presenter, m.ownPast.presenter, m.others.presenter = p, p, p
}

// begin readies m for its first frame, once the host's clock has been measured.
func (m *Match[S, H, O]) begin(now time.Duration, number int, tuning Tuning) {
	m.lastFrame, m.number, m.main.frame.Match, m.tuning = now, number, number, tuning
	m.choose()
	m.times.begin(now, m.limits())
}

// frame makes one. receive is called at the point where news is taken in.
func (m *Match[S, H, O]) frame(now time.Duration, receive func()) {
	// Where would things be drawn now, on what was known at the last frame?
	guessing := m.others.dry(m.main.frame.RemoteTick)
	m.ownPast.forget(m.main.frame.RemoteTick)
	m.others.forget(m.main.frame.RemoteTick)
	m.times.advance(now, m.limits())
	for _, v := range m.viewers {
		v.expect()
	}

	// And where, on what has arrived since? A wrong prediction rolls back here.
	m.answers = m.answers[:0]
	receive()
	m.postpone()
	switched := m.choose()
	guessing = m.times.steer(now, m.limits()) || guessing

	// The difference is a correction, which a viewer keeps off the screen.
	for _, v := range m.viewers {
		v.draw(now, guessing, switched)
	}
	m.decoder.Release(&m.events, predict.Tick(m.main.frame.RemoteTick))
	m.lastFrame = now
}

// accept takes in a snapshot that arrived at the given time.
func (m *Match[S, H, O]) accept(s *wire.Snapshot, arrived time.Duration) error {
	if s.Pause != (wire.Pause{}) {
		m.times.table.Enter(s.Pause)
	}
	stale := s.Seq <= m.decoder.Ack().Newest
	if stale && s.Heartbeat() && s.Tick == m.decoder.Tick() {
		m.hear(s, 1, arrived)
		return nil
	}
	if m.loss.count(s.Seq); stale {
		return nil // only the newest matters
	}
	before, stateBefore := m.decoder.Tick(), m.decoder.State().Tick
	if err := m.decoder.Decode(s.Seq, s.Tick, s.Block); err != nil {
		return err
	}

	m.hear(s, s.Tick-before, arrived)
	addOthers(&m.others, m.decoder)
	m.presenter.OnSnapshot()
	if state := m.decoder.State(); state.Tick > stateBefore {
		m.hearOutcomes(s, arrived)
		m.ownPast.addOwn(state)
		m.reconcile()
	}
	return nil
}

// hear takes in the header of a snapshot that came so many ticks after the one before.
func (m *Match[S, H, O]) hear(s *wire.Snapshot, ticks predict.Tick, arrived time.Duration) {
	m.outbox.hear(s, arrived, m.times.host.RoundTrip())
	if ticks > 0 {
		sent, known := m.outbox.sentAt(s.Echo)
		m.times.observe(s, ticks, sent, known, arrived)
	}
}

// hearOutcomes takes in what the host did with the inputs that the newest state is the first to include.
func (m *Match[S, H, O]) hearOutcomes(s *wire.Snapshot, arrived time.Duration) {
	for _, a := range m.decoder.Applied() {
		if a.Seq <= m.answered {
			continue
		}
		if m.answered = a.Seq; !a.Order.Held {
			m.answers = append(m.answers, Answer{a.Seq, a.Outcome})
		}
		for _, v := range m.viewers {
			if v.response.applied(a.Seq, a.Outcome, s, arrived, &m.times) {
				v.frame.Stats.LateOrders++
			}
		}
	}
}

// choose puts the tuning into effect, and reports whether that moves what is drawn.
func (m *Match[S, H, O]) choose() (switched bool) {
	f, t := &m.main.frame, &m.tuning
	switched = f.Predicting != m.predicting() || f.Tuning.Following != t.Following
	m.times.reckoning, m.times.margin = t.Following == Reckon, orderMargin
	m.ownPast.choose(t)
	m.others.choose(t)

	if !t.Split {
		m.viewers, f.Unpredicted = m.viewers[:1], nil
	} else if m.times.margin = splitMargin; len(m.viewers) == 1 {
		m.viewers = append(m.viewers, m.newViewer())
		f.Unpredicted = &m.viewers[1].frame
	}
	for _, v := range m.viewers {
		v.frame.Predicting, v.frame.Tuning = m.predicting() && v == m.main, *t
	}
	return switched
}

func (m *Match[S, H, O]) predicting() bool { return !m.tuning.NoPrediction && !m.viewer.Watching }

// limits returns how far the drawn times may run on what is known.
func (m *Match[S, H, O]) limits() limits {
	_, own := m.own.predictor.Span()
	return limits{own: own, remote: m.others.limit()}
}
