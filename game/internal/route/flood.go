package route

// patch holds a cost for each tile of a small area.
type patch struct {
	area  box
	costs []cost
}

func newPatch(area box) patch {
	p := patch{area, make([]cost, area.size())}
	p.reset()
	return p
}

func (p *patch) reset() {
	for i := range p.costs {
		p.costs[i] = unreached
	}
}

func (p *patch) at(t tile) cost { return p.costs[p.area.index(t)] }

func (p *patch) lower(t tile, c cost) {
	i := p.area.index(t)
	p.costs[i] = min(p.costs[i], c)
}

// flood spreads costs over patches. It holds only scratch space.
type flood struct {
	exits  []moves // those of the map, less any that leave the area
	queue  []int32
	queued []bool
}

// confine prepares f for patches of the given area.
func (f *flood) confine(m *Map, area box) {
	f.exits, f.queued = f.exits[:0], f.queued[:0]
	for t := range area.tiles() {
		exits := m.exitsOf(t)
		if t.x == area.lo.x {
			exits &^= leftMoves
		}
		if t.x == area.hi.x {
			exits &^= rightMoves
		}
		if t.y == area.lo.y {
			exits &^= upMoves
		}
		if t.y == area.hi.y {
			exits &^= downMoves
		}
		f.exits, f.queued = append(f.exits, exits), append(f.queued, false)
	}
}

// spread lowers each cost in p to that of the cheapest way to a tile that has
// one already. A plain queue visits some tiles twice, but on so small an area
// that is cheaper than keeping them in order.
func (f *flood) spread(p *patch) {
	var shifts [len(offsets)]int32
	var prices [len(offsets)]cost
	for mv, offset := range offsets {
		shifts[mv], prices[mv] = offset.y*p.area.width()+offset.x, move(mv).cost()
	}
	costs, queue, queued := p.costs, f.queue[:0], f.queued
	for i, c := range costs {
		if c != unreached {
			queue, queued[i] = append(queue, int32(i)), true
		}
	}
	for head := 0; head < len(queue); head++ {
		i := queue[head]
		queued[i] = false
		here := costs[i]
		for mv := range f.exits[i].all() {
			j, c := i+shifts[mv], here+prices[mv]
			if c >= costs[j] {
				continue
			}
			costs[j] = c
			if !queued[j] {
				queue, queued[j] = append(queue, j), true
			}
		}
	}
	f.queue = queue
}
