package minimap

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// Ping is a ring that closes on a place, over and over.
type Ping struct {
	Place  predict.Vec
	Colour palette.Color
	Age    time.Duration
}

const (
	pingPeriod  = 900 * time.Millisecond
	blinkPeriod = 500 // milliseconds, of a well that is being taken
)

// Scene is what a minimap shows in one frame.
type Scene struct {
	Projection
	Scale     float64 // pixels to a point
	View      *online.View
	Teams     palette.Teams
	Fog       *fog.Map
	Camera    *camera.Camera
	Selection *selection.Selection
	Pings     []Ping
	Now       time.Time
}

// Painter draws minimaps. The zero value is ready.
type Painter struct {
	ground *ground
	dotted map[unitDot]bool // in this frame
}

// unitDot is all that a unit's dot depends on.
type unitDot struct {
	x, y     int16
	player   game.Player
	selected bool
}

// Draw draws a scene, in three draw calls.
func (p *Painter) Draw(screen paint.Target, b *paint.Batch, s *Scene) {
	if terrain := s.View.Rules.Terrain; p.ground == nil || p.ground.terrain != terrain {
		p.ground = newGround(terrain)
	}
	p.ground.draw(screen, b, s.Rect, s.Fog, s.Now)

	b.Clip(s.Rect)
	defer b.Unclip()
	s.wells(b)
	s.route(b)
	if len(selection.Cores(s.View)) > 0 { // where new units go
		b.Sprite(&b.Atlas.Flag, s.at(s.View.Planned.Rally), 11*s.Scale, 0, palette.Own(s.View.Predicting))
	}
	for _, ping := range s.Pings {
		t := float64(ping.Age%pingPeriod) / float64(pingPeriod)
		b.Sprite(&b.Atlas.Glow, s.ToScreen(ping.Place), 14*s.Scale, 0, ping.Colour.Light(0.7))
		b.Sprite(&b.Atlas.Ring, s.ToScreen(ping.Place), (24-20*t)*s.Scale, 0, ping.Colour.Fade(min(4*t, 1)))
	}
	b.Flush(screen, paint.Smooth)

	s.starts(b)
	p.units(b, s)
	s.viewBox(b)
	b.Flush(screen, paint.Flat)
}

func (s *Scene) at(place game.Vec) pixel.Point {
	return s.ToScreen(camera.Tiles(place))
}

func (s *Scene) hair() float64 { return max(1, math.Floor(s.Scale)) }

// dot returns a square in whole pixels, of a side in points.
func (s *Scene) dot(centre pixel.Point, side float64) pixel.Rect {
	side = max(2, math.Round(side*s.Scale))
	corner := centre.Sub(pixel.Pt(side/2, side/2)).Round()
	return pixel.Box(corner.X, corner.Y, side, side)
}

func (s *Scene) wells(b *paint.Batch) {
	for i, place := range s.View.Rules.Wells {
		well, at := s.View.Status.Wells[i], s.at(place)
		rim := well.Owner
		if well.Taker != game.Neutral && s.Now.UnixMilli()%blinkPeriod < blinkPeriod/2 {
			rim = well.Taker
		}
		b.Sprite(&b.Atlas.Disc, at, 5.5*s.Scale, 0, s.Teams.Of(rim))
		b.Sprite(&b.Atlas.Disc, at, 4*s.Scale, 0, palette.Panel)
		if well.Owner != game.Neutral {
			b.Sprite(&b.Atlas.Disc, at, 2.8*s.Scale, 0, s.Teams.Of(well.Owner))
		}
	}
}

// starts outlines where each Core stands, which everyone knows even through the fog.
func (s *Scene) starts(b *paint.Batch) {
	for i, start := range s.View.Rules.Starts {
		if p := game.Player(i + 1); !s.View.Status.Out[p] {
			b.Frame(s.dot(s.at(start), 8), s.hair(), s.Teams.Of(p))
		}
	}
}

// units draws each dot once. In a crowd, many units have the same one.
func (p *Painter) units(b *paint.Batch, s *Scene) {
	if clear(p.dotted); p.dotted == nil {
		p.dotted = map[unitDot]bool{}
	}
	for i := range s.View.Units {
		u := &s.View.Units[i]
		side, colour := 3.0, s.Teams.Of(u.Player)
		if u.Kind == game.Core {
			side = 8
		}
		r, selected := s.dot(s.ToScreen(u.Pos), side), s.Selection.Has(u.ID)
		dot := unitDot{int16(r.Min.X), int16(r.Min.Y), u.Player, selected}
		if p.dotted[dot] && u.Kind != game.Core {
			continue
		}
		if p.dotted[dot] = true; selected {
			colour = colour.Mix(palette.White, 0.7)
		}
		b.Fill(r, colour)
	}
}

func (s *Scene) viewBox(b *paint.Batch) {
	inside, seen := s.Rect.Grow(-s.hair()), s.Camera.Viewport()
	corner := func(p pixel.Point) pixel.Point { return inside.Clamp(s.ToScreen(s.Camera.ToMap(p)).Round()) }
	b.Frame(pixel.Span(corner(seen.Min), corner(seen.Max)), s.hair(), palette.White.Fade(0.85))
}
