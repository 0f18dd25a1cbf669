package route

// ringSize, in buckets, exceeds the longest way through a sector or through the
// surroundings of a goal. The gates round a district can be farther apart than
// that: some are then visited twice, with the same result.
const ringSize = 2048

// gateSearch is Dijkstra's search over gates, with Dial's buckets for a queue.
// A bucket is as wide as the shortest link, so the gates in it cannot improve
// each other and need no order. It holds only scratch space.
type gateSearch struct {
	ring    [ringSize]int32 // the newest entry of each bucket, counting from 1
	entries []entry
}

type entry struct {
	gate gate
	cost cost
	next int32 // the entry before it in its bucket, counting from 1
}

// gateCosts returns costs by gate, of which at least those round a sector are right.
// They are valid until the next search.
func (f *field) gateCosts(sector tile) []cost {
	g, s := &f.m.gates, f.scratch
	if s.costs == nil {
		s.costs = make([]cost, len(g.tiles))
	}
	switch {
	case f.gates == nil:
		for id := range s.costs {
			s.costs[id] = f.horizon
		}
		f.searchFromGoal(g.sectors)
		f.gates = append([]cost{}, s.costs[:g.main]...)
	case g.districtSide == 1:
		return f.gates
	default:
		district := g.districtOf(sector)
		for sector := range district.tiles() {
			for _, id := range g.of(sector) {
				if s.costs[id] = f.horizon; id < g.main && f.gates[id] < f.horizon {
					s.costs[id] = f.gates[id]
					s.search.push(id, f.gates[id])
				}
			}
		}
		f.searchFromGoal(district)
	}
	return s.costs
}

// searchFromGoal prices the gates of some sectors, from the goal and from any
// gates that are waiting in the search already.
func (f *field) searchFromGoal(sectors box) {
	g, s := &f.m.gates, f.scratch
	for sector := range sectors.intersect(box{sectorsOf(f.near.area.lo).lo, sectorOf(f.near.area.hi)}).tiles() {
		for _, id := range g.of(sector) {
			if t := g.tiles[id]; f.near.area.contains(t) && f.near.at(t) < s.costs[id] {
				s.costs[id] = f.near.at(t)
				s.search.push(id, s.costs[id])
			}
		}
	}
	s.search.spread(g, s.costs, box{f.m.sectorArea(sectors.lo).lo, f.m.sectorArea(sectors.hi).hi})
}

// spread lowers the cost of each gate in an area to that of the cheapest way to
// one that has been pushed.
func (s *gateSearch) spread(g *gates, costs []cost, area box) {
	for bucket, done := 0, 0; done < len(s.entries); bucket = (bucket + 1) % ringSize {
		for ; s.ring[bucket] != 0; done++ {
			e := s.entries[s.ring[bucket]-1]
			s.ring[bucket] = e.next
			if e.cost > costs[e.gate] {
				continue // a cheaper way has been found since
			}
			for _, l := range g.linksOf(e.gate) {
				if c := e.cost + l.cost; c < costs[l.to] && area.contains(g.tiles[l.to]) {
					costs[l.to] = c
					s.push(l.to, c)
				}
			}
		}
	}
	s.entries = s.entries[:0]
}

func (s *gateSearch) push(id gate, c cost) {
	newest := &s.ring[uint32(c)/uint32(straight)%ringSize]
	s.entries = append(s.entries, entry{id, c, *newest})
	*newest = int32(len(s.entries))
}
