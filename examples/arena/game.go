package main

import (
	"cmp"
	"math"
	"slices"

	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// Lengths are in tiles, speeds in tiles a second, and times in ticks, of which there are 30 a second.
const (
	width, height = 32, 18
	players       = 6

	shipRadius, pillarRadius = 0.5, 1.2
	shipSpeed, bulletSpeed   = 8, 20
	thrust                   = 60 // tiles a second, each second

	fullHull, bulletDamage, railDamage = 10, 1, 5
	reloadTicks, rechargeTicks         = 5, 30
)

var pillars = []Vec{{X: 16, Y: 9}, {X: 9, Y: 5.5}, {X: 23, Y: 5.5}, {X: 9, Y: 12.5}, {X: 23, Y: 12.5}}

// Vec is a place or a direction.
type Vec = predict.Vec

// World is the state of a match. Ships and Bullets are sorted by ID.
type World struct {
	Ships   []Ship
	Bullets []Bullet
	Hits    []Hit // of the last tick
}

// Ship is a player's ship. Its owner predicts it, and everyone else interpolates it.
type Ship struct {
	ID     replicate.ID `net:"id"`
	Player sim.Player   `net:"owner"`
	Pos    Vec          `net:"position,step=0.01"`
	Vel    Vec          `net:"velocity,step=0.05"`
	Facing float64      `net:"angle"`
	Deaths int          `net:"jump"`

	Hull, Kills int
	Shots       replicate.ID `net:"private"` // numbers its bullets
	Reloaded    predict.Tick `net:"private"`
	Recharged   predict.Tick // when its railgun can next fire
	RailEnd     Vec          // where the last shot of that ended
}

// Bullet flies straight on until it meets something.
type Bullet struct {
	ID     replicate.ID `net:"id"`
	Player sim.Player   `net:"owner"`
	Pos    Vec          `net:"position,step=0.01"`
	Vel    Vec          `net:"velocity,step=0.01"`
}

// Hit is the event of a ship being hurt.
type Hit struct {
	Victim sim.Player
	Pos    Vec
	Fatal  bool
}

// Controls are what a player holds down.
type Controls struct {
	X, Y   int8    // -1, 0 or 1
	Facing float64 `net:"step=0.01"`
	Fire   bool
}

// Rail is the order to fire the railgun, which at once hits every ship in line with a point.
type Rail struct{ At Vec }

// Step is the inputs of one tick.
type Step = sim.Step[Controls, Rail]

func newWorld(setup sim.Setup) (*World, error) {
	w := &World{}
	for _, seat := range setup.Players {
		s := Ship{ID: replicate.ID(seat.Player), Player: seat.Player}
		s.spawn()
		w.Ships = append(w.Ships, s)
	}
	return w, nil
}

// step runs on the host, and on each client to predict that player's ship and bullets.
func (w *World) step(step *Step) {
	for i := range step.Orders {
		w.fireRail(step, &step.Orders[i])
	}
	for _, seat := range step.Seats {
		s, controls := w.ship(seat.Player), seat.Held
		if seat.Unattended {
			controls = w.bot(s, step.Tick)
		}
		s.fly(controls, step.Seconds)
		if controls.Fire && step.Tick >= s.Reloaded {
			w.fireBullet(s, step.Tick)
		}
	}
	flying := w.Bullets[:0]
	for _, b := range w.Bullets {
		b.Pos = b.Pos.Add(b.Vel.Scale(step.Seconds))
		if !blocked(b.Pos) && !w.strike(step, b) {
			flying = append(flying, b)
		}
	}
	w.Bullets = flying
}

func (w *World) ship(player sim.Player) *Ship { return &w.Ships[player-1] }

func (s *Ship) spawn() {
	side := heading(float64(int(s.ID)+2*s.Deaths) * 2 * math.Pi / players)
	s.Pos, s.Vel, s.Hull = Vec{X: width/2 - 13*side.X, Y: height/2 - 8*side.Y}, Vec{}, fullHull
}

func (s *Ship) fly(controls Controls, seconds float64) {
	wanted := limit(Vec{X: float64(controls.X), Y: float64(controls.Y)}, 1).Scale(shipSpeed)
	to := s.Pos.Add(s.Vel.Add(limit(wanted.Sub(s.Vel), thrust*seconds)).Scale(seconds))
	for _, pillar := range pillars {
		if away := to.Sub(pillar); away.Len() < pillarRadius+shipRadius {
			to = pillar.Add(away.Scale((pillarRadius + shipRadius) / away.Len()))
		}
	}
	to.X = min(max(to.X, shipRadius), width-shipRadius)
	to.Y = min(max(to.Y, shipRadius), height-shipRadius)
	s.Pos, s.Vel, s.Facing = to, to.Sub(s.Pos).Scale(1/seconds), controls.Facing
}

// fireBullet makes the ID from the ship's own count, so a client gives its predicted bullet the ID that the host will.
func (w *World) fireBullet(s *Ship, now predict.Tick) {
	w.Bullets = append(w.Bullets, Bullet{
		ID: s.Shots*players + s.ID, Player: s.Player, Pos: s.Pos, Vel: heading(s.Facing).Scale(bulletSpeed),
	})
	slices.SortFunc(w.Bullets, func(a, b Bullet) int { return cmp.Compare(a.ID, b.ID) })
	s.Shots, s.Reloaded = s.Shots+1, now+reloadTicks
}

// strike reports whether a bullet has met a ship, and hurts that ship.
func (w *World) strike(step *Step, b Bullet) bool {
	for i := range w.Ships {
		if s := &w.Ships[i]; s.Player != b.Player && s.Pos.Sub(b.Pos).Len() < shipRadius {
			w.hurt(step, s, b.Player, bulletDamage)
			return true
		}
	}
	return false
}

// fireRail tests the shot against where its shooter saw each ship, and not where that is by now.
func (w *World) fireRail(step *Step, order *sim.Order[Rail]) {
	shooter := w.ship(order.Player)
	if step.Tick < shooter.Recharged {
		return
	}
	from := shooter.Pos
	way := heading(angle(order.Order.At.Sub(from)))
	reach := float64(width + height) // surely out of the arena, unless a pillar is in the way
	for _, pillar := range pillars {
		reach = min(reach, rayTo(from, way, pillar, pillarRadius))
	}
	shooter.Recharged, shooter.RailEnd = step.Tick+rechargeTicks, from.Add(way.Scale(reach))
	for i := range w.Ships {
		s := &w.Ships[i]
		seen, there := step.Seen(order, s.ID)
		if there && s != shooter && rayTo(from, way, seen, shipRadius) < reach {
			w.hurt(step, s, order.Player, railDamage)
		}
	}
}

func (w *World) hurt(step *Step, s *Ship, by sim.Player, damage int) {
	if step.Predicting {
		return // a death that had to be taken back would be worse than a late one
	}
	s.Hull -= damage
	w.Hits = append(w.Hits, Hit{Victim: s.Player, Pos: s.Pos, Fatal: s.Hull <= 0})
	if s.Hull <= 0 {
		w.ship(by).Kills++
		s.Deaths++
		s.spawn()
	}
}

// bot circles the nearest ship, and fires in bursts with an unsteady hand.
func (w *World) bot(s *Ship, now predict.Tick) Controls {
	toward := Vec{X: width}
	for _, other := range w.Ships {
		if way := other.Pos.Sub(s.Pos); other.ID != s.ID && way.Len() < toward.Len() {
			toward = way
		}
	}
	mood := float64(now)/20 + float64(s.ID)
	veer := math.Copysign(min(9/(toward.Len()+1), 2.5), math.Sin(mood/2)) // the nearer, the further from head-on
	course := heading(angle(toward) + veer)
	return Controls{
		X: int8(math.Round(course.X)), Y: int8(math.Round(course.Y)),
		Facing: angle(toward) + 0.2*math.Sin(3*mood), Fire: math.Sin(mood) > 0,
	}
}

func heading(radians float64) Vec { return Vec{X: math.Cos(radians), Y: math.Sin(radians)} }

func angle(v Vec) float64 { return math.Atan2(v.Y, v.X) }

// limit shortens v to a length, if it is longer.
func limit(v Vec, length float64) Vec { return v.Scale(length / max(v.Len(), length)) }

// blocked reports whether a point is in a pillar or outside the arena.
func blocked(at Vec) bool {
	inPillar := slices.ContainsFunc(pillars, func(pillar Vec) bool { return at.Sub(pillar).Len() < pillarRadius })
	return inPillar || at.X < 0 || at.X > width || at.Y < 0 || at.Y > height
}

// rayTo returns how far a ray goes before it meets a circle: forever, if it misses. way is of length 1.
func rayTo(from, way, centre Vec, radius float64) float64 {
	along := centre.Sub(from).Dot(way)
	aside := from.Add(way.Scale(along)).Sub(centre).Len()
	if along < 0 || aside > radius {
		return math.Inf(1)
	}
	return along - math.Sqrt(radius*radius-aside*aside)
}
