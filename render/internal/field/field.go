// Package field draws the map and all that is on it, as one camera sees one view.
package field

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// Scene is what to draw in one frame.
type Scene struct {
	View      *client.View
	Camera    *camera.Camera
	Selection *selection.Selection
	Gesture   *selection.Gesture
	Hovered   game.UnitID // the unit that a click would select
	Effects   *Effects
	Ghosts    bool     // show where the host last put each unit
	Fog       *fog.Map // nil for none
	Aiming    bool     // an attack-move is being aimed, at Cursor
	Cursor    predict.Vec
	Now       time.Time
}

// Painter draws scenes. It keeps nothing between them but its buffers.
type Painter struct {
	batch *paint.Batch
	atlas *art.Atlas

	scene   Scene
	tile    float64 // pixels to a tile
	hair    float64 // the width of the thinnest line, in whole pixels
	plates  []plate
	visible []figure
}

// NewPainter returns a painter that draws through a batch.
func NewPainter(batch *paint.Batch) *Painter { return &Painter{batch: batch, atlas: batch.Atlas} }

// Draw covers the camera's viewport, in three draw calls. Nothing need be cleared first.
func (p *Painter) Draw(screen *ebiten.Image, scene Scene) {
	p.scene, p.tile = scene, scene.Camera.Scale()
	p.hair = max(1, float64(int(scene.Camera.Viewport().Size().Y/600)))

	p.findPlates()
	p.findFigures()

	p.ground()
	p.batch.Flush(screen, paint.Opaque)

	p.seams()
	p.rim()
	p.shadows() // the largest quads, and too blurred to need filtering
	p.box()
	p.batch.Flush(screen, paint.Crisp)

	p.decals()
	p.routes()
	p.rings()
	if scene.Ghosts {
		p.ghosts()
	}
	p.bodies()
	p.effects()
	p.batch.Flush(screen, paint.Smooth)
}

// box draws the selection box that is being dragged.
func (p *Painter) box() {
	if box, dragging := p.scene.Gesture.Box(p.scene.Camera); dragging {
		colour := palette.Own(p.scene.View.Predicting)
		p.batch.Fill(box, colour.Fade(0.07))
		p.batch.Frame(box, p.hair, colour.Fade(0.9))
	}
}

// shows reports whether anything within so many tiles of a point is on screen.
func (p *Painter) shows(at pixel.Point, tiles float64) bool {
	return p.scene.Camera.Viewport().Grow(tiles * p.tile).Contains(at)
}
