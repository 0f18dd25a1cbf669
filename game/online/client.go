package online

import (
	"context"
	"math"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// maxTurn is the fastest that a unit is drawn turning, in radians a second.
// It is above what the rules allow, so it only softens corrections.
const maxTurn = 4 * 2 * math.Pi

// Client is one player's connection to a host. It is not safe for concurrent use.
type Client struct {
	*client.Client[state, sim.None, game.Order]
	// OnOrder, if set, is told of each order that is sent, as a replay will have it but for Behind and Verdict.
	OnOrder func(Given)

	choices choices
}

// choices are the techniques that the user has switched on.
type choices struct {
	predicting bool
	following  Following
	mending    predict.Mending
	tuning     Tuning
}

// Dial is [client.Dial] for this game.
func Dial(ctx context.Context, options client.Options) (*Client, error) {
	c, g := &Client{choices: choices{predicting: true, tuning: DefaultTuning()}}, Game()
	var joined *schema
	g.Join = func(info []byte, viewer sim.Viewer) (_ *simGame, err error) {
		if joined, err = join(info, viewer); err != nil {
			return nil, err
		}
		return joined.game, nil
	}
	var err error
	c.Client, err = client.DialWith(ctx, g, options, func(m *client.Match[state, sim.None, game.Order]) client.Presenter[state] {
		return newPlay(m, joined, &c.choices)
	})
	if err != nil {
		return nil, err
	}
	c.choose()
	return c, nil
}

// Nearest is [client.Nearest] for this game.
func Nearest(ctx context.Context, addresses []string, options client.Options) (client.Options, error) {
	return client.Nearest(ctx, Game(), addresses, options)
}

// play returns the match that is being drawn, or nil.
func (c *Client) play() *play {
	p, _ := c.Presenter().(*play)
	return p
}

// Frame does a frame's work and returns what to draw, or nil if the client is in
// no match. Call it in the lobby too. Give the frame's orders first.
func (c *Client) Frame() *View {
	frame := c.Client.Frame()
	if frame == nil {
		return nil
	}
	return c.play().finish(frame)
}

// Order gives an order: it is kept, predicted and sent, all at once. The client
// fills in the player, and keeps no reference to o.Units. Of several units
// told to cast, the nearest that is ready does so. A spectator's orders do nothing.
func (c *Client) Order(o game.Order) error {
	if p := c.play(); p != nil && !p.Viewer().Watching {
		return p.order(c, o)
	}
	return nil
}

// SetPrediction turns prediction on or off, from the next frame. With it off,
// own units are drawn like anyone else's, and orders apply as soon as they arrive.
func (c *Client) SetPrediction(on bool) {
	c.choices.predicting = on
	c.choose()
}

// SetFollowing chooses how other players' units are drawn, from the next frame.
func (c *Client) SetFollowing(f Following) {
	c.choices.following = f
	c.choose()
}

// SetMending chooses how dead reckoning puts a wrong guess right.
func (c *Client) SetMending(m predict.Mending) {
	c.choices.mending = m
	c.choose()
}

// Tuning returns the tuning that the next frame will have.
func (c *Client) Tuning() Tuning { return c.choices.tuning }

// SetTuning changes the tuning, from the next frame.
func (c *Client) SetTuning(t Tuning) {
	c.choices.tuning = t
	c.choose()
}

// choose passes the choices on.
func (c *Client) choose() {
	t := c.choices.tuning
	c.Client.SetTuning(client.Tuning{
		NoPrediction: !c.choices.predicting, Smoother: t.Smoother, TurnRate: maxTurn,
		Following: [...]client.Following{Route: client.Linear, Linear: client.Linear, Spline: client.Spline, Reckon: client.Reckon}[c.choices.following], Mending: c.choices.mending,
		NoReplay: t.NoReplay, Split: t.Split, Inspect: t.Inspect,
	})
}
