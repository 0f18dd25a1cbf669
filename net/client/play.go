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

// play is a client's side of one match.
type play struct {
	conn  *transport.Conn
	match wire.MatchID
	rules game.Rules

	outbox   outbox
	decoder  *snapshot.Decoder
	times    times
	own      prediction
	ownPast  interpolation // own units as the host had them; they are drawn so with prediction off
	others   interpolation
	response response
	casts    casts
	danger   danger

	want       choices
	ownStage   stage
	otherStage stage
	lastFrame  time.Duration
	shotsUntil predict.Tick // the last tick whose shots have been shown
	ordered    []game.UnitID
	before     []Unit // as drawn in the last frame
	view       View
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
		conn: conn, match: start.Match, rules: rules, decoder: decoder,
		times: times{rate: rules.TickRate, interval: time.Second / time.Duration(start.SnapshotRate), loss: firstLoss, heard: now},
		own:   newPrediction(rules, decoder), ownPast: newInterpolation(rules), others: newInterpolation(rules),
	}
	p.view = View{Player: player, Rules: &p.rules, Status: decoder.Army().Status, LagComp: start.LagComp}
	p.ownPast.addArmy(decoder.Army())
	p.others.addSightings(decoder)
	return p, nil
}

// begin readies p for its first frame, once the host's clock has been measured.
func (p *play) begin(now time.Duration, number int, want choices) {
	p.lastFrame, p.view.Match, p.want = now, number, want
	p.choose()
	p.times.begin(now, p.limits())
}

// choose puts the user's choices into effect, and reports whether that moves what is drawn.
func (p *play) choose() (switched bool) {
	view, want := &p.view, p.want
	switched = view.Predicting != want.predicting || view.Following != want.following
	view.Predicting, view.Following, view.Mending = want.predicting, want.following, want.mending
	p.times.reckoning = want.following == Reckon
	p.ownPast.choose(want)
	p.others.choose(want)
	return switched
}

// frame makes the view. receive is called at the point where news is taken in.
func (p *play) frame(now time.Duration, receive func()) {
	view, frame := &p.view, now-p.lastFrame

	// Where would things be drawn now, on what was known at the last frame?
	guessing := p.others.dry(predict.Moment(view.RemoteTick))
	p.times.advance(now, p.limits())
	p.place()
	view.Events = view.Events[:0]
	p.ownStage.mark(&view.Events)
	p.otherStage.mark(&view.Events)

	// And where, on what has arrived since? A wrong prediction rolls back here.
	receive()
	switched := p.choose()
	guessing = p.times.steer(now, p.limits()) || switched || guessing
	p.place()
	if view.Predicting {
		p.rate()
	}
	p.aim(&p.ownStage, view.OwnTick)
	p.aim(&p.otherStage, view.RemoteTick)

	// The difference is a correction, which the stages keep off the screen. For
	// units that were being interpolated it is only news, and needs no hiding.
	present := frame < absence
	tier := p.ownStage.settle(frame, present && (view.Predicting || guessing), &view.Events)
	p.otherStage.settle(frame, present && guessing, &view.Events)
	if view.Predicting && !switched {
		view.Stats.Corrections.count(tier)
	}

	p.before, view.Units = view.Units, merge(p.before[:0], p.ownStage.units, p.otherStage.units)
	p.keepOutOfWalls()
	if present && len(p.before) > 0 {
		p.findEvents()
	}
	p.showCasts(frame)
	p.finish(now)
}

// accept takes in a snapshot that arrived at the given time.
func (p *play) accept(s *wire.Snapshot, arrived time.Duration) error {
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
		p.view.Stats.LateOrders += p.response.applied(p.decoder.Applied())
		p.casts.answer(p.decoder.Applied())
		p.ownPast.addArmy(army)
		if p.own.reconcile() {
			p.view.Stats.Rollbacks++
		}
	}
	return nil
}

// place works out where the data has every unit, at the times now being drawn.
func (p *play) place() {
	own, remote := p.times.moments()
	if p.view.Predicting {
		p.ownStage.units = p.own.place(own, p.ownStage.units[:0])
	} else {
		own = remote
		p.ownStage.units = p.ownPast.place(remote, p.ownStage.units[:0])
		for i := range p.ownStage.units {
			u := &p.ownStage.units[i]
			if confirmed := game.Find(p.decoder.Army().Units, u.ID); confirmed != nil {
				u.intend(&confirmed.Motion, remote, p.rules.TickRate)
			}
		}
	}
	p.otherStage.units = p.others.place(remote, p.otherStage.units[:0])
	p.view.OwnTick, p.view.RemoteTick = float64(own), float64(remote)
}

// limits returns how far the drawn times may run on what is known.
func (p *play) limits() limits {
	_, own := p.own.predictor.Span()
	return limits{own: game.Tick(own), remote: p.others.limit()}
}

// finish fills in the rest of the view.
func (p *play) finish(now time.Duration) {
	view, army := &p.view, p.decoder.Army()
	view.Elapsed = timeOf(predict.Moment(view.OwnTick), p.rules.TickRate)
	view.Ordered, p.ordered = sortedSet(p.ordered), view.Ordered[:0]
	p.ownPast.forget(predict.Moment(view.RemoteTick))
	p.others.forget(predict.Moment(view.RemoteTick))

	// Production is never predicted, but a player should see that a click was heard.
	view.Status, view.Planned, view.Pending = army.Status, army.Status.Economy, 0
	for _, entry := range p.own.predictor.Pending(0) {
		queued := view.Planned.Queued
		view.Planned.Apply(&entry.Input.Order)
		view.Pending = max(view.Pending+int(view.Planned.Queued)-int(queued), 0)
	}

	p.response.frame(now, view)
	p.times.report(now, &view.Stats)
	view.Stats.ReplayDepth = max(game.Tick(view.OwnTick)+1-army.Tick, 0)
	p.lastFrame = now
}
