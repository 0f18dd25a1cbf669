package online

import (
	"cmp"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

// walkingShare is the share of its full speed from which a unit counts as
// walking, and so is not drawn going backward. Below it, it is being jostled.
const walkingShare = 0.25

// viewer makes a [View] of each frame. It holds all that is remembered for the eye's sake.
type viewer struct {
	*play
	view View

	own, others crowd
	before      []Unit // as drawn in the last frame
	casts       casts
	danger      danger
	shotsUntil  predict.Tick // the last tick whose shots have been shown
	snagsUntil  game.Tick    // likewise for snags; zero before the first frame
}

// crowd is some units, each beside the figure that says where to draw it.
type crowd struct {
	units   []Unit // sorted by ID
	figures []*client.Figure
}

func (c *crowd) add(f *client.Figure, u Unit) *Unit {
	u.Pos, u.Facing, u.Host, u.HostFacing = f.Pos, f.Angle, f.Host, f.HostAngle
	c.units, c.figures = append(c.units, u), append(c.figures, f)
	return &c.units[len(c.units)-1]
}

// place makes units of a frame's figures, as the data has them, and tells the figures how to be smoothed.
func (v *viewer) place(frame *client.Frame[state]) {
	view := &v.view
	view.Predicting, view.OwnTick, view.RemoteTick = frame.Predicting, float64(frame.OwnTick), float64(frame.RemoteTick)
	v.casts.answer(v.Answers())
	v.placeOwn(frame)
	v.others = crowd{v.others.units[:0], v.others.figures[:0]}
	for s, f := range client.Figures(frame, v.sightings) {
		u := v.others.add(f, Unit{ID: s.ID, Player: s.Player, Kind: s.Kind, Hull: s.Hull, Shield: s.Shield, Firing: s.Firing, target: s.Target})
		v.act(u, s.Stunned, frame.RemoteTick)
	}
	if view.Predicting {
		v.rate()
	}
	v.aim(v.own.units, view.OwnTick)
	v.aim(v.others.units, view.RemoteTick)
	for _, c := range [...]*crowd{&v.own, &v.others} {
		for i, f := range c.figures {
			u := &c.units[i]
			f.Angle, f.Confidence, f.WalkingSpeed = u.Facing, u.Confidence, walkingShare*v.rules.Kinds.Stats(u.Kind).Speed.Tiles()
		}
	}
}

// placeOwn takes movement from the prediction, if there is one. What a unit has suffered is the host's to say.
func (v *viewer) placeOwn(frame *client.Frame[state]) {
	v.own = crowd{v.own.units[:0], v.own.figures[:0]}
	army := frame.State.own
	for drawn, f := range client.Figures(frame, v.army) {
		for len(army) > 0 && army[0].ID < drawn.ID {
			army = army[1:]
		}
		confirmed := drawn
		if len(army) > 0 && army[0].ID == drawn.ID {
			confirmed = &army[0]
		}
		u := v.own.add(f, Unit{ID: drawn.ID, Player: drawn.Player, Kind: drawn.Kind, Firing: drawn.Firing, target: drawn.Target})
		if !frame.Predicting {
			u.Hull, u.Shield = drawn.Hull, drawn.Shield
			v.act(u, drawn.Act.Doing == game.Stunned, frame.OwnTick)
			u.intend(&confirmed.Motion, frame.OwnTick, v.rules.TickRate)
			continue
		}
		u.Hull, u.Shield, u.Doing = confirmed.Hull, confirmed.Shield, drawn.Act.Doing
		act := drawn.Act
		if act.Doing == game.Nothing && v.rules.Kinds.Ability(u.Kind).Effect == game.Leap { // the step that ends a leap is still part of it
			if was := game.Find(v.Predicted(predict.Tick(frame.OwnTick)).own, u.ID); was != nil {
				act = was.Act
			}
		}
		if act.Doing == game.Leaping {
			u.Doing, u.Height = game.Leaping, leapHeight(v.rules.Kinds.Ability(u.Kind), act.Since, frame.OwnTick, v.rules.TickRate)
		}
		u.intend(&drawn.Motion, frame.OwnTick, v.rules.TickRate)
	}
}

// intend fills in what only a unit's own player knows: its orders, and its cooldown at a moment.
func (u *Unit) intend(m *game.Motion, now predict.Moment, rate game.TickRate) {
	u.Cooldown = max(timeOf(predict.Moment(m.Ready-1)-now, rate), 0)
	u.Task, u.Walking, u.Destination, u.Waypoints = m.Task, m.Walking(), tiles(m.Destination()), m.Waypoints
}

// draw makes the view, now that the frame's corrections have been smoothed.
func (v *viewer) draw(frame *client.Frame[state]) {
	view, sync := &v.view, frame.Sync
	view.Pause, view.PausesLeft = frame.Pause, frame.PausesLeft
	view.Match, view.Redialling, view.Elapsed, view.Stats = frame.Match, frame.Redialling, frame.Elapsed, frame.Stats
	view.Following, view.Mending, view.Tuning, view.Events = v.want.following, v.want.mending, v.want.tuning, view.Events[:0]
	view.Sync = Sync{sync.SnapshotRate, cmp.Or(game.Fixed(sync.Threshold), Threshold), sync.KeyPoints, sync.LagComp, sync.Trust}
	clear(view.Seats[:])
	copy(view.Seats[1:], frame.Seats)

	for _, c := range [...]*crowd{&v.own, &v.others} {
		for i, f := range c.figures {
			u := &c.units[i]
			u.Pos, u.Facing, u.Speed, u.Walked, u.Data, u.Tier = f.Pos, f.Angle, f.Speed, f.Walked, f.Data, f.Tier
			if f.Jumped {
				jump := u.event(Teleported)
				jump.From = f.From
				v.emit(jump)
			}
		}
	}
	v.before, view.Units = view.Units, merge(v.before[:0], v.own.units, v.others.units)
	v.keepOutOfWalls()
	if view.Tuning.GuessHits {
		v.guessHits()
	}
	if frame.Continuous && len(v.before) > 0 {
		v.findEvents()
	}
	v.findSnags()
	v.showCasts(frame.Step)

	// Production is never predicted, but a player should see that a click was heard.
	view.Status, view.Planned, view.Pending = frame.State.status, frame.State.status.Economy, 0
	for order := range v.Pending() {
		queued := view.Planned.Queued
		view.Planned.Apply(v.rules.Kinds, order)
		view.Pending = max(view.Pending+int(view.Planned.Queued)-int(queued), 0)
	}
}

// merge appends a and b, which are sorted by ID, so that the result is too.
func merge(units, a, b []Unit) []Unit {
	for len(a) > 0 && len(b) > 0 {
		if b[0].ID < a[0].ID {
			a, b = b, a
		}
		units, a = append(units, a[0]), a[1:]
	}
	return append(append(units, a...), b...)
}

func timeOf(m predict.Moment, rate game.TickRate) time.Duration {
	return time.Duration(float64(m) / float64(rate) * float64(time.Second))
}

func tiles(v game.Vec) predict.Vec { return predict.Vec{X: v.X.Tiles(), Y: v.Y.Tiles()} }
