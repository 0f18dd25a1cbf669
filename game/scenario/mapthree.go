package scenario

import (
	"slices"

	"example.com/headstart/game"
)

const (
	// A start is moved in steps of 1/slideSteps of the way to the empty one, and at most half of the way.
	slideSteps = 24
	// slideRoom is how many tiles to each side of that way it may end up, to be clear of walls.
	slideRoom = 6
	// wellGap keeps a moved start's Core from guarding a well.
	wellGap = 8 * game.Tile
)

// forThree returns a layout for three that is made from one for four, or nil if it can do no better than starts 1 to 3.
//
// On those, one player usually has an enemy close on each side, while the other two each have an empty
// start beside them. So those two move toward the empty start, until all are as near to equally far apart as they can be.
func forThree(four *game.Map) *game.Map {
	best, empty := four.Starts[:3], four.Starts[3]
	middle := slices.Index(sides(best), slices.Max(sides(best)))
	for step := 1; step <= slideSteps/2; step++ {
		starts, fits := slices.Clone(four.Starts[:3]), true
		for i := range starts {
			if i != middle && fits {
				starts[i], fits = siteNear(four, starts[i].Add(empty.Sub(starts[i]).Scale(int64(step), slideSteps)))
			}
		}
		if fits && slices.Min(sides(starts)) > game.SightRange && unevenness(starts) < unevenness(best)-game.Tile {
			best = starts
		}
	}
	if slices.Equal(best, four.Starts[:3]) {
		return nil
	}
	return &game.Map{Name: four.Name, Terrain: four.Terrain, Starts: best, Wells: four.Wells}
}

// sides returns the length of the side that is opposite each corner of a triangle.
func sides(corners []game.Vec) []game.Fixed {
	return []game.Fixed{corners[1].Sub(corners[2]).Len(), corners[2].Sub(corners[0]).Len(), corners[0].Sub(corners[1]).Len()}
}

func unevenness(corners []game.Vec) game.Fixed {
	return slices.Max(sides(corners)) - slices.Min(sides(corners))
}

// siteNear returns the place nearest to p that will do for a start, if one is near enough.
func siteNear(m *game.Map, p game.Vec) (site game.Vec, found bool) {
	const side = 2*slideRoom + 1
	for i := range side * side {
		t := tile{int(p.X/game.Tile) - slideRoom + i%side, int(p.Y/game.Tile) - slideRoom + i/side}
		at := t.centre()
		if found && at.Sub(p).Len() >= site.Sub(p).Len() {
			continue
		}
		byWell := slices.ContainsFunc(m.Wells, func(well game.Vec) bool { return well.Within(wellGap, at) })
		if !byWell && t.roomy(m.Terrain.Wall) && m.Terrain.Joins(m.Starts[0], at) {
			site, found = at, true
		}
	}
	return site, found
}
