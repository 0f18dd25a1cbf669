package nettest

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// Sync tests that a game's step can be rolled back. It plays a full match for so many ticks, with no network.
// On every tick, each player's prediction is taken, rolled back to what a snapshot would hold, and taken again.
// If the two differ, the test fails, and names the tick and the first field.
//
// That finds a step which reads a clock, a global variable, a random source or a map's order,
// or which keeps something that matters in a field that is not sent.
//
// input fills in each step's held input and orders; the more of the game they reach, the better the test.
// Every seat starts out taken, with the held input of the step before.
func Sync[S, H, O any](tb testing.TB, game *sim.Game[S, H, O], ticks int, input func(*sim.Step[H, O])) {
	tb.Helper()
	if err := CheckSync(game, ticks, input); err != nil {
		tb.Error(err)
	}
}

// CheckSync is [Sync], but returns what is wrong.
func CheckSync[S, H, O any](game *sim.Game[S, H, O], ticks int, input func(*sim.Step[H, O])) error {
	checked, err := ruleset.Check(game)
	if err = cmp.Or(err, game.Lobby.Validate()); err != nil {
		return err
	}
	setup := checked.FullSetup()
	begun, err := checked.Begin(setup, checked.Rate)
	state, info, rules := begun.State, begun.Info, begun.Rules
	if err != nil {
		return err
	}
	step := sim.Step[H, O]{Seconds: 1 / float64(rules.Rate), LagComp: true, Trust: true}
	if rules.Rewind != nil {
		step.Past = sim.NewPast(int(rules.Rate))
	}
	var clients []*replayer[S, H, O]
	for _, seat := range setup.Players {
		c, err := newReplayer(checked, rules, info, state, seat.Player)
		if err != nil {
			return err
		}
		clients, step.Seats = append(clients, c), append(step.Seats, sim.Seat[H]{Seat: seat, Taken: true})
	}

	for range ticks {
		if step.Past != nil {
			sim.Record(step.Past, step.Tick, rules.Schema, rules.Rewind, state)
		}
		step.Tick, step.Orders = step.Tick+1, nil
		if input != nil {
			input(&step)
		}
		slices.SortStableFunc(step.Orders, func(a, b sim.Order[O]) int { return cmp.Compare(a.Player, b.Player) })
		for i, c := range clients {
			if difference := c.predictTwice(&step, step.Seats[i].Held); difference != "" {
				return fmt.Errorf("tick %d of player %d comes out differently after a rollback: %s", step.Tick, c.viewer.Player, difference)
			}
		}
		rules.Schema.ClearEvents(state)
		if rules.Step(state, &step); game.OnTick != nil {
			game.OnTick(state)
		}
		for _, c := range clients {
			if err := c.hear(step.Tick, ruleset.Look(rules.Game, state, c.viewer, &c.view)); err != nil {
				return fmt.Errorf("tick %d cannot be sent to player %d: %w", step.Tick, c.viewer.Player, err)
			}
		}
	}
	return nil
}

// replayer is a client on a perfect link, with the host's end of it.
type replayer[S, H, O any] struct {
	viewer  sim.Viewer
	rules   *ruleset.Match[S, H, O]
	view    S
	encoder *replicate.Encoder[S, O]
	decoder *replicate.Decoder[S, O]

	// unbroken is seldom rolled back, so it keeps whatever the step leaves in fields that are not sent.
	unbroken S
}

// unbrokenTicks is how long it runs before it is brought back to the host's state.
const unbrokenTicks = 64

func newReplayer[S, H, O any](
	game *ruleset.Game[S, H, O], hosts *ruleset.Match[S, H, O], info []byte, state *S, player sim.Player,
) (_ *replayer[S, H, O], err error) {
	c := &replayer[S, H, O]{viewer: sim.Viewer{Player: player}}
	joined := game.Game
	if game.Join != nil {
		if joined, err = game.Join(info, c.viewer); err != nil {
			return nil, err
		}
	}
	if c.rules, err = game.Match(joined, game.Rate); err != nil {
		return nil, err
	}
	var block []byte
	view := ruleset.Look(hosts.Game, state, c.viewer, &c.view)
	if c.encoder, block, err = replicate.NewEncoder[S, O](hosts.Schema, nil, ruleset.Owner(c.viewer), 0, view); err != nil {
		return nil, err
	}
	c.decoder, err = replicate.NewDecoder[S, O](c.rules.Schema, nil, 0, block)
	return c, err
}

// hear sends the client its view of a tick.
func (c *replayer[S, H, O]) hear(tick predict.Tick, view *S) error {
	const room = 1000
	err := c.encoder.Prepare(tick, view)
	for more := true; more && err == nil; more = c.encoder.More() {
		seq, block := c.encoder.Next(room)
		err = c.decoder.Decode(seq, tick, block)
	}
	c.encoder.Acknowledge(c.decoder.Ack())
	return err
}

// predictTwice returns the first difference between two predictions of the host's next step.
func (c *replayer[S, H, O]) predictTwice(hosts *sim.Step[H, O], held H) string {
	schema, owner := c.rules.Schema, ruleset.Owner(c.viewer)
	take := func(s *S) {
		step := sim.Step[H, O]{Tick: hosts.Tick, Seconds: hosts.Seconds, Predicting: true, Seats: []sim.Seat[H]{{Held: held, Taken: true}}}
		step.Seats[0].Player = c.viewer.Player
		for _, o := range hosts.Orders {
			if o.Player == c.viewer.Player {
				step.Orders = append(step.Orders, sim.Order[O]{Player: o.Player, Order: o.Order})
			}
		}
		c.decoder.WithOthers(s, hosts.Tick-1, owner, func() { c.rules.Guess(s, &step) })
	}

	// Twice from the host's last word.
	var twins [2]S
	for i := range twins {
		schema.CopyExact(&twins[i], &c.decoder.State().View)
		take(&twins[i])
	}
	if difference := schema.Difference(&twins[0], &twins[1]); difference != "" {
		return difference
	}

	// From a state that has not been through a snapshot, and from the same one once it has.
	if hosts.Tick%unbrokenTicks == 1 {
		schema.CopyExact(&c.unbroken, &c.decoder.State().View)
	}
	var restored, a, b S
	schema.TakeExact(&restored, &c.unbroken, owner)
	take(&restored)
	take(&c.unbroken)
	schema.TakeExact(&a, &c.unbroken, owner)
	schema.TakeExact(&b, &restored, owner)
	return schema.Difference(&a, &b)
}
