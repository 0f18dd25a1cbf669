package scenario

import (
	"fmt"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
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
func readGroup(t *datafile.Table, first game.UnitID, kinds *game.Kinds, terrain *game.Terrain) *group {
	g := &group{
		kind:   readKind(t, kinds, kinds.All()),
		centre: readPlace(t, "at", terrain),
	}
	if t.Has("player") || g.kind != game.Warden {
		g.player = game.Player(t.Whole("player", int(game.Neutral), int(game.MaxPlayers)))
	}
	if g.player == game.Neutral && g.kind != game.Warden {
		t.Fail("player", fmt.Sprintf("0 is neutral, which only the kind %q can be", datafile.Fold(kinds.Stats(game.Warden).Name)))
	}
	g.name = t.Optional().Text("name")
	g.hull, g.shield = kinds.Stats(g.kind).Hull, kinds.Stats(g.kind).Shield
	if t.Has("shield") {
		g.shield = game.Health(t.Whole("shield", 0, int(g.shield)))
	}
	if t.Has("hull") {
		g.hull = game.Health(t.Whole("hull", 1, int(game.MaxHealth)))
	}

	count := t.Optional().Whole("count", 1, game.MaxUnits)
	g.units = make([]game.UnitID, count)
	for i := range g.units {
		g.units[i] = first + game.UnitID(i)
	}
	if last := g.units[count-1]; last > game.MaxUnits {
		t.Fail("count", fmt.Sprintf("this group makes %d units in all; the limit is %d", last, game.MaxUnits))
	}

	if inWall(terrain, g.centre) {
		t.Fail("at", "is inside a wall")
	}
	if slices.ContainsFunc(g.places(), func(p game.Vec) bool { return !terrain.Contains(p) }) {
		columns, rows := g.shape()
		width, height := terrain.Size()
		t.Fail("at", fmt.Sprintf("a block of %d x %d units centred here runs off the %d x %d map", columns, rows, width, height))
	}
	return g
}

// readPlace reads a point on the map. It is judged in tiles, before it can overflow a [game.Vec].
func readPlace(t *datafile.Table, key string, terrain *game.Terrain) game.Vec {
	width, height := terrain.Size()
	x, y, ok := t.Pair(key, width, height)
	if !ok {
		t.Refuse(key, fmt.Sprintf("[x, y] on the map, from [0, 0] to [%d, %d]", width, height))
		return game.Vec{}
	}
	return game.At(x, y)
}

// inWall counts the far edges of the map as part of the tiles beside them.
func inWall(terrain *game.Terrain, p game.Vec) bool {
	width, height := terrain.Size()
	return terrain.Wall(min(int(p.X/game.Tile), width-1), min(int(p.Y/game.Tile), height-1))
}

// readKind reads the name of one of some kinds.
func readKind(t *datafile.Table, kinds *game.Kinds, among []game.Kind) game.Kind {
	names := make([]string, len(among))
	for i, kind := range among {
		names[i] = datafile.Fold(kinds.Stats(kind).Name)
	}
	return among[t.Choice("kind", names)]
}

// shape returns the smallest square that holds the group, less any empty row.
func (g *group) shape() (columns, rows int) {
	for columns*columns < len(g.units) {
		columns++
	}
	return columns, (len(g.units) + columns - 1) / columns
}

// places returns where each unit starts: one tile apart, row by row.
func (g *group) places() (places []game.Vec) {
	columns, rows := g.shape()
	corner := g.centre.Sub(tiles(columns-1, rows-1).Scale(1, 2))
	for i := range g.units {
		places = append(places, corner.Add(tiles(i%columns, i/columns)))
	}
	return places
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
