package route

// field gives each tile the cost of its way to one goal tile. Costs are exact
// near the goal and close elsewhere. What matters is that the field has no pits:
// every tile that can reach the goal has a cheaper one straight beside it.
//
// A field fills in as it is read, but each value depends only on map and goal.
type field struct {
	m       *Map
	scratch *scratch
	goal    tile
	near    patch    // the goal's surroundings, where a detour by a gate would show
	gates   []cost   // by gate
	sectors []*sheet // nil until read
	bytes   int      // roughly what all that takes
}

// sheet is the part of a field that covers one sector.
type sheet struct {
	patch
	notes [sectorSide][sectorSide]note
}

// scratch is the working space that the fields of a planner share.
type scratch struct {
	flood  flood
	search gateSearch
}

// Sizes in bytes, for the planner's budget.
const (
	costBytes    = 4
	pointerBytes = 8
	sheetBytes   = 2200
)

func newField(m *Map, goal tile, s *scratch) *field {
	f := &field{
		m: m, scratch: s, goal: goal,
		near:    newPatch(around(goal, sectorSide).intersect(m.bounds)),
		gates:   make([]cost, len(m.gates.tiles)),
		sectors: make([]*sheet, m.gates.sectors.size()),
	}
	f.bytes = (len(f.near.costs)+len(f.gates))*costBytes + len(f.sectors)*pointerBytes

	f.near.lower(goal, 0)
	s.flood.confine(m, f.near.area)
	s.flood.spread(&f.near)
	for id, t := range m.gates.tiles {
		f.gates[id] = unreached
		if f.near.area.contains(t) {
			f.gates[id] = f.near.at(t)
		}
	}
	s.search.spread(&m.gates, f.gates)
	return f
}

// cost returns the cost of t, which is on the map.
func (f *field) cost(t tile) cost {
	if t.x%sectorSide != 0 && t.y%sectorSide != 0 {
		return f.sheet(sectorOf(t)).at(t)
	}
	least := unreached
	for sector := range sectorsOf(t).tiles() {
		least = min(least, f.sheet(sector).at(t))
	}
	return least
}

func (f *field) sheet(sector tile) *sheet {
	slot := &f.sectors[f.m.gates.sectors.index(sector)]
	if *slot == nil {
		*slot = &sheet{patch: f.price(sector)}
		f.bytes += sheetBytes
	}
	return *slot
}

// price works out the costs in a sector from those of its gates.
func (f *field) price(sector tile) patch {
	p := newPatch(f.m.sectorArea(sector))
	for _, id := range f.m.gates.of(sector) {
		p.lower(f.m.gates.tiles[id], f.gates[id])
	}
	for _, offset := range [...]int32{0, sectorSide} {
		f.interpolate(&p, p.area.lo.add(tile{0, offset}), tile{1, 0})
		f.interpolate(&p, p.area.lo.add(tile{offset, 0}), tile{0, 1})
	}
	for t := range p.area.intersect(f.near.area).tiles() {
		p.lower(t, f.near.at(t))
	}
	f.scratch.flood.confine(f.m, p.area)
	f.scratch.flood.spread(&p)
	return p
}

// interpolate prices the tiles between neighbouring gates on the line that runs
// from start in the given direction. Otherwise each gate would be a dip that
// drew walkers off their course.
func (f *field) interpolate(p *patch, start, direction tile) {
	var behind cost // at the last gate
	var span cost   // tiles since then
	for t := start; p.area.contains(t); t, span = t.add(direction), span+1 {
		here := p.at(t)
		if here == unreached {
			continue
		}
		back := tile{-direction.x, -direction.y}
		for i, u := cost(1), t.add(back); i < span && !f.m.wall(u); i, u = i+1, u.add(back) {
			// A slight arch keeps the stretch between two equal gates from being level.
			arch := 2 * i * (span - i)
			p.lower(u, here+(behind-here)*i/span+arch)
		}
		behind, span = here, 0
	}
}
