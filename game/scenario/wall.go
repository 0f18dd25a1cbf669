package scenario

import (
	"fmt"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

// maxWalls keeps a file quick to read. More walls than that belong in a map.
const maxWalls = 64

var wallKeys = []string{"from", "to"}

// readWalls adds a rectangle of wall to the terrain for each table. A
// rectangle takes in the tiles that hold its two corners.
func (s *Scenario) readWalls(doc *datafile.Document) {
	terrain, tables := s.terrain, doc.List("wall")
	if len(tables) > maxWalls {
		tables[maxWalls].Fail("wall", fmt.Sprintf("is one too many; the limit is %d, and a .map file holds more", maxWalls))
	}
	if len(tables) == 0 || doc.Err() != nil {
		return
	}
	width, height := terrain.Size()
	added := make([]bool, width*height)
	for _, t := range tables {
		a, b := readPlace(t, "from", terrain), readPlace(t, "to", terrain)
		for y := int(min(a.Y, b.Y) / game.Tile); y <= min(int(max(a.Y, b.Y)/game.Tile), height-1); y++ {
			for x := int(min(a.X, b.X) / game.Tile); x <= min(int(max(a.X, b.X)/game.Tile), width-1); x++ {
				added[y*width+x] = true
			}
		}
	}
	// The size is that of a terrain, and so within the limit.
	s.terrain, _ = game.NewTerrain(width, height, func(x, y int) bool { return terrain.Wall(x, y) || added[y*width+x] })
}
