package art

import (
	"math"

	"example.com/headstart/render/internal/palette"
)

// Corner says which of the four tiles that meet at a point are walls. Walls are
// drawn a corner at a time, as a square from tile centre to tile centre, so 15
// pictures cover every shape with its edge, its face and its shadow.
type Corner uint8

// The tiles round a corner.
const (
	NorthWest Corner = 1 << iota
	NorthEast
	SouthWest
	SouthEast
	AllWall = NorthWest | NorthEast | SouthWest | SouthEast
)

// In tiles. A picture knows nothing past its four tiles, so these must stay small.
const (
	chamfer    = 0.24 // cut off each point and filled into each nook
	wallHeight = 0.26 // of the face that looks south
	wallLip    = 0.17
)

// depth returns how far into wall a point is, negative in the open.
func (c Corner) depth(x, y float64) float64 {
	quadrant := func(q Corner) float64 {
		u, v := x, y
		if q&(NorthWest|SouthWest) != 0 {
			u = -u
		}
		if q&(NorthWest|NorthEast) != 0 {
			v = -v
		}
		return min(u, v, (u+v-chamfer)/math.Sqrt2)
	}
	switch c {
	case NorthWest, NorthEast, SouthWest, SouthEast:
		return quadrant(c)
	case NorthWest | NorthEast:
		return -y
	case SouthWest | SouthEast:
		return y
	case NorthWest | SouthWest:
		return -x
	case NorthEast | SouthEast:
		return x
	default:
		depth := 1.0
		for q := NorthWest; q <= SouthEast; q <<= 1 {
			if c&q == 0 {
				depth = min(depth, -quadrant(q))
			}
		}
		return depth
	}
}

var (
	wallRoof = palette.Hex(0x364559)
	wallKerb = palette.Hex(0x566b86)
	wallEdge = palette.Hex(0xa9c6e4)
	wallFace = palette.Hex(0x2e3d56)
)

// wall draws a corner, and a margin round it for filtering to read.
func wall(c Corner) *canvas {
	const blur, nudge = 0.01, 0.02
	roofDepth := func(x, y float64) float64 { return min(c.depth(x, y), c.depth(x, y+wallHeight)) }
	return newCanvas(0.5, soft).shade(func(x, y float64) palette.Color {
		foot, top := c.depth(x, y), roofDepth(x, y)
		cast := max(0.55*ramp(-0.24, 0.08, c.depth(x-0.14, y-0.16)), 0.5*ramp(-0.14, 0, foot))
		picture := palette.Black.Fade(cast)

		rib := ramp(0.36, 0.44, math.Abs(math.Mod(3*x+9, 1)-0.5))
		face := wallFace.Shade((0.55 + 0.75*ramp(-wallHeight, 0, top)) * (1 - 0.45*rib))
		picture = picture.Mix(face, ramp(-blur, blur, foot))

		// The light comes from the north-west: 1 on an edge that faces it, -1 on one that faces away.
		lit := (roofDepth(x+nudge, y+nudge) - top) / nudge
		hatch := ramp(0.1, 0.3, math.Abs(math.Mod(2*(x+y)+8, 1)-0.5))
		roof := wallRoof.Shade((0.93 + 0.07*hatch) * (1 - 0.4*ramp(wallLip+0.06, wallLip, top)))
		roof = roof.Mix(wallKerb.Shade(1+0.14*lit), ramp(wallLip+blur, wallLip-blur, top))
		roof = roof.Mix(wallEdge.Shade(0.76+0.18*lit), ramp(0.05, 0.03, top))
		return picture.Mix(roof, ramp(-blur, blur, top))
	})
}
