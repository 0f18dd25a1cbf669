package route

const (
	// cacheBytes is roughly the most memory that a planner keeps in fields.
	cacheBytes = 16 << 20
	// A host has three or more planners for each match, so past spareBytes a field
	// goes as soon as nobody has walked by it for idleSteps.
	spareBytes = 192 << 10
	idleSteps  = 128
)

// Planner tells walkers which way to go. It caches what it works out for each
// goal, which changes how soon it answers and never what. It is not safe for
// concurrent use.
type Planner struct {
	m       *Map
	scratch *scratch     // nil until the first search
	slots   map[tile]int // by goal: its index in cache
	cache   []cached
	clock   uint64 // counts the uses of the cache
	step    uint64
	bytes   int
	budget  int
}

type cached struct {
	field *field
	used  uint64 // by the planner's clock
	step  uint64 // in which it was
}

// NewPlanner returns a planner for walkers on m.
func NewPlanner(m *Map) *Planner { return &Planner{m: m, budget: cacheBytes} }

// Next returns the point that a walker at from should head straight for, to get
// to goal. That is goal itself if the line to it is clear, and also if either
// does not fit or there is no way between them.
//
// The walker should ask again after each stride, which is at most 3/8 of a tile
// and stops at the point returned. Unless that is goal, it is over a quarter of
// a tile away, and over half a tile except hard by a corner.
func (p *Planner) Next(from, goal Point) Point {
	m := p.m
	if m.Clear(from, goal) || !m.Joins(from, goal) {
		return goal
	}
	if from.tile() == goal.tile() {
		return throughCentre(from) // all of a tile is in sight from its core
	}
	f := p.field(goal.tile())
	before := f.bytes
	next := f.next(from)
	p.bytes += f.bytes - before
	for p.bytes > p.budget {
		p.evict()
	}
	return next
}

// Step says that a step of the game begins, in which every walker will ask again.
func (p *Planner) Step() {
	if p.step++; p.step%idleSteps == 0 {
		for p.bytes > spareBytes && p.cache[p.oldest()].step+idleSteps < p.step {
			p.evict()
		}
	}
}

func (p *Planner) field(goal tile) *field {
	slot, ok := p.slots[goal]
	if !ok {
		if p.scratch == nil {
			p.scratch, p.slots = new(scratch), make(map[tile]int)
		}
		f := newField(p.m, goal, p.scratch)
		slot = len(p.cache)
		p.slots[goal], p.cache = slot, append(p.cache, cached{field: f})
		p.bytes += f.bytes
	}
	p.clock++
	p.cache[slot].used, p.cache[slot].step = p.clock, p.step
	return p.cache[slot].field
}

// oldest returns the slot of the field that has gone unused the longest.
func (p *Planner) oldest() (oldest int) {
	for slot, c := range p.cache {
		if c.used < p.cache[oldest].used {
			oldest = slot
		}
	}
	return oldest
}

func (p *Planner) evict() {
	oldest, last := p.oldest(), len(p.cache)-1
	dropped := p.cache[oldest].field
	p.slots[p.cache[last].field.goal] = oldest
	p.cache[oldest], p.cache[last] = p.cache[last], cached{}
	p.cache = p.cache[:last]
	delete(p.slots, dropped.goal)
	p.bytes -= dropped.bytes
}
