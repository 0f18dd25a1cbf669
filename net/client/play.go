package client

import (
	"fmt"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// absence is the gap between frames after which the screen is simply redrawn:
// nothing is left on it to be smooth with.
const absence = time.Second

// play is a client's side of one match: the data layer. Its viewers are the presentation layer.
type play struct {
	conn  *transport.Conn
	match wire.MatchID
	rules game.Rules
	// appliedBefore is how many of the seat's orders came over earlier connections.
	appliedBefore int64

	outbox  outbox
	decoder *snapshot.Decoder
	times   times
	loss    lossGauge
	own     prediction
	ownPast interpolation // own units as the host had them; they are drawn so with prediction off
	others  interpolation

	want      choices
	lastFrame time.Duration
	ordered   []game.UnitID

	main    *viewer
	viewers []*viewer // main and, in a split view, one that never predicts
}

func newPlay(conn *transport.Conn, start *wire.Start, now time.Duration) (*play, error) {
	rules, err := start.Rules()
	if err != nil {
		return nil, err
	}
	player := game.Player(start.Player)
	decoder, err := snapshot.NewDecoder(rules, player, start.Tick, start.Units)
	if err != nil {
		return nil, fmt.Errorf("its first snapshot: %w", err)
	}
	p := &play{
		conn: conn, match: start.Match, appliedBefore: start.Applied, rules: rules, decoder: decoder,
		times: times{rate: rules.TickRate, loss: firstLoss, heard: now},
		own:   newPrediction(rules, decoder), ownPast: newInterpolation(rules), others: newInterpolation(rules),
	}
	p.main = &viewer{play: p, view: View{Player: player, Watching: start.Watching, Rules: &p.rules, Status: decoder.Army().Status}}
	p.viewers = []*viewer{p.main}
	p.ownPast.addArmy(decoder.Army())
	p.others.addSightings(decoder)
	return p, nil
}

// begin readies p for its first frame, once the host's clock has been measured.
func (p *play) begin(now time.Duration, number int, want choices) {
	p.lastFrame, p.main.view.Match, p.want = now, number, want
	p.choose()
	p.times.begin(now, p.limits())
}

// frame makes the view. receive is called at the point where news is taken in.
func (p *play) frame(now time.Duration, receive func()) {
	// Where would things be drawn now, on what was known at the last frame?
	guessing := p.others.dry(predict.Moment(p.main.view.RemoteTick))
	p.times.advance(now, p.limits())
	for _, v := range p.viewers {
		v.expect()
	}

	// And where, on what has arrived since? A wrong prediction rolls back here.
	receive()
	switched := p.choose()
	guessing = p.times.steer(now, p.limits()) || guessing

	// The difference is a correction, which a viewer keeps off the screen.
	for _, v := range p.viewers {
		v.draw(now, guessing, switched)
	}

	view := &p.main.view
	view.Ordered, p.ordered = sortedSet(p.ordered), view.Ordered[:0]
	p.ownPast.forget(predict.Moment(view.RemoteTick))
	p.others.forget(predict.Moment(view.RemoteTick))
	p.lastFrame = now
}

// accept takes in a snapshot that arrived at the given time.
func (p *play) accept(s *wire.Snapshot, arrived time.Duration) error {
	p.loss.count(s.Seq)
	if s.Seq <= p.decoder.Ack().Newest {
		return nil // stale: only the newest matters
	}
	before, armyBefore := p.decoder.Tick(), p.decoder.Army().Tick
	if err := p.decoder.Decode(s.Seq, s.Tick, s.Units); err != nil {
		return err
	}

	p.outbox.received = max(p.outbox.received, s.Received)
	if s.Tick > before {
		sent, known := p.outbox.sentAt(s.Echo)
		p.times.observe(s, s.Tick-before, sent, known, arrived)
	}
	p.others.addSightings(p.decoder)
	for _, spell := range p.decoder.Spells() {
		p.hear(spell)
	}
	if army := p.decoder.Army(); army.Tick > armyBefore {
		for _, v := range p.viewers {
			v.view.Stats.LateOrders += v.response.applied(p.decoder.Applied(), s, arrived, &p.times)
			v.casts.answer(p.decoder.Applied())
		}
		p.ownPast.addArmy(army)
		p.reconcile()
	}
	return nil
}

// choose puts the user's choices into effect, and reports whether that moves what is drawn.
func (p *play) choose() (switched bool) {
	view, want := &p.main.view, p.want
	want.predicting = want.predicting && !view.Watching
	switched = view.Predicting != want.predicting || view.Following != want.following
	p.times.reckoning, p.times.margin = want.following == Reckon, orderMargin
	p.ownPast.choose(want)
	p.others.choose(want)

	if !want.tuning.Split {
		p.viewers, view.Unpredicted = p.viewers[:1], nil
	} else if p.times.margin = splitMargin; len(p.viewers) == 1 {
		other := &viewer{play: p, view: View{Match: view.Match, Player: view.Player, Watching: view.Watching, Rules: view.Rules, Status: view.Status}}
		p.viewers, view.Unpredicted = append(p.viewers, other), &other.view
	}
	for _, v := range p.viewers {
		v.view.Predicting = want.predicting && v == p.main
		v.view.Following, v.view.Mending, v.view.Tuning = want.following, want.mending, want.tuning
	}
	return switched
}

// limits returns how far the drawn times may run on what is known.
func (p *play) limits() limits {
	_, own := p.own.predictor.Span()
	return limits{own: game.Tick(own), remote: p.others.limit()}
}
