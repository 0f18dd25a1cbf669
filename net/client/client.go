// Package client joins a host and turns its snapshots into something to draw.
//
// It ties the rules in [game] to the techniques in [predict]. Own units are
// predicted, and so drawn a little in the future; other units are interpolated,
// a little in the past. [Client.Frame] is the whole story in one function.
//
// Apart from one goroutine that stamps and queues datagrams, all work happens in
// the calls of the caller's own loop. None of them blocks.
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

// Client is one player's connection to a match. It is not safe for concurrent use.
type Client struct {
	conn    *transport.Conn
	address string
	now     func() time.Duration
	err     error

	match  wire.MatchID
	player game.Player
	rules  game.Rules

	inbox    *inbox
	outbox   outbox
	decoder  *snapshot.Decoder
	times    times
	own      prediction
	ownPast  interpolation // how own units are drawn with prediction off
	others   interpolation
	response response

	wantPrediction bool
	ownStage       stage
	otherStage     stage
	lastFrame      time.Duration
	ordered        []game.UnitID
	view           View
}

func newClient(conn *transport.Conn, start *wire.Start, now func() time.Duration) (*Client, error) {
	rules, err := start.Rules()
	if err != nil {
		return nil, err
	}
	player := game.Player(start.Player)
	decoder, err := snapshot.NewDecoder(rules, player, start.Tick, start.Units)
	if err != nil {
		return nil, fmt.Errorf("its first snapshot: %w", err)
	}
	c := &Client{
		conn: conn, now: now, match: start.Match, player: player, rules: rules,
		inbox: newInbox(conn, now), decoder: decoder, times: times{rate: rules.TickRate},
		own: newPrediction(rules, decoder), ownPast: newInterpolation(rules), others: newInterpolation(rules),
		wantPrediction: true, lastFrame: now(),
		view: View{Player: player, Rules: &rules, Predicting: true},
	}
	c.ownPast.addArmy(decoder.Army())
	c.others.addSightings(decoder.Tick(), decoder.Others())
	return c, nil
}

// Frame does a frame's work and returns what to draw. Give the frame's orders first.
func (c *Client) Frame() *View {
	now, view := c.now(), &c.view
	frame := now - c.lastFrame

	// Where would things be drawn now, on what was known at the last frame?
	guessing := c.others.dry(predict.Moment(view.RemoteTick))
	c.times.advance(now, c.limits())
	c.place()
	c.ownStage.mark()
	c.otherStage.mark()

	// And where, on what has arrived since? A wrong prediction rolls back here.
	c.receive()
	guessing = c.times.steer(now, c.limits()) || guessing
	switched := view.Predicting != c.wantPrediction
	view.Predicting = c.wantPrediction
	c.place()

	// The difference is a correction, which the stages keep off the screen. For
	// units that were being interpolated it is only news, and needs no hiding.
	present := frame < absence
	view.Events = view.Events[:0]
	tier := c.ownStage.settle(frame, present && (view.Predicting || switched || guessing), &view.Events)
	c.otherStage.settle(frame, present && guessing, &view.Events)
	if view.Predicting && !switched {
		view.Stats.Corrections.count(tier)
	}

	c.send(now)
	c.finish(now)
	c.lastFrame = now
	return view
}

// place works out where the data has every unit, at the times now being drawn.
func (c *Client) place() {
	own, remote := c.times.moments()
	if c.view.Predicting {
		c.ownStage.units = c.own.place(own, c.ownStage.units[:0])
	} else {
		own = remote
		c.ownStage.units = c.ownPast.place(remote, c.ownStage.units[:0])
	}
	c.otherStage.units = c.others.place(remote, c.otherStage.units[:0])
	c.view.OwnTick, c.view.RemoteTick = float64(own), float64(remote)
}

// limits returns how far the drawn times may run on what is known.
func (c *Client) limits() limits {
	_, own := c.own.predictor.Span()
	return limits{own: game.Tick(own), remote: c.others.limit()}
}

// finish fills in the rest of the view.
func (c *Client) finish(now time.Duration) {
	view := &c.view
	view.Elapsed = time.Duration(view.OwnTick / float64(c.rules.TickRate) * float64(time.Second))
	view.Units = merge(view.Units[:0], c.ownStage.units, c.otherStage.units)
	view.Ordered, c.ordered = sortedSet(c.ordered), view.Ordered[:0]
	c.ownPast.buffer.Forget(predict.Moment(view.RemoteTick))
	c.others.buffer.Forget(predict.Moment(view.RemoteTick))

	c.response.frame(now, view)
	c.times.report(now, &view.Stats)
	view.Stats.ReplayDepth = max(game.Tick(view.OwnTick)+1-c.decoder.Army().Tick, 0)
}

// SetPrediction turns prediction on or off, from the next frame. With it off,
// own units are drawn like anyone else's, and orders apply as soon as they arrive.
func (c *Client) SetPrediction(on bool) { c.wantPrediction = on }

// Err returns why the connection has ended, or nil while it lasts. Frames go on
// showing the last that was known.
func (c *Client) Err() error {
	if c.err == nil {
		return nil
	}
	return fmt.Errorf("lost the host at %s: %w", c.address, cause(c.err))
}

// Close leaves the match and tells the host.
func (c *Client) Close() {
	c.conn.Close("the player left")
	<-c.inbox.done
}
