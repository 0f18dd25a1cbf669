package scenario

import (
	"fmt"
	"iter"

	"example.com/headstart/game"
)

var groupKeys = []string{"name", "player", "kind", "count", "at", "hull", "shield"}

// group is a block of like units that are ordered as one.
type group struct {
	name   string // empty if no order needs it
	player game.Player
	kind   game.Kind
	hull   game.Health
	shield game.Health
	centre game.Vec
	units  []game.UnitID // ascending; shared by all of the group's orders
}

// readGroup numbers the group's units from first.
func readGroup(t *table, first game.UnitID, terrain *game.Terrain) (*group, error) {
	g := &group{
		kind:   game.Kind(t.choice("kind", kindNames())),
		centre: t.place("at", terrain),
	}
	if t.has("player") || g.kind != game.Warden {
		g.player = game.Player(t.whole("player", int(game.Neutral), int(game.MaxPlayers)))
	}
	if g.player == game.Neutral && g.kind != game.Warden {
		t.fail("player", `0 is neutral, which only the kind "warden" can be`)
	}
	if t.has("name") {
		g.name = t.text("name")
	}
	g.hull, g.shield = g.kind.Stats().Hull, g.kind.Stats().Shield
	if t.has("shield") {
		g.shield = game.Health(t.whole("shield", 0, int(g.shield)))
	}
	if t.has("hull") {
		g.hull = game.Health(t.whole("hull", 1, int(game.MaxHealth)))
	}

	count := 1
	if t.has("count") {
		count = t.whole("count", 1, game.MaxUnits)
	}
	g.units = make([]game.UnitID, count)
	for i := range g.units {
		g.units[i] = first + game.UnitID(i)
	}
	if last := g.units[count-1]; last > game.MaxUnits {
		t.fail("count", fmt.Sprintf("this group makes %d units in all; the limit is %d", last, game.MaxUnits))
	}

	if inWall(terrain, g.centre) {
		t.fail("at", "is inside a wall")
	}
	for place := range g.places() {
		if !terrain.Contains(place) {
			columns, rows := g.shape()
			width, height := terrain.Size()
			t.fail("at", fmt.Sprintf("a block of %d x %d units centred here runs off the %d x %d map", columns, rows, width, height))
			break
		}
	}
	return g, t.err
}

// inWall counts the far edges of the map as part of the tiles beside them.
func inWall(terrain *game.Terrain, p game.Vec) bool {
	width, height := terrain.Size()
	return terrain.Wall(min(int(p.X/game.Tile), width-1), min(int(p.Y/game.Tile), height-1))
}

// kindNames returns the folded names of the kinds, indexed by kind.
func kindNames() []string {
	var names []string
	for k := game.Kind(0); k.Valid(); k++ {
		names = append(names, fold(k.String()))
	}
	return names
}

// shape returns the smallest square that holds the group, less any empty row.
func (g *group) shape() (columns, rows int) {
	for columns*columns < len(g.units) {
		columns++
	}
	return columns, (len(g.units) + columns - 1) / columns
}

// places yields where each unit starts: one tile apart, row by row.
func (g *group) places() iter.Seq[game.Vec] {
	return func(yield func(game.Vec) bool) {
		columns, rows := g.shape()
		corner := g.centre.Sub(tiles(columns-1, rows-1).Scale(1, 2))
		for i := range g.units {
			if !yield(corner.Add(tiles(i%columns, i/columns))) {
				return
			}
		}
	}
}

func tiles(x, y int) game.Vec { return game.At(float64(x), float64(y)) }

// locate returns the first unit of the group that find knows, and its place.
func (g *group) locate(find func(game.UnitID) (game.Vec, bool)) (game.UnitID, game.Vec, bool) {
	for _, id := range g.units {
		if place, ok := find(id); ok {
			return id, place, true
		}
	}
	return 0, game.Vec{}, false
}
