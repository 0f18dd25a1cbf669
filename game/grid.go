package game

// grid finds the bodies near a place. Filling and clearing it cost in
// proportion to the bodies, however large the map is.
type grid struct {
	shift         uint // a cell is 1<<shift long
	columns, rows int
	first         []int32   // by cell: the body added last, counted from 1
	teams         []teamSet // by cell: whose bodies it holds
	entries       []gridEntry
	// most is how many bodies of one cell a search finds: more than can stand there.
	// It keeps a heap of units on one spot from costing their number squared.
	most int
}

// The sizes of cell that suit a search for what touches, and for what is in sight.
const (
	contactCells = 8  // one tile
	sightCells   = 10 // four tiles
)

const everyTeam = ^teamSet(0)

type gridEntry struct {
	cell int32
	next int32 // the body added before it in the same cell, counted from 1
}

func newGrid(t *Terrain, shift uint) grid {
	columns, rows := t.width*int(Tile)>>shift+1, t.height*int(Tile)>>shift+1
	return grid{
		most: 16 << (2 * (shift - contactCells)), shift: shift, columns: columns, rows: rows,
		first: make([]int32, columns*rows), teams: make([]teamSet, columns*rows),
	}
}

func (g *grid) clear() {
	for _, e := range g.entries {
		g.first[e.cell], g.teams[e.cell] = 0, 0
	}
	g.entries = g.entries[:0]
}

// add files the next body, whose index is the number added before it.
func (g *grid) add(p Vec, team Team) {
	x, y := g.cellOf(p)
	cell := y*g.columns + x
	g.entries = append(g.entries, gridEntry{cell: int32(cell), next: g.first[cell]})
	g.first[cell] = int32(len(g.entries))
	g.teams[cell] |= team.alone()
}

func (g *grid) cellOf(p Vec) (x, y int) {
	return min(max(int(p.X)>>g.shift, 0), g.columns-1), min(max(int(p.Y)>>g.shift, 0), g.rows-1)
}

// near appends the index of every body of the given teams within reach of p, and
// of some others. Which others, and in what order, depends on what else is in the
// grid, so no result may depend on either.
func (g *grid) near(found []int32, p Vec, reach Fixed, teams teamSet) []int32 {
	left, top := g.cellOf(p.Sub(Vec{reach, reach}))
	right, bottom := g.cellOf(p.Add(Vec{reach, reach}))
	for y := top; y <= bottom; y++ {
		row := y*g.columns + left
		for x, held := range g.teams[row : row+right-left+1] {
			if held&teams == 0 {
				continue
			}
			for n, room := g.first[row+x], g.most; n != 0 && room > 0; n, room = g.entries[n-1].next, room-1 {
				found = append(found, n-1)
			}
		}
	}
	return found
}
