package screen

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// The parade's course, in tiles and seconds.
const (
	courseLength, courseWidth = 320, 40
	courseMargin              = 30 // at each end, so that the map's edge is never seen
	pace                      = 2.4
	lapTime                   = (courseLength - 2*courseMargin) / pace
	fadeTime                  = 0.5 // between laps

	headStart    = 0.9 // of each unit over its ghost
	picketPitch  = 3.4 // between enemies
	picketFall   = 5.5 // how far ahead of the army an enemy dies
	picketEngage = 10  // and comes under fire
	picketSight  = 34
)

// marchers is the army, each so far ahead of its middle and to the right.
var marchers = [...]struct {
	kind         game.Kind
	ahead, right float64
}{
	{game.Bulwark, 2.2, 0}, {game.Dart, 1.6, -1.3}, {game.Dart, 1.6, 1.3}, {game.Hopper, 0.2, -2.1}, {game.Hopper, 0.2, 2.1},
	{game.Lancer, -0.5, -0.7}, {game.Lancer, -0.5, 0.7}, {game.Dart, -2.2, -1.7}, {game.Dart, -2.2, 1.7}, {game.Mortar, -3.2, 0},
}

// Parade is the scene behind the title: an army on the march, a step ahead of
// its ghosts. It is choreography, not a match: all of it is a function of time.
type Parade struct {
	view    online.View
	camera  *camera.Camera
	effects field.Effects

	began, now time.Time
	seconds    float64 // into the lap
}

// NewParade returns a parade that starts at its first update.
func NewParade() (*Parade, error) {
	terrain, err := game.NewTerrain(courseLength, courseWidth, func(x, y int) bool {
		down := y - courseWidth/2
		return x%17 < 5 && down >= 4 && down < 7 || (x+8)%19 < 4 && down >= -6 && down < -4
	})
	return &Parade{
		camera: camera.New(),
		view:   online.View{Player: 1, Predicting: true, Rules: &game.Rules{Terrain: terrain, TickRate: game.DefaultTickRate}},
	}, err
}

// Update moves the parade on.
func (p *Parade) Update(viewport pixel.Rect, now time.Time) {
	p.camera.Fit(viewport, predict.Vec{X: courseLength, Y: courseWidth})
	if p.began.IsZero() {
		p.began = now
		p.camera.Zoom(2, pixel.Point{})
	}
	before := p.seconds
	p.now, p.seconds = now, math.Mod(now.Sub(p.began).Seconds(), lapTime)
	p.view.Elapsed, p.view.Units, p.view.Events = now.Sub(p.began), p.view.Units[:0], p.view.Events[:0]
	p.march()
	p.fight(before)
	ahead := predict.Vec{X: 3, Y: 0.45}
	if size := viewport.Size(); size.Y > size.X { // the window is narrow, and the title's card is tall
		ahead = predict.Vec{X: 0.8, Y: 1.8}
	}
	p.camera.LookAt(armyAt(p.seconds).Add(ahead))
	p.effects.Update(&p.view, now)
}

func armyAt(seconds float64) predict.Vec {
	return predict.Vec{X: courseMargin + pace*seconds, Y: courseWidth / 2}
}

func (p *Parade) march() {
	for i, m := range marchers {
		at := func(seconds float64) predict.Vec {
			sway := predict.Vec{X: 0.2 * math.Sin(0.9*seconds+2*float64(i)), Y: 0.25 * math.Sin(0.6*seconds+m.ahead/2)}
			return armyAt(seconds).Add(predict.Vec{X: m.ahead, Y: m.right}).Add(sway)
		}
		pos, ghost := at(p.seconds), at(p.seconds-headStart/pace)
		facing, stats := math.Atan2(pos.Y-ghost.Y, pos.X-ghost.X), game.BuiltinKinds().Stats(m.kind)
		p.view.Units = append(p.view.Units, online.Unit{
			ID: game.UnitID(i + 1), Player: 1, Kind: m.kind, Hull: stats.Hull, Shield: stats.Shield,
			Pos: pos, Facing: facing, Speed: pace, Walked: pos.X, Host: ghost, HostFacing: facing,
		})
	}
}

// fight adds the enemies ahead, and what has happened to them since a time.
func (p *Parade) fight(since float64) {
	front, kinds := armyAt(p.seconds).X, game.BuiltinKinds()
	for n := int(front / picketPitch); float64(n)*picketPitch < front+picketSight; n++ {
		kind := kinds.Army()[n*3%len(kinds.Army())]
		pos := predict.Vec{X: float64(n) * picketPitch, Y: courseWidth/2 + 2*math.Sin(float64(n)*2.4)}
		enemy := online.Unit{
			ID: game.UnitID(len(marchers) + 1 + n), Player: 2, Kind: kind, Hull: kinds.Stats(kind).Hull, Shield: kinds.Stats(kind).Shield,
			Pos: pos, Facing: math.Pi, Host: pos, HostFacing: math.Pi,
		}
		switch gap := pos.X - front; {
		case gap > picketEngage:
		case gap > picketFall:
			enemy.Shield, enemy.Hull = 0, 1+game.Health(float64(enemy.Hull-1)*(gap-picketFall)/(picketEngage-picketFall))
			for i := n % 2; i < len(marchers); i += 2 {
				p.shoot(&p.view.Units[i], &enemy, since)
			}
			p.shoot(&enemy, &p.view.Units[n%3], since)
		default:
			if pos.X-armyAt(since).X > picketFall {
				p.view.Events = append(p.view.Events, event(online.Died, &enemy))
			}
			continue
		}
		p.view.Units = append(p.view.Units, enemy)
	}
}

// shoot fires a unit's gun, if it has one and has reloaded since a time.
func (p *Parade) shoot(from, at *online.Unit, since float64) {
	stats := game.BuiltinKinds().Stats(from.Kind)
	shots := func(seconds float64) float64 {
		return math.Floor(seconds/stats.Reload.Seconds() + 0.37*float64(from.ID))
	}
	if stats.Range == game.MeleeRange || shots(since) == shots(p.seconds) {
		return
	}
	shot, hit := event(online.Shot, from), event(online.Damaged, at)
	if shot.Target, shot.To = at.ID, at.Pos; at.Shield > 0 {
		hit.Kind = online.Shielded
	}
	p.view.Events = append(p.view.Events, shot, hit)
}

func event(kind online.EventKind, u *online.Unit) online.Event {
	return online.Event{Kind: kind, Unit: u.ID, UnitKind: u.Kind, Player: u.Player, Facing: u.Facing, From: u.Pos, To: u.Pos}
}

// Draw covers the window, and is darkest where the title's words go.
func (p *Parade) Draw(screen paint.Target, painter *field.Painter, batch *paint.Batch) {
	painter.Draw(screen, field.Scene{
		View: &p.view, Camera: p.camera, Selection: &selection.Selection{}, Gesture: &selection.Gesture{},
		Effects: &p.effects, Ghosts: true, Now: p.now,
	})
	size := p.camera.Viewport().Size()
	band := func(from, to, above, below float64) {
		top, bottom := palette.Void.Fade(above), palette.Void.Fade(below)
		batch.Gradient(pixel.Span(pixel.Pt(0, from*size.Y).Round(), pixel.Pt(size.X, to*size.Y).Round()), paint.Tints{top, top, bottom, bottom})
	}
	band(0, 0.24, 0.96, 0.75)
	band(0.24, 0.36, 0.75, 0)
	band(0.6, 1, 0, 0.95)
	if dark := 1 - min(p.seconds, lapTime-p.seconds)/fadeTime; dark > 0 {
		band(0, 1, dark, dark)
	}
	batch.Flush(screen, paint.Crisp)
}
