package route

import "maps"

const (
	// cacheBytes is the memory that a planner may fill with whole fields. On the
	// largest map that is over a thousand: one for each unit of four full armies.
	cacheBytes = 64 << 20
	// Past spareBytes, a field or a part of one goes once nobody has walked by it
	// for idleSteps, or for busySteps if the cache is full.
	spareBytes      = 192 << 10
	idleSteps  Step = 128
	busySteps  Step = 16
)

// Step numbers the steps of a game, in each of which every walker asks the way again.
type Step int64

// Planner tells walkers which way to go. It caches what it works out for each
// goal, which changes how soon it answers and never what. It is not safe for
// concurrent use.
type Planner struct {
	m          *Map
	scratch    *scratch // nil until the first search
	bypass     *bypassSearch
	fields     map[tile]*field // by goal
	now, swept Step
	bytes      int
	budget     int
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
	f := p.take(goal.tile())
	defer p.keep(f)
	return f.next(from)
}

// Distance is the length of a route, in a unit that serves only to compare two.
type Distance cost

// Distance returns how far it is to walk from the tile of one point to that of
// another. The two must be joined.
func (p *Planner) Distance(from, goal Point) Distance {
	f := p.take(goal.tile())
	defer p.keep(f)
	return f.distance(from.tile())
}

func (f *field) distance(t tile) Distance {
	if f.m.Gates() == 0 && f.m.open(f.m.bounds) {
		return Distance(octile(t, f.goal))
	}
	return Distance(f.reach(t))
}

// Begin says that a step begins. One that is replayed counts for nothing.
func (p *Planner) Begin(step Step) {
	if p.now = max(p.now, step); p.now >= p.swept+idleSteps && p.bytes > spareBytes {
		p.sweep(idleSteps)
	}
}

// take returns the field for a goal, and takes it off the planner's count until it is kept.
func (p *Planner) take(goal tile) *field {
	f := p.fields[goal]
	if f != nil {
		p.bytes -= f.bytes()
	} else {
		if p.scratch == nil {
			p.scratch, p.fields = new(scratch), map[tile]*field{}
		}
		f = newField(p.m, goal, p.scratch)
		p.fields[goal] = f
	}
	f.used = p.now
	return f
}

// keep counts a field that has been read, or as much of it as there is room for.
//
// Walkers ask in the same order in every step, so the field that was used longest
// ago is the very one that is needed next. What gives way is therefore the field in
// hand: first its gates, which it needs only on entering a sector, and then all of it.
func (p *Planner) keep(f *field) {
	if p.bytes += f.bytes(); p.bytes > p.budget && p.swept < p.now {
		p.sweep(busySteps)
	}
	if p.bytes > p.budget {
		p.bytes -= len(f.gates) * costBytes
		f.gates = nil
	}
	if p.bytes > p.budget+p.budget/2 {
		p.bytes -= f.bytes()
		delete(p.fields, f.goal)
	}
}

// sweep drops what has not been read for so many steps.
func (p *Planner) sweep(idle Step) {
	p.swept, p.bytes = p.now, 0
	for goal, f := range p.fields {
		if f.used+idle < p.now {
			delete(p.fields, goal)
			continue
		}
		maps.DeleteFunc(f.sheets, func(_ tile, s *sheet) bool { return s.used+idle < p.now })
		f.last = nil
		p.bytes += f.bytes()
	}
}
