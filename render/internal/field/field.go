// Package field draws the map and all that is on it, as one camera sees one view.
package field

import (
	"image"
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// Scene is what to draw in one frame.
type Scene struct {
	View      *online.View
	Camera    *camera.Camera
	Selection *selection.Selection
	Gesture   *selection.Gesture
	Hovered   game.UnitID // the unit that a click would select
	Effects   *Effects
	Ghosts    bool               // show where the host last put each unit
	Trails    *instrument.Trails // to go with them; nil for none
	Fog       *fog.Map           // nil for none
	Aiming    bool               // an attack-move is being aimed, at Cursor
	Casting   *online.Unit       // the unit whose ability is being aimed, at Cursor; nil for none
	Cursor    predict.Vec
	Now       time.Time
	Pane      int // from 0 to 2, of scenes in one frame whose fogs differ
}

// Painter draws scenes. Between them it keeps only its buffers and the fog's fading.
type Painter struct {
	batch *paint.Batch
	atlas *art.Atlas

	kinds   *game.Kinds
	figures [game.MaxKinds]*art.Figure // by kind

	scene  Scene
	teams  palette.Teams
	view   pixel.Rect
	origin pixel.Point // where the map's corner is
	tile   float64     // pixels to a tile
	hair   float64     // the width of the thinnest line, in whole pixels
	clock  float64     // seconds, for what turns and pulses by itself
	detail detail

	lightings [3]lighting // by pane
	lighting  *lighting   // the scene's
	plates    []plate
	visible   []figure
	course    []game.Vec // of a Dash that is being aimed
}

// NewPainter returns a painter that draws through a batch.
func NewPainter(batch *paint.Batch) *Painter { return &Painter{batch: batch, atlas: batch.Atlas} }

// Draw covers the camera's viewport, in about ten draw calls. Nothing need be cleared first.
func (p *Painter) Draw(screen paint.Target, scene Scene) {
	p.begin(scene)
	if size := screen.Bounds().Size(); p.view != pixel.Box(0, 0, float64(size.X), float64(size.Y)) {
		p.batch.Clip(p.view)
		defer p.batch.Unclip()
	}

	p.ground()
	p.batch.Flush(screen, paint.Grey)
	p.walls(roofs)
	p.batch.Flush(screen, paint.Opaque)

	p.seams()
	p.batch.Flush(screen, paint.Flat)
	p.decals()
	p.walls(edges)
	p.shadows() // the largest quads, and too blurred to need filtering
	p.batch.Flush(screen, paint.Crisp)

	p.wells()
	p.effects(scene.Effects.remains)
	p.rememberedCores()
	p.routes()
	if scene.Ghosts && scene.Trails != nil {
		p.trails()
	}
	p.rally()
	p.warnings()
	p.rings(screen)
	p.bodies(screen)
	p.states()
	p.casts()
	p.effects(scene.Effects.playing)
	p.batch.Flush(screen, paint.Smooth)

	p.bars()
	p.box()
	p.batch.Flush(screen, paint.Flat)

	if scene.Ghosts {
		p.ghosts()
	}
	p.effects(scene.Effects.markers)
	if scene.Aiming {
		p.reticle()
	}
	if scene.Casting != nil {
		p.preview(scene.Casting)
	}
	p.batch.Flush(screen, paint.Smooth)
}

// begin works out what every layer of a frame shares.
func (p *Painter) begin(scene Scene) {
	c := scene.Camera
	p.scene, p.view, p.origin, p.tile = scene, c.Viewport(), c.ToScreen(predict.Vec{}), c.Scale()
	p.hair = max(1, math.Floor(p.view.Size().Y/600))
	p.clock, p.teams = scene.View.Elapsed.Seconds(), scene.Effects.teamsIn(scene.View)
	if kinds := scene.View.Rules.Kinds; kinds != p.kinds || p.figures[game.Core] == nil {
		p.kinds = kinds
		for _, kind := range kinds.All() { // each gets its look, at its size
			stats := kinds.Stats(kind)
			p.figures[kind] = p.atlas.Figure(stats.Look).Sized(stats.Radius.Tiles())
		}
	}

	first, last := c.ToMap(p.view.Min), c.ToMap(p.view.Max)
	tiles := image.Rect(int(math.Floor(first.X)), int(math.Floor(first.Y)), int(math.Ceil(last.X)), int(math.Ceil(last.Y)))
	p.lighting = &p.lightings[scene.Pane]
	p.lighting.update(scene.Fog, p.mapTiles(), tiles, scene.Now)
	p.findPlates(tiles)
	p.findFigures()
}

// box draws the selection box that is being dragged.
func (p *Painter) box() {
	if box, dragging := p.scene.Gesture.Box(p.scene.Camera); dragging {
		colour := palette.Own(p.scene.View.Predicting)
		p.batch.Fill(box, colour.Fade(0.07))
		p.batch.Frame(box, p.hair, colour.Fade(0.9))
	}
}

// screen returns where a place on the map is drawn.
func (p *Painter) screen(at predict.Vec) pixel.Point {
	return p.origin.Add(pixel.Point(at).Scale(p.tile))
}

// shows reports whether anything within so many tiles of a point is on screen.
func (p *Painter) shows(at pixel.Point, tiles float64) bool {
	return p.view.Grow(tiles * p.tile).Contains(at)
}

// legible returns a tile's size, or more if a mark of that size would be too small to read.
func (p *Painter) legible() float64 { return max(p.tile, 28*p.hair) }

func fixed(v predict.Vec) game.Vec { return game.At(v.X, v.Y) }

func along(from pixel.Point, angle, distance float64) pixel.Point {
	sin, cos := math.Sincos(angle)
	return from.Add(pixel.Pt(cos, sin).Scale(distance))
}

func easeOut(t float64) float64 { return 1 - (1-t)*(1-t)*(1-t) }
