package minimap

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

const (
	// mostCells is the most cells each way. On a larger map a cell stands for
	// several tiles, so that every map costs about the same to keep up to date.
	mostCells = 192
	// refreshEvery is how often the picture follows the fog.
	refreshEvery = 150 * time.Millisecond
)

var floor, wall = palette.Hex(0x233850), palette.Hex(0x8ba3bd)

// How bright the ground is out of sight. Walls always show: the map is no secret.
const exploredShade, unexploredShade = 0.66, 0.46

// ground is the picture of the terrain and its fog.
type ground struct {
	terrain *game.Terrain
	step    int             // tiles to a cell
	lit     []palette.Color // by cell
	pixels  *image.RGBA
	picture *ebiten.Image

	version   int
	refreshed time.Time
}

func newGround(terrain *game.Terrain) *ground {
	width, height := terrain.Size()
	step := (max(width, height)-1)/mostCells + 1
	cells := image.Rect(0, 0, (width-1)/step+1, (height-1)/step+1)
	g := &ground{terrain: terrain, step: step, pixels: image.NewRGBA(cells)}
	for top := 0; top < height; top += step {
		for left := 0; left < width; left += step {
			walls := 0
			for i := range step * step {
				if terrain.Wall(min(left+i%step, width-1), min(top+i/step, height-1)) {
					walls++
				}
			}
			g.lit = append(g.lit, floor.Mix(wall, float64(walls)/float64(step*step)))
		}
	}
	return g
}

// shade colours the cells as the fog leaves them.
func (g *ground) shade(f *fog.Map) {
	width, height := g.terrain.Size()
	across := g.pixels.Rect.Dx()
	for i, c := range g.lit {
		switch x, y := min(i%across*g.step+g.step/2, width-1), min(i/across*g.step+g.step/2, height-1); {
		case f.Visible(x, y):
		case f.Explored(x, y):
			c = c.Shade(exploredShade)
		default:
			c = c.Shade(unexploredShade)
		}
		copy(g.pixels.Pix[4*i:], []byte{byte(c.R * 0xff), byte(c.G * 0xff), byte(c.B * 0xff), 0xff})
	}
}

func (g *ground) draw(screen paint.Target, b *paint.Batch, r pixel.Rect, f *fog.Map, now time.Time) {
	cells, first := g.pixels.Rect, g.picture == nil
	if first {
		g.picture = ebiten.NewImageWithOptions(cells, &ebiten.NewImageOptions{Unmanaged: true})
	}
	if first || f.Version() != g.version && now.Sub(g.refreshed) >= refreshEvery {
		g.shade(f)
		g.picture.WritePixels(g.pixels.Pix)
		g.version, g.refreshed = f.Version(), now
	}
	b.Picture(screen, g.picture, r, palette.White, paint.Blocky)
}
