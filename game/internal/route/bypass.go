package route

import "slices"

const (
	// A bypass is sought on a lattice of points half a tile apart, which finds a gap
	// between two round things where whole tiles would not.
	latticeShift = tileShift - 1
	// bypassReach is how far it may lead from the walker, in points each way.
	bypassReach = 96
	bypassSide  = 2*bypassReach + 1
	// bypassLookahead is how many points ahead its next corner may be.
	bypassLookahead = 32
)

// Obstacles are things other than walls that stand in a walker's way.
type Obstacles interface {
	// Bar reports whether a walker would run into one on its way straight from a to b.
	Bar(a, b Point) bool
}

// Bypass is a way round obstacles. It leads to any place that is within Until of
// Goal, from where the route by the walls alone serves again. Since each bypass
// ends nearer to the goal than it began, a walker cannot go round in circles.
type Bypass struct {
	Goal  Point
	Until Distance
}

// NewBypass returns the bypass for a walker that has met an obstacle on its way
// to a goal, which the walls let it reach. It leaves the walker nearer by so many tiles.
func (p *Planner) NewBypass(from, goal Point, tiles int) Bypass {
	return Bypass{goal, p.Distance(from, goal) - Distance(tiles)*Distance(straight)}
}

// Bypass returns the point that a walker at from should head straight for, which is
// from itself if the bypass is behind it. It gives up after trying so many points, and says
// how many it tried. The walker should ask again when it is there, or has been pushed off the line.
func (p *Planner) Bypass(b Bypass, from Point, obstacles Obstacles, most int) (corner Point, tried int, found bool) {
	if p.bypass == nil {
		p.bypass = new(bypassSearch)
	}
	s := p.bypass
	s.Bypass, s.from, s.obstacles, s.field = b, from, obstacles, p.take(b.Goal.tile())
	defer p.keep(s.field)
	if s.ends(from) {
		return from, 0, true
	}
	end, tried, found := s.run(most)
	if found {
		corner = s.firstCorner(end)
	}
	for _, n := range s.touched {
		s.visits[n] = visit{}
	}
	s.touched, s.queue, s.field = s.touched[:0], s.queue[:0], nil
	return corner, tried, found
}

// bypassSearch is A* over the lattice, guided by the route that the walls alone would allow.
type bypassSearch struct {
	Bypass
	from      Point
	obstacles Obstacles
	field     *field

	visits  [bypassSide * bypassSide]visit
	touched []node
	queue   []candidate // a binary heap
	path    []Point
}

// node numbers the lattice points round the walker, row by row. Zero is never visited.
type node uint16

type visit struct {
	walked uint16 // from the walker, in half the unit of a cost; zero if it has not been reached
	parent node   // zero if the walker goes straight here
}

// candidate orders nodes by the length of the whole way through them, then by what is left of it.
type candidate struct {
	whole, left Distance
	node        node
	walked      uint16
}

func (c candidate) before(d candidate) bool {
	return c.whole < d.whole || c.whole == d.whole && c.left < d.left
}

func (s *bypassSearch) point(n node) Point {
	x, y := int32(n%bypassSide)-bypassReach, int32(n/bypassSide)-bypassReach
	return Point{(s.from.X>>latticeShift + x) << latticeShift, (s.from.Y>>latticeShift + y) << latticeShift}
}

func (s *bypassSearch) free(a, b Point) bool { return s.field.m.Clear(a, b) && !s.obstacles.Bar(a, b) }

// ends reports whether the bypass is over at p. A tile from the goal will do, since
// the goal itself may be under an obstacle.
func (s *bypassSearch) ends(p Point) bool {
	return s.field.distance(p.tile()) <= s.Until || p.gap(s.Goal) <= Tile*Tile && s.field.m.Clear(p, s.Goal)
}

func (s *bypassSearch) run(most int) (end node, tried int, found bool) {
	for t := range (box{tile{-1, -1}, tile{2, 2}}).tiles() {
		n := node((bypassReach+t.y)*bypassSide + bypassReach + t.x)
		way := s.point(n).sub(s.from)
		s.offer(0, s.from, n, 1+octile(tile{}, tile{way.X, way.Y})>>latticeShift)
	}
	for len(s.queue) > 0 && tried < most {
		c := s.pop()
		if c.walked > s.visits[c.node].walked {
			continue // a shorter way there has been found since
		}
		at := s.point(c.node)
		if tried++; s.ends(at) {
			return c.node, tried, true
		}
		if x, y := c.node%bypassSide, c.node/bypassSide; min(x, y) <= 1 || max(x, y) == bypassSide-1 {
			continue
		}
		for mv, offset := range offsets {
			s.offer(c.node, at, node(int32(c.node)+offset.y*bypassSide+offset.x), cost(c.walked)+move(mv).cost())
		}
	}
	return 0, tried, false
}

// offer reaches n from its parent, which is at from, if that is possible and the best way yet.
func (s *bypassSearch) offer(parent node, from Point, n node, walked cost) {
	const longest = 1<<16 - 1
	v, to := &s.visits[n], s.point(n)
	if walked > longest || v.walked != 0 && walked >= cost(v.walked) || !s.free(from, to) {
		return
	}
	if v.walked == 0 {
		s.touched = append(s.touched, n)
	}
	*v = visit{uint16(walked), parent}
	left := 2 * s.field.distance(to.tile())
	s.push(candidate{Distance(walked) + left, left, n, v.walked})
}

// firstCorner returns the farthest point on the way to end that the walker can go straight to.
func (s *bypassSearch) firstCorner(end node) (corner Point) {
	s.path = s.path[:0]
	for n := end; n != 0; n = s.visits[n].parent {
		s.path = append(s.path, s.point(n))
	}
	for _, p := range slices.Backward(s.path[max(len(s.path)-bypassLookahead, 0):]) {
		if !s.free(s.from, p) {
			break
		}
		corner = p
	}
	return corner
}

// push and pop are written out because package heap would allocate for every candidate.
func (s *bypassSearch) push(c candidate) {
	s.queue = append(s.queue, c)
	for q, i := s.queue, len(s.queue)-1; i > 0 && q[i].before(q[(i-1)/2]); i = (i - 1) / 2 {
		q[i], q[(i-1)/2] = q[(i-1)/2], q[i]
	}
}

func (s *bypassSearch) pop() candidate {
	first, q := s.queue[0], s.queue[:len(s.queue)-1]
	s.queue[0], s.queue = s.queue[len(q)], q
	for i, child := 0, 1; child < len(q); i, child = child, 2*child+1 {
		if child+1 < len(q) && q[child+1].before(q[child]) {
			child++
		}
		if !q[child].before(q[i]) {
			break
		}
		q[i], q[child] = q[child], q[i]
	}
	return first
}
