package paint

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/pixel"
)

// Clip keeps what is flushed from now on within a rectangle, until [Batch.Unclip].
// Triangles are cut here because the engine clips only to a sub-image, and the window has none.
func (b *Batch) Clip(r pixel.Rect) {
	b.edges = append(b.edges[:0],
		edge{x: 1, from: float32(r.Min.X)}, edge{x: -1, from: float32(-r.Max.X)},
		edge{y: 1, from: float32(r.Min.Y)}, edge{y: -1, from: float32(-r.Max.Y)},
	)
}

// Unclip lets the batch draw anywhere again.
func (b *Batch) Unclip() { b.edges = b.edges[:0] }

// edge is a side of a rectangle, with x and y pointing inward.
type edge struct{ x, y, from float32 }

// depth returns how far inside the edge a vertex is.
func (e edge) depth(v *ebiten.Vertex) float32 { return e.x*v.DstX + e.y*v.DstY - e.from }

// cut takes off whatever is outside an edge, by Sutherland and Hodgman's method.
func (b *Batch) cut(e edge) {
	if !slices.ContainsFunc(b.vertices, func(v ebiten.Vertex) bool { return e.depth(&v) < 0 }) {
		return
	}
	kept := b.spare[:0]
	for triangle := range slices.Chunk(b.indices, 3) {
		corners := make([]uint32, 0, 4)
		for i, from := range triangle {
			to := triangle[(i+1)%3]
			near, far := e.depth(&b.vertices[from]), e.depth(&b.vertices[to])
			if near >= 0 {
				corners = append(corners, from)
			}
			if near*far < 0 {
				if near < 0 { // from the inside, so that two triangles cut the side that they share at the same point
					from, to, near, far = to, from, far, near
				}
				corners = append(corners, uint32(len(b.vertices)))
				b.vertices = append(b.vertices, between(&b.vertices[from], &b.vertices[to], near/(near-far)))
			}
		}
		for i := 2; i < len(corners); i++ {
			kept = append(kept, corners[0], corners[i-1], corners[i])
		}
	}
	b.indices, b.spare = kept, b.indices
}

func between(a, b *ebiten.Vertex, t float32) ebiten.Vertex {
	mix := func(a, b float32) float32 { return a + (b-a)*t }
	return ebiten.Vertex{
		DstX: mix(a.DstX, b.DstX), DstY: mix(a.DstY, b.DstY), SrcX: mix(a.SrcX, b.SrcX), SrcY: mix(a.SrcY, b.SrcY),
		ColorR: mix(a.ColorR, b.ColorR), ColorG: mix(a.ColorG, b.ColorG), ColorB: mix(a.ColorB, b.ColorB), ColorA: mix(a.ColorA, b.ColorA),
		Custom0: mix(a.Custom0, b.Custom0),
	}
}
