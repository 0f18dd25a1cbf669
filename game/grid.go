package game

import "slices"

// grid finds the bodies near a place. Filling and clearing it cost in
// proportion to the bodies, however large the map is.
type grid struct {
	shift         uint // a cell is 1<<shift long
	columns, rows int
	most          uint8 // bodies to a cell
	cells         []gridCell
	entries       []gridEntry // by the body's index
	crammed       bool        // some cell had no room for a body
}

// The sizes of cell that suit a search for what touches, and for what is in sight.
const (
	contactCells = 8  // one tile
	sightCells   = 10 // four tiles
)

// mostPerTile is how many bodies a cell lists for each tile of its area: more than
// can stand there. It keeps a heap of units on one spot from costing their number squared.
const mostPerTile = 12

const everyTeam = ^teamSet(0)

type gridCell struct {
	last  uint16 // the body listed last, counted from 1, which MaxUnits leaves room for
	count uint8
	teams teamSet // whose bodies it lists
}

type gridEntry struct {
	pos  Vec
	cell int32
	next uint16 // the body listed before it in the same cell, counted from 1
	team teamSet
}

func newGrid(t *Terrain, shift uint) grid {
	columns, rows := t.width*int(Tile)>>shift+1, t.height*int(Tile)>>shift+1
	return grid{
		shift: shift, columns: columns, rows: rows,
		most: mostPerTile << (2 * (shift - contactCells)), cells: make([]gridCell, columns*rows),
	}
}

// reset empties g, and makes room for so many bodies. Each must then be added.
func (g *grid) reset(bodies int) {
	for i := range g.entries {
		g.cells[g.entries[i].cell] = gridCell{}
	}
	g.entries, g.crammed = slices.Grow(g.entries[:0], bodies)[:bodies], false
}

// add files the body with index i. A cell that is full keeps those that came first.
func (g *grid) add(i int, p Vec, team Team) {
	at := g.index(p)
	cell, e := &g.cells[at], &g.entries[i]
	e.pos, e.cell, e.next, e.team = p, int32(at), cell.last, team.alone()
	if cell.count == g.most {
		g.crammed = true
		return
	}
	cell.last, cell.count, cell.teams = uint16(i+1), cell.count+1, cell.teams|e.team
}

func (g *grid) index(p Vec) int {
	x, y := g.cellOf(p)
	return y*g.columns + x
}

func (g *grid) cellOf(p Vec) (x, y int) {
	shift := g.shift & 63 // the mask spares the compiler a check
	return min(max(int(p.X)>>shift, 0), g.columns-1), min(max(int(p.Y)>>shift, 0), g.rows-1)
}

// near appends the index of every body of the given teams within reach of p.
func (g *grid) near(found []int32, p Vec, reach Fixed, teams teamSet) []int32 {
	left, top := g.cellOf(p.Sub(Vec{reach, reach}))
	right, bottom := g.cellOf(p.Add(Vec{reach, reach}))
	entries := g.entries
	for y := top; y <= bottom; y++ {
		row := g.cells[y*g.columns+left : y*g.columns+right+1]
		for x := range row {
			cell := &row[x]
			if cell.teams&teams == 0 {
				continue
			}
			for n := cell.last; n != 0; {
				e := &entries[n-1]
				if e.team&teams != 0 && e.pos.Within(reach, p) {
					found = append(found, int32(n-1))
				}
				n = e.next
			}
		}
	}
	return found
}
