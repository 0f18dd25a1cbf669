package route

const (
	// sectorSide is the distance in tiles between the rows, and between the
	// columns, that are lines. A sector includes the four lines round it, so
	// neighbouring sectors share one.
	sectorSide  = 1 << sectorShift
	sectorShift = 4
	// gateSpacing is the greatest distance in tiles between gates on an open line.
	gateSpacing = 4
	// maxMainGates bounds the gates whose costs a field keeps, and so its size.
	maxMainGates = 10_000
)

// gate numbers a tile at which the coarse search may cross a line.
type gate int32

// link is the shortest way from one gate to another inside a sector.
type link struct {
	to   gate
	cost cost
}

// gates is the coarse graph of a map.
//
// Main lines cut the map into districts: on a small map every line, and on a
// larger one every second, fourth and so on. The costs of the gates inside a
// district follow from those of the main gates round it.
type gates struct {
	districtSide int32 // in sectors
	main         gate  // the gates below this number are those on main lines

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

// newGates lays out the graph, with at most so many main gates.
func newGates(m *Map, mostMain int) gates {
	g := gates{districtSide: 1, sectors: box{hi: sectorOf(m.bounds.hi)}}
	var all, minor []tile
	for t := range m.bounds.tiles() {
		if m.isGate(t) {
			all = append(all, t)
		}
	}
	for ; ; g.districtSide *= 2 {
		g.tiles, minor = g.tiles[:0], minor[:0]
		for _, t := range all {
			if side := g.districtSide * sectorSide; t.x%side == 0 && t.x > 0 || t.y%side == 0 && t.y > 0 || g.districtSide == 1 {
				g.tiles = append(g.tiles, t)
			} else {
				minor = append(minor, t)
			}
		}
		if len(g.tiles) <= mostMain {
			break
		}
	}
	g.main, g.tiles = gate(len(g.tiles)), append(g.tiles, minor...)

	g.bySector = make([][]gate, g.sectors.size())
	for id, t := range g.tiles {
		for sector := range sectorsOf(t).tiles() {
			g.bySector[g.sectors.index(sector)] = append(g.of(sector), gate(id))
		}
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

// districtOf returns the sectors of the district that a sector is in.
func (g *gates) districtOf(sector tile) box {
	lo := tile{sector.x &^ (g.districtSide - 1), sector.y &^ (g.districtSide - 1)}
	return box{lo, lo.add(tile{g.districtSide - 1, g.districtSide - 1})}.intersect(g.sectors)
}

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
