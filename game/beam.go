package game

// Beam is the line of a Rail, as far as its range or the first wall.
type Beam struct {
	rail   *Ability
	from   Vec
	way    Vec // at the Rail's full range
	length Fixed
}

// Beam returns the line of a Rail from one place toward another.
func (t *Terrain) Beam(rail *Ability, from, toward Vec) Beam {
	full := rail.Range
	b := Beam{rail: rail, from: from, way: toward.Sub(from).withLen(full)}
	// What can be seen along a line is all of it up to some point, so halving finds that.
	for step := 16 * Tile; step >= Tile/32 && b.way != (Vec{}); step /= 2 {
		if next := min(b.length+step, full); t.Contains(b.at(next)) && t.Sees(from, b.at(next)) {
			b.length = next
		}
	}
	return b
}

// End returns where the beam stops if it hits nobody.
func (b Beam) End() Vec { return b.at(b.length) }

func (b Beam) at(along Fixed) Vec {
	return b.from.Add(b.way.Scale(int64(along), int64(b.rail.Range)))
}

// Strikes reports whether the beam touches a body of some radius, and how far along.
func (b Beam) Strikes(centre Vec, radius Fixed) (along Fixed, hit bool) {
	ahead := Fixed(centre.Sub(b.from).Dot(b.way) / int64(b.rail.Range))
	along = min(ahead, b.length)
	return along, ahead > 0 && b.at(along).Within(radius+b.rail.Radius, centre)
}
