package online

import "example.com/headstart/game"

// ground is one layout of a map, as it is sent and stored. Its JSON may only be added to.
type ground struct {
	Width  uint16     `json:"width"`
	Height uint16     `json:"height"`
	Walls  []byte     `json:"walls"` // a bit a tile, row by row, up to the last wall
	Starts []game.Vec `json:"starts"`
	Wells  []game.Vec `json:"wells"`
}

// newGround describes a layout with a tile for each square of scale x scale of
// its own. That tile is a wall if at least half of the square is.
func newGround(m *game.Map, scale int) ground {
	width, height := m.Terrain.Size()
	width, height = (width+scale-1)/scale, (height+scale-1)/scale
	g := ground{Width: uint16(width), Height: uint16(height), Starts: shrunk(m.Starts, scale), Wells: shrunk(m.Wells, scale)}
	for i := range width * height {
		walls := 0
		for j := range scale * scale {
			if m.Terrain.Wall(i%width*scale+j%scale, i/width*scale+j/scale) {
				walls++
			}
		}
		if 2*walls >= scale*scale {
			g.Walls = append(g.Walls, make([]byte, i/8+1-len(g.Walls))...)
			g.Walls[i/8] |= 1 << (i % 8)
		}
	}
	return g
}

func shrunk(places []game.Vec, scale int) (small []game.Vec) {
	for _, p := range places {
		small = append(small, game.Vec{X: p.X / game.Fixed(scale), Y: p.Y / game.Fixed(scale)})
	}
	return small
}

// layout undoes newGround, for a ground that anyone may have made.
func (g *ground) layout() (*game.Map, error) {
	terrain, err := game.NewTerrain(int(g.Width), int(g.Height), func(x, y int) bool {
		i := y*int(g.Width) + x
		return i/8 < len(g.Walls) && g.Walls[i/8]>>(i%8)&1 == 1
	})
	switch {
	case err != nil:
		return nil, err
	case len(g.Starts) > int(game.MaxPlayers) || len(g.Wells) > game.MaxWells || !onMap(terrain, g.Starts...) || !onMap(terrain, g.Wells...):
		return nil, errOutOfRange
	}
	return &game.Map{Terrain: terrain, Starts: g.Starts, Wells: g.Wells}, nil
}
