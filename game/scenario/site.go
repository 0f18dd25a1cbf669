package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

// coreRoom is how many tiles of ground a start needs on every side: enough for
// the Core, and for a new unit to stand beside it.
const coreRoom = 2

// tile is a column and a row of a map, from 0.
type tile struct{ x, y int }

func (t tile) centre() game.Vec { return game.At(float64(t.x)+0.5, float64(t.y)+0.5) }

// roomy reports whether a Core has room on the tile.
func (t tile) roomy(wall func(x, y int) bool) bool {
	const side = 2*coreRoom + 1
	for i := range side * side {
		if wall(t.x-coreRoom+i%side, t.y-coreRoom+i/side) {
			return false
		}
	}
	return true
}

// board returns the map, if a match can be played on it. Its wells are listed row by row.
func (g *grid) board() (*game.Map, error) {
	starts, wells, err := g.marks()
	if err != nil {
		return nil, err
	}
	m := &game.Map{Name: cmp.Or(datafile.Excerpt([]byte(stem(g.Path))), "map")}
	for i, t := range starts {
		if err := g.checkRoom(t, starts[:i]); err != nil {
			return nil, err
		}
		m.Starts = append(m.Starts, t.centre())
	}
	for _, t := range wells {
		m.Wells = append(m.Wells, t.centre())
	}
	if m.Terrain, err = g.terrain(); err != nil {
		return nil, err
	}
	for _, t := range slices.Concat(starts, wells) {
		if !m.Terrain.Joins(m.Starts[0], t.centre()) {
			return nil, g.siteFault(t, "is walled off from start 1")
		}
	}
	return m, nil
}

// marks finds the wells, and two or more starts that are numbered without a gap.
func (g *grid) marks() (starts, wells []tile, err error) {
	var numbered [game.MaxPlayers]*tile
	for y, r := range g.rows {
		for x, char := range r.text {
			switch seat := strings.IndexByte(startTiles, char); {
			case char == wellTile && len(wells) == game.MaxWells:
				return nil, nil, g.siteFault(tile{x, y}, fmt.Sprintf("is one too many; the limit is %d", game.MaxWells))
			case char == wellTile:
				wells = append(wells, tile{x, y})
			case seat >= 0 && numbered[seat] != nil:
				return nil, nil, g.siteFault(tile{x, y}, fmt.Sprintf("is already on line %d", g.Line(g.rows[numbered[seat].y].at)))
			case seat >= 0:
				numbered[seat] = &tile{x, y}
			}
		}
	}
	for seat, t := range numbered {
		if t == nil {
			continue
		}
		if seat > len(starts) {
			return nil, nil, g.siteFault(*t, fmt.Sprintf("needs a start %d before it", len(starts)+1))
		}
		starts = append(starts, *t)
	}
	if len(starts) < 2 {
		return nil, nil, g.Fault(g.header, "map", "a match needs at least two starts; mark them in the rows with 1 and 2")
	}
	return starts, wells, nil
}

func (g *grid) checkRoom(start tile, earlier []tile) error {
	const side = 2*coreRoom + 1
	if !start.roomy(g.wall) {
		return g.siteFault(start, fmt.Sprintf("has no room for a Core; it must be in the middle of %d x %d tiles of ground", side, side))
	}
	for i, other := range earlier {
		if start.centre().Within(game.SightRange, other.centre()) {
			return g.siteFault(start, fmt.Sprintf("must be more than %g tiles from start %d", game.SightRange.Tiles(), i+1))
		}
	}
	return nil
}

func (g *grid) siteFault(t tile, cause string) error {
	r, name := g.rows[t.y], "the well"
	if r.text[t.x] != wellTile {
		name = "start " + string(r.text[t.x])
	}
	return g.Fault(r.at, fmt.Sprintf("column %d", t.x+1), name+" "+cause)
}
