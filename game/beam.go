package game

// Beam is the line of a Rail, as far as its range or the first wall.
type Beam struct {
	from   Vec
	way    Vec // at the Rail's full range
	length Fixed
}

// Beam returns the line of a Rail from one place toward another.
func (t *Terrain) Beam(from, toward Vec) Beam {
	full := abilities[Lancer].Range
	b := Beam{from: from, way: toward.Sub(from).withLen(full)}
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

// Strikes reports whether the beam touches a unit of some kind at a place, and how far along.
func (b Beam) Strikes(kind Kind, at Vec) (along Fixed, hit bool) {
	return b.strikes(at, stats[kind].Radius)
}

func (b Beam) at(along Fixed) Vec {
	return b.from.Add(b.way.Scale(int64(along), int64(abilities[Lancer].Range)))
}

func (b Beam) strikes(centre Vec, radius Fixed) (along Fixed, hit bool) {
	ahead := Fixed(centre.Sub(b.from).dot(b.way) / int64(abilities[Lancer].Range))
	along = min(ahead, b.length)
	return along, ahead > 0 && b.at(along).Within(radius+abilities[Lancer].Radius, centre)
}
