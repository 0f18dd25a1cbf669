package scenario

import (
	"fmt"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

// maxWalls keeps a file quick to read. More walls than that belong in a map.
const maxWalls = 64

var wallKeys = []string{"from", "to"}

// addWalls returns a terrain with a rectangle of wall added for each table. A
// rectangle takes in the tiles that hold its two corners.
func addWalls(terrain *game.Terrain, tables []*datafile.Table) (*game.Terrain, error) {
	if len(tables) == 0 {
		return terrain, nil
	}
	width, height := terrain.Size()
	added := make([]bool, width*height)
	for i, t := range tables {
		if i == maxWalls {
			t.Fail("wall", fmt.Sprintf("is one too many; the limit is %d, and a .map file holds more", maxWalls))
		}
		a, b := readPlace(t, "from", terrain), readPlace(t, "to", terrain)
		if t.Err() != nil {
			return nil, t.Err()
		}
		for y := int(min(a.Y, b.Y) / game.Tile); y <= min(int(max(a.Y, b.Y)/game.Tile), height-1); y++ {
			for x := int(min(a.X, b.X) / game.Tile); x <= min(int(max(a.X, b.X)/game.Tile), width-1); x++ {
				added[y*width+x] = true
			}
		}
	}
	walled, err := game.NewTerrain(width, height, func(x, y int) bool { return terrain.Wall(x, y) || added[y*width+x] })
	if err != nil {
		tables[0].Fail("wall", err.Error())
	}
	return walled, tables[0].Err()
}
