package scenario

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

// The characters of a map's rows.
const (
	groundTiles = ".GSgs"
	wallTiles   = "@OTWotw"
	startTiles  = "1234"
	wellTile    = '*'
	knownTiles  = groundTiles + wallTiles + startTiles + string(wellTile)
)

// grid is one layout of a Moving AI .map file, whose shape and characters have been checked.
type grid struct {
	datafile.Source
	width, height int
	header        datafile.Offset // of the line "map"
	rows          []row
	next          *grid // the file's next layout, if it has another
}

// row is a line of a map, without the space around it.
type row struct {
	at   datafile.Offset
	text []byte
}

// readGrid returns the first layout in a file.
func readGrid(path string, data []byte) (first *grid, err error) {
	const notYet = `is missing; it must come before the line "map"`
	first = &grid{Source: datafile.NewSource(path, data)}
	g := first
	g.Text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(g.Text)))
	var next, last datafile.Offset
	inHeader := true
	for line := range bytes.Lines(g.Text) {
		r := row{next, bytes.TrimSpace(line)}
		next += datafile.Offset(len(line))
		switch {
		case len(r.text) == 0:
			continue
		case !inHeader && len(g.rows) == g.height && r.isHeader():
			g.next = &grid{Source: g.Source}
			g, inHeader = g.next, true
			err = g.readHeader(r)
		case !inHeader:
			err = g.addRow(r)
		case !bytes.EqualFold(r.text, []byte("map")):
			err = g.readHeader(r)
		case g.height == 0:
			err = g.Fault(r.at, "height", notYet)
		case g.width == 0:
			err = g.Fault(r.at, "width", notYet)
		default:
			inHeader, g.header = false, r.at
		}
		if err != nil {
			return nil, err
		}
		last = r.at
	}
	switch {
	case inHeader:
		return nil, g.Fault(last, "map", `is missing; a map is the lines "height N", "width N" and "map", then its rows`)
	case len(g.rows) < g.height:
		return nil, g.Fault(last, "height", fmt.Sprintf("is %d, but the rows end here, after %d", g.height, len(g.rows)))
	}
	return first, nil
}

// setting splits a line of a header.
func (r row) setting() (key, value string) {
	key, value, _ = strings.Cut(datafile.Fold(datafile.Excerpt(r.text)), " ")
	return key, value
}

func (r row) isHeader() bool {
	key, _ := r.setting()
	return key == "type" || key == "width" || key == "height"
}

func (g *grid) readHeader(r row) error {
	key, value := r.setting()
	var side *int
	switch key {
	case "type":
		return nil // always "octile", and units walk at any angle regardless
	case "width":
		side = &g.width
	case "height":
		side = &g.height
	default:
		return g.Fault(r.at, strconv.Quote(datafile.Excerpt(r.text)), "unknown header; the lines above the rows are type, height, width and map")
	}
	n, err := strconv.Atoi(value)
	switch {
	case *side != 0:
		return g.Fault(r.at, key, "is already set")
	case err != nil || n < 1 || n > game.MaxMapSide:
		return g.Fault(r.at, key, fmt.Sprintf("must be a whole number from 1 to %d, not %q", game.MaxMapSide, value))
	}
	*side = n
	return nil
}

func (g *grid) addRow(r row) error {
	if len(g.rows) == g.height {
		return g.Fault(r.at, "height", fmt.Sprintf("is %d, but the rows go on", g.height))
	}
	if rest := bytes.TrimLeft(r.text, knownTiles); len(rest) > 0 {
		char, _ := utf8.DecodeRune(rest)
		return g.Fault(r.at, fmt.Sprintf("column %d", len(r.text)-len(rest)+1),
			fmt.Sprintf("unknown tile %q; ground is . G S, walls are @ O T W, starts are 1 to 4 and a well is *", char))
	}
	if len(r.text) != g.width {
		return g.Fault(r.at, "width", fmt.Sprintf("is %d, but this row has %d tiles", g.width, len(r.text)))
	}
	g.rows = append(g.rows, r)
	return nil
}

// wall reports whether a tile is a wall. All tiles off the map are.
func (g *grid) wall(x, y int) bool {
	return x < 0 || y < 0 || x >= g.width || y >= g.height || strings.IndexByte(wallTiles, g.rows[y].text[x]) >= 0
}

func (g *grid) terrain() (*game.Terrain, error) { return game.NewTerrain(g.width, g.height, g.wall) }
