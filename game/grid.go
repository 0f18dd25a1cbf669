package game

// grid finds the bodies near a place. Filling and clearing it cost in
// proportion to the bodies, however large the map is.
type grid struct {
	shift         uint // a cell is 1<<shift long
	columns, rows int
	first         []int32 // by cell: the body added last, counted from 1
	entries       []gridEntry
}

type gridEntry struct {
	cell int32
	next int32 // the body added before it in the same cell, counted from 1
}

func newGrid(t *Terrain, shift uint) grid {
	columns, rows := t.width*int(Tile)>>shift+1, t.height*int(Tile)>>shift+1
	return grid{shift: shift, columns: columns, rows: rows, first: make([]int32, columns*rows)}
}

func (g *grid) clear() {
	for _, e := range g.entries {
		g.first[e.cell] = 0
	}
	g.entries = g.entries[:0]
}

// add files the next body, whose index is the number added before it.
func (g *grid) add(p Vec) {
	x, y := g.cellOf(p)
	cell := y*g.columns + x
	g.entries = append(g.entries, gridEntry{cell: int32(cell), next: g.first[cell]})
	g.first[cell] = int32(len(g.entries))
}

func (g *grid) cellOf(p Vec) (x, y int) {
	return min(max(int(p.X)>>g.shift, 0), g.columns-1), min(max(int(p.Y)>>g.shift, 0), g.rows-1)
}

// near appends the index of every body within reach of p, and of some beyond.
// Their order depends on what else is in the grid, so no result may depend on it.
func (g *grid) near(found []int32, p Vec, reach Fixed) []int32 {
	left, top := g.cellOf(p.Sub(Vec{reach, reach}))
	right, bottom := g.cellOf(p.Add(Vec{reach, reach}))
	for y := top; y <= bottom; y++ {
		for _, n := range g.first[y*g.columns+left : y*g.columns+right+1] {
			for ; n != 0; n = g.entries[n-1].next {
				found = append(found, n-1)
			}
		}
	}
	return found
}
