package online

import (
	"errors"
	"fmt"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// play is a client's side of one match. It is the match's [client.Presenter].
type play struct {
	*client.Match[state, sim.None, game.Order]
	*schema
	want *choices

	moves    []game.Spell // the leaps and dashes that may still be drawn
	corners  []game.Vec
	path     []predict.Vec
	ordered  []game.UnitID
	rollback *client.Rollback[game.Order] // that the view has

	main    *viewer
	viewers []*viewer // main and, in a split view, one that never predicts
}

func newPlay(m *client.Match[state, sim.None, game.Order], s *schema, want *choices) *play {
	p := &play{Match: m, schema: s, want: want}
	p.main = p.newViewer()
	p.viewers = []*viewer{p.main}
	return p
}

func (p *play) newViewer() *viewer {
	seat := p.Viewer()
	return &viewer{play: p, view: View{Player: game.Player(seat.Player), Watching: seat.Watching, Rules: p.rules, Status: p.confirmed().status}}
}

// confirmed returns the player's army and status, as the host last gave them.
func (p *play) confirmed() *state { return &p.Confirmed().View }

// newest returns the tick of the newest snapshot.
func (p *play) newest() game.Tick {
	tick, _ := p.Newest()
	return game.Tick(tick)
}

// OnSnapshot implements [client.Presenter].
func (p *play) OnSnapshot() {
	for _, e := range client.Happened(p.Match, p.spells) {
		e.Event.Since = game.Tick(e.Tick)
		p.hear(e.Event)
	}
}

// Adjust implements [client.Presenter].
func (p *play) Adjust(frame *client.Frame[state]) {
	if !frame.Tuning.Split || frame.Unpredicted != nil {
		p.main.place(frame)
		return
	}
	if len(p.viewers) == 1 {
		p.viewers = append(p.viewers, p.newViewer())
	}
	p.viewers[1].place(frame)
}

// finish returns the view of a frame that has been made.
func (p *play) finish(frame *client.Frame[state]) *View {
	view := &p.main.view
	p.main.draw(frame)
	if view.Unpredicted = nil; frame.Unpredicted == nil {
		p.viewers = p.viewers[:1]
	} else {
		p.viewers[1].draw(frame.Unpredicted)
		view.Unpredicted = &p.viewers[1].view
	}
	view.Ordered, p.ordered = sortedSet(p.ordered), view.Ordered[:0]
	p.inspect()
	past := min(game.Tick(frame.RemoteTick), p.newest()) - 2*game.Tick(p.rules.TickRate) // two of the slowest snapshots
	p.moves = slices.DeleteFunc(p.moves, func(s game.Spell) bool { return s.Lands(p.rules) < past })
	return view
}

// order gives an order.
func (p *play) order(c *Client, o game.Order) (err error) {
	if !o.Verb.Valid() {
		return fmt.Errorf("no verb has the number %d", o.Verb)
	}
	army := p.confirmed()
	o.Player = p.main.view.Player
	o.Units = slices.DeleteFunc(sortedSet(slices.Clone(o.Units)), func(id game.UnitID) bool {
		return !o.Verb.ForUnits() || game.Find(army.own, id) == nil
	})
	switch {
	case o.Verb.ForUnits() && len(o.Units) == 0 || army.status.Result.Over():
		return nil
	case o.Verb == game.Cast:
		o, err = p.cast(c, o)
	default:
		err = p.give(c, o)
	}
	if err == nil {
		p.ordered = append(p.ordered, o.Units...)
	}
	return err
}

// give gives any order but a cast. Thousands of units, picked at random, make too many runs for one datagram.
func (p *play) give(c *Client, o game.Order) error {
	seq, err := p.send(c, o, client.OrderOptions{Unpredicted: !o.Verb.ForUnits()})
	switch tooLarge := errors.Is(err, client.ErrOrderTooLarge); {
	case tooLarge && o.Verb == game.Recall:
		// A second recall would only be refused, so as many come home as one order can name.
		o.Units = o.Units[:len(o.Units)*9/10]
		return p.give(c, o)
	case tooLarge:
		rest, half := o, len(o.Units)/2
		o.Units, rest.Units = o.Units[:half], o.Units[half:]
		return errors.Join(p.give(c, o), p.give(c, rest))
	case err == nil && o.Verb == game.Recall:
		p.main.casts.press(seq, o.Units[0], game.Core)
	}
	return err
}

// send hands an order to the netcode.
func (p *play) send(c *Client, o game.Order, options client.OrderOptions) (predict.Seq, error) {
	seq, err := c.Give(o, options)
	if err == nil && c.OnOrder != nil {
		c.OnOrder(summarize(&o, p.rules))
	}
	return seq, err
}

// sortedSet sorts ids in place and drops repeats.
func sortedSet(ids []game.UnitID) []game.UnitID {
	slices.Sort(ids)
	return slices.Compact(ids)
}
