package route

const (
	// sectorSide is the distance in tiles between the rows, and between the
	// columns, that are lines. A sector includes the four lines round it, so
	// neighbouring sectors share one.
	sectorSide  = 1 << sectorShift
	sectorShift = 4
	// gateSpacing is the greatest distance in tiles between gates on an open line.
	gateSpacing = 4
)

// gate numbers a tile at which the coarse search may cross a line.
type gate int32

// link is the shortest way from one gate to another inside a sector.
type link struct {
	to   gate
	cost cost
}

// gates is the coarse graph of a map.
type gates struct {
	sectors  box      // a tile of this box stands for a sector
	bySector [][]gate // the gates round each
	tiles    []tile   // by gate
	links    []link   // those of gate g are links[first[g]:first[g+1]]
	first    []int32
}

// sectorOf returns the sector that t is in. For a tile on a line, that is the
// one to the right or below.
func sectorOf(t tile) tile { return tile{t.x >> sectorShift, t.y >> sectorShift} }

// sectorsOf returns every sector that includes t.
func sectorsOf(t tile) box {
	return box{sectorOf(tile{max(t.x-1, 0), max(t.y-1, 0)}), sectorOf(t)}
}

func (m *Map) sectorArea(sector tile) box {
	lo := tile{sector.x * sectorSide, sector.y * sectorSide}
	return box{lo, lo.add(tile{sectorSide, sectorSide})}.intersect(m.bounds)
}

// isGate holds at intervals along a line, and at both ends of each open stretch of it.
func (m *Map) isGate(t tile) bool {
	onColumn := t.x%sectorSide == 0 && (t.y%gateSpacing == 0 || m.wall(tile{t.x, t.y - 1}) || m.wall(tile{t.x, t.y + 1}))
	onRow := t.y%sectorSide == 0 && (t.x%gateSpacing == 0 || m.wall(tile{t.x - 1, t.y}) || m.wall(tile{t.x + 1, t.y}))
	return (onColumn || onRow) && !m.wall(t)
}

func newGates(m *Map) gates {
	g := gates{sectors: box{hi: sectorOf(m.bounds.hi)}}
	g.bySector = make([][]gate, g.sectors.size())
	for t := range m.bounds.tiles() {
		if !m.isGate(t) {
			continue
		}
		for sector := range sectorsOf(t).tiles() {
			g.bySector[g.sectors.index(sector)] = append(g.of(sector), gate(len(g.tiles)))
		}
		g.tiles = append(g.tiles, t)
	}

	byGate := make([][]link, len(g.tiles))
	var f flood
	for sector := range g.sectors.tiles() {
		members := g.of(sector)
		table := g.measure(m, sector, &f)
		for a, from := range members {
			for b, to := range members {
				if table.direct(a, b) {
					byGate[from] = append(byGate[from], link{to, table[a][b]})
				}
			}
		}
	}
	g.first = make([]int32, len(g.tiles)+1)
	for from, links := range byGate {
		g.links = append(g.links, links...)
		g.first[from+1] = int32(len(g.links))
	}
	return g
}

func (g *gates) of(sector tile) []gate { return g.bySector[g.sectors.index(sector)] }

func (g *gates) linksOf(from gate) []link { return g.links[g.first[from]:g.first[from+1]] }

// costTable holds the cost between each two gates of a sector.
type costTable [][]cost

func (g *gates) measure(m *Map, sector tile, f *flood) costTable {
	members, p := g.of(sector), newPatch(m.sectorArea(sector))
	f.confine(m, p.area)
	table := make(costTable, len(members))
	for a, from := range members {
		p.reset()
		p.lower(g.tiles[from], 0)
		f.spread(&p)
		table[a] = make([]cost, len(members))
		for b, to := range members {
			table[a][b] = p.at(g.tiles[to])
		}
	}
	return table
}

// direct reports whether a and b need a link: there is a way between them, and
// none as short passes a third gate.
func (t costTable) direct(a, b int) bool {
	fromA, fromB := t[a], t[b]
	if a == b || fromA[b] == unreached {
		return false
	}
	for via := range fromA {
		if fromA[via]+fromB[via] == fromA[b] && via != a && via != b {
			return false
		}
	}
	return true
}
