package route

// ringSize, in buckets, exceeds the longest way through a sector or through the
// surroundings of a goal, so the ring never laps itself.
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

// spread lowers each of costs to that of the cheapest way to a gate that has one already.
func (s *gateSearch) spread(g *gates, costs []cost) {
	s.entries = s.entries[:0]
	for id, c := range costs {
		if c != unreached {
			s.push(gate(id), c)
		}
	}
	for bucket, done := 0, 0; done < len(s.entries); bucket = (bucket + 1) % ringSize {
		for ; s.ring[bucket] != 0; done++ {
			e := s.entries[s.ring[bucket]-1]
			s.ring[bucket] = e.next
			if e.cost > costs[e.gate] {
				continue // a cheaper way has been found since
			}
			for _, l := range g.linksOf(e.gate) {
				if c := e.cost + l.cost; c < costs[l.to] {
					costs[l.to] = c
					s.push(l.to, c)
				}
			}
		}
	}
}

func (s *gateSearch) push(id gate, c cost) {
	newest := &s.ring[uint32(c)/uint32(straight)%ringSize]
	s.entries = append(s.entries, entry{id, c, *newest})
	*newest = int32(len(s.entries))
}
