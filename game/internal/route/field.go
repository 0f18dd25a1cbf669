package route

const (
	// horizonMargin is how far short of its horizon a field's costs are sure: more
	// than the span between two gates and a move.
	horizonMargin = 2 * gateSpacing * straight
	// The first horizon allows for twice the straight line and this much more. Each
	// later one is horizonGrowth times as far.
	firstHorizon  = 3 * sectorSide * straight
	horizonGrowth = 4
)

// field gives each tile the cost of its way to one goal tile. Costs are exact
// near the goal and close elsewhere. What matters is that the field has no pits:
// every tile that can reach the goal has a cheaper one straight beside it.
//
// A field fills in as it is read, and looks no farther than its walkers are, so a
// short walk is cheap on any map. Each sure value depends only on map and goal.
type field struct {
	m       *Map
	scratch *scratch
	goal    tile
	near    patch  // the goal's surroundings, where a detour by a gate would show
	horizon cost   // every gate that costs more is taken to cost this
	gates   []cost // by main gate; nil until they are needed
	sheets  map[tile]*sheet
	last    *sheet // the one read last, which is most often the next too
	used    Step
}

// sheet is the part of a field that covers one sector.
type sheet struct {
	patch
	sector tile
	notes  [sectorSide][sectorSide]note
	used   Step
}

// scratch is the working space that the fields of a planner share.
type scratch struct {
	flood  flood
	search gateSearch
	costs  []cost // by gate
}

// Sizes in bytes, for the planner's budget.
const (
	costBytes  = 4
	sheetBytes = 2300
)

func newField(m *Map, goal tile, s *scratch) *field {
	f := &field{
		m: m, scratch: s, goal: goal, sheets: map[tile]*sheet{},
		near: newPatch(around(goal, sectorSide).intersect(m.bounds)),
	}
	f.near.lower(goal, 0)
	s.flood.confine(m, f.near.area)
	s.flood.spread(&f.near)
	return f
}

// bytes returns roughly what f takes.
func (f *field) bytes() int {
	return (len(f.near.costs)+len(f.gates))*costBytes + len(f.sheets)*sheetBytes
}

// reach makes sure of the cost of t, which can reach the goal, and returns it.
// The costs on the way down from t are then sure too.
func (f *field) reach(t tile) cost {
	if f.horizon == 0 {
		f.horizon = firstHorizon + 2*octile(t, f.goal)
	}
	for {
		if c := f.cost(t); c < f.horizon-horizonMargin {
			return c
		}
		f.horizon, f.gates, f.last = f.horizon*horizonGrowth, nil, nil
		clear(f.sheets)
	}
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
	if f.last == nil || f.last.sector != sector {
		if f.last = f.sheets[sector]; f.last == nil {
			f.last = &sheet{patch: f.price(sector), sector: sector}
			f.sheets[sector] = f.last
		}
	}
	f.last.used = f.used
	return f.last
}

// price works out the costs in a sector from those of its gates.
func (f *field) price(sector tile) patch {
	p, costs := newPatch(f.m.sectorArea(sector)), f.gateCosts(sector)
	for _, id := range f.m.gates.of(sector) {
		p.lower(f.m.gates.tiles[id], costs[id])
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
