package client

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/predict"
)

const (
	// horizon is how far prediction runs past the host's last word.
	horizon = 2 * time.Second
	// enemyHorizon is how far an enemy is assumed to carry on as it was going.
	enemyHorizon = 600 * time.Millisecond
)

// army is the state that is predicted: the player's own units.
type army = []game.Unit

// prediction runs the player's army ahead of the host.
type prediction struct {
	rate      game.TickRate
	kinds     *game.Kinds
	decoder   *snapshot.Decoder
	predictor *predict.Predictor[army, order]
}

func newPrediction(rules game.Rules, decoder *snapshot.Decoder) prediction {
	model := &movement{rate: rules.TickRate, mover: game.NewMover(rules), decoder: decoder}
	first := decoder.Army()
	return prediction{
		rate: rules.TickRate, kinds: rules.Kinds, decoder: decoder,
		predictor: predict.NewPredictor(model, predict.Tick(first.Tick), &first.Units, predict.Tick(rules.TickRate.Ticks(horizon))),
	}
}

// reconcile holds the prediction against the newest army, and reports whether it was wrong.
// That army is taken to be of the given tick, which is its own unless replay is off.
func (p *prediction) reconcile(tick predict.Tick) bool {
	a := p.decoder.Army()
	return p.predictor.Reconcile(tick, &a.Units, a.Applied)
}

// place appends the army as it is at m, between the last whole tick and a
// provisional next one. Only movement comes from the prediction: what a unit has
// suffered is the host's to say.
func (p *prediction) place(m predict.Moment, units []Unit) []Unit {
	tick, share := m.Split()
	from, to := *p.predictor.At(tick), *p.predictor.At(tick + 1)
	for i := range from { // a prediction never adds or removes a unit
		a, b, confirmed := &from[i], &to[i], &from[i]
		// Only with replay off can the newest army be one that the prediction has not taken in.
		if newest := p.decoder.Army().Units; i < len(newest) && newest[i].ID == a.ID {
			confirmed = &newest[i]
		}
		u := Unit{
			ID: a.ID, Player: a.Player, Kind: a.Kind, Hull: confirmed.Hull, Shield: confirmed.Shield,
			Pos:    predict.Lerp(tiles(a.Pos), tiles(b.Pos), share),
			Facing: predict.LerpAngle(a.Facing.Radians(), b.Facing.Radians(), share),
			Firing: b.Firing, target: b.Target,
			Host: tiles(confirmed.Pos), HostFacing: confirmed.Facing.Radians(),
		}
		if b.Blinked != a.Blinked {
			u.Pos = tiles(b.Pos)
		}
		u.Doing, u.blinked = b.Act.Doing, b.Blinked
		if leap := cmp.Or(b.Act, a.Act); leap.Doing == game.Leaping {
			u.Doing, u.Height = game.Leaping, leapHeight(p.kinds.Ability(a.Kind), leap.Since, m, p.rate)
		}
		u.intend(&b.Motion, m, p.rate)
		units = append(units, u)
	}
	return units
}

// intend fills in what only a unit's own player knows: its orders, and its cooldown at a moment.
func (u *Unit) intend(m *game.Motion, now predict.Moment, rate game.TickRate) {
	u.Cooldown = max(timeOf(predict.Moment(m.Ready-1)-now, rate), 0)
	u.Task, u.Walking, u.Destination, u.Waypoints = m.Task, m.Walking(), tiles(m.Destination()), m.Waypoints
}

func timeOf(m predict.Moment, rate game.TickRate) time.Duration {
	return time.Duration(float64(m) / float64(rate) * float64(time.Second))
}

func tiles(v game.Vec) predict.Vec { return predict.Vec{X: v.X.Tiles(), Y: v.Y.Tiles()} }

// movement is the game's movement phase, as a [predict.Model].
type movement struct {
	rate    game.TickRate
	mover   *game.Mover
	decoder *snapshot.Decoder
	bodies  []game.Body
	orders  []game.Order
}

// Step moves the army among other players' units, which are taken to keep their
// course. When they do not, the prediction is wrong, and that is what rollback is for.
func (m *movement) Step(units *army, tick predict.Tick, orders []order) {
	if m.decoder.Army().Status.Result.Over() {
		return
	}
	guess := min(game.Tick(tick)-1, m.decoder.Tick()+m.rate.Ticks(enemyHorizon))
	m.bodies, m.orders = m.bodies[:0], m.orders[:0]
	others := m.decoder.Others()
	for i := range others {
		s := &others[i]
		m.bodies = append(m.bodies, game.Body{ID: s.ID, Player: s.Player, Kind: s.Kind, Pos: s.PosAt(guess, m.rate)})
	}
	for i := range orders {
		m.orders = append(m.orders, orders[i].Order)
	}
	m.mover.Step(game.Tick(tick), *units, m.bodies, m.orders)
}

func (m *movement) Copy(dst, src *army) { *dst = append((*dst)[:0], *src...) }

func (m *movement) Equal(a, b *army) bool {
	return slices.EqualFunc(*a, *b, func(a, b game.Unit) bool { return a.ID == b.ID && a.Motion == b.Motion })
}
