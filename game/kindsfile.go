package game

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/headstart/game/internal/datafile"
)

// This file reads the format that docs/units.md describes. Its limits are those within
// which the rules work and no sum overflows, so a client can trust any table that passes.

// MaxKindsFile is the most bytes in the file of a table.
const MaxKindsFile = 32 << 10

const (
	kindsVersion = 1

	maxName, maxRole = 16, 80 // characters: what fits a tooltip

	coreRadius = Tile * 12 / 10
	// usualShare is a kind's share of what bots spend, if its file gives none.
	usualShare = 20
)

var (
	kindsFile = datafile.Type{Noun: "table of units", Limit: MaxKindsFile}

	fighterKeys = []string{"name", "role", "hull", "shield", "armour", "weapon", "damage", "reload", "range", "min_range", "splash"}
	walkerKeys  = []string{"look", "radius", "speed"}
	soldierKeys = []string{"ability", "cost", "supply", "build_time", "start", "share", "beats", "crushes"}

	kindsFormat = datafile.Format{Keys: []string{"version"}, Sections: []datafile.Section{
		{Name: "unit", Keys: slices.Concat(fighterKeys, walkerKeys, soldierKeys), List: true},
		{Name: "ability", Keys: slices.Concat([]string{"name", "role", "effect", "cooldown"}, figureKeys), List: true},
		{Name: "warden", Keys: slices.Concat(fighterKeys, walkerKeys)},
		{Name: "core", Keys: slices.Concat(fighterKeys, []string{"ability"})},
	}}
)

// LoadKinds reads the table in a file. An error is one line for the file's author,
// in the form "file:line: key: cause".
func LoadKinds(path string) (*Kinds, error) {
	data, err := kindsFile.Read(path)
	if err != nil {
		return nil, err
	}
	return ParseKinds(path, data)
}

// ParseKinds is [LoadKinds] for a file's bytes. The path only names it.
func ParseKinds(path string, data []byte) (*Kinds, error) {
	if err := kindsFile.Check(path, data); err != nil {
		return nil, err
	}
	doc, err := kindsFormat.Parse(path, data)
	// The version is judged first, since a later one may have keys that this one lacks.
	top := &doc.Settings
	if top.Written("version") != strconv.Itoa(kindsVersion) && (err == nil || top.Has("version")) {
		top.Refuse("version", fmt.Sprintf("%d, the version of the format that this release reads", kindsVersion))
	}
	if err := cmp.Or(doc.Err(), err, checkSections(doc)); err != nil {
		return nil, err
	}
	abilities := readAbilities(doc)

	t := &Kinds{text: doc.Compact()}
	for k := Kind(0); len(t.army) < len(doc.List("unit")); k++ {
		if k != Warden && k != Core {
			t.army = append(t.army, k)
		}
	}
	t.all = slices.Concat(t.army, []Kind{Warden, Core})
	tables := slices.Concat(doc.List("unit"), doc.List("warden"), doc.List("core"))
	for i, kind := range t.all {
		row := readKind(tables[i], kind, abilities)
		if _, taken := t.Named(row.Name); taken {
			tables[i].Refuse("name", "a name that no other unit has, in any letter case")
		}
		t.rows[kind] = row
	}
	for i, kind := range t.army {
		t.readEdges(tables[i], "beats", kind, 1)
		t.readEdges(tables[i], "crushes", kind, 2)
	}
	if doc.Err() != nil {
		return nil, doc.Err()
	}
	return t, nil
}

// checkSections reports a sort of table of which a file has too few or too many.
func checkSections(doc *datafile.Document) error {
	for _, s := range kindsFormat.Sections {
		if len(doc.List(s.Name)) == 0 {
			return doc.Fault(0, s.Name, "is missing; the file needs "+s.Header())
		}
	}
	if units := doc.List("unit"); len(units) > MaxBuildable {
		units[MaxBuildable].Fail("unit", fmt.Sprintf("is one too many; the limit is %d", MaxBuildable))
	}
	return doc.Err()
}

func readKind(t *datafile.Table, kind Kind, abilities []Ability) Stats {
	const mostHealth = 100_000
	s := Stats{
		Name: t.Prose("name", maxName), Hull: Health(t.Whole("hull", 1, mostHealth)),
		Look: CoreLook, Radius: coreRadius,
	}
	s.Role = t.Optional().Prose("role", maxRole)
	s.Shield = Health(t.Optional().Whole("shield", 0, mostHealth))
	s.Armour = Health(t.Optional().Whole("armour", 0, mostDamage))
	s.readWeapon(t)
	if kind != Core {
		s.Look = Look(t.Choice("look", lookNames[:]))
		s.Radius, s.Speed = readTiles(t, "radius", Tile/4, widestWalker), readTiles(t, "speed", Tile/2, dashSpeed)
	}
	if kind != Core && kind != Warden {
		s.readProduction(t)
	}
	if kind == Core || t.Has("ability") {
		s.Ability = chooseAbility(t, kind, abilities)
	}
	return s
}

func (s *Stats) readWeapon(t *datafile.Table) {
	s.Weapon = Weapon(t.Choice("weapon", weaponNames[:]))
	s.Damage = Health(t.Whole("damage", 1, mostDamage))
	s.Reload = readTime(t, "reload", timeStep, 10*time.Second)
	s.Range = readTiles(t, "range", Tile, alertRange)
	if s.MinRange = readTiles(t.Optional(), "min_range", 0, alertRange); s.MinRange > s.Range-Tile {
		t.Refuse("min_range", "at least 1 less than range")
	}
	s.Splash = readTiles(t.Optional(), "splash", 0, 4*Tile)
}

func (s *Stats) readProduction(t *datafile.Table) {
	s.Cost, s.Supply = Energy(t.Whole("cost", 1, 5000)), Supply(t.Whole("supply", 1, 10))
	s.BuildTime = readTime(t, "build_time", time.Second/2, 2*time.Minute)
	s.Start = t.Optional().Whole("start", 0, 8)
	if s.Share = usualShare; t.Has("share") {
		s.Share = t.Whole("share", 0, 100)
	}
}

// readEdges gives a kind an edge over each that a key lists, and them the opposite.
func (t *Kinds) readEdges(table *datafile.Table, key string, kind Kind, edge Edge) {
	names, ok := table.Texts(key)
	if !ok {
		table.Optional().Refuse(key, "a list of units' names in quotes")
	}
	for _, name := range names {
		switch other, found := t.Named(name); {
		case !found || !t.Buildable(other) || other == kind:
			table.Fail(key, fmt.Sprintf("no other [[unit]] is called %q", datafile.Excerpt([]byte(name))))
		case t.rows[kind].Edges[other] != 0:
			table.Fail(key, fmt.Sprintf("the file already says which of %s and %s wins", t.rows[kind].Name, t.rows[other].Name))
		default:
			t.rows[kind].Edges[other], t.rows[other].Edges[kind] = edge, -edge
		}
	}
}

// readTiles reads a length, to a thousandth of a tile, and rounds it down to a [Fixed].
func readTiles(t *datafile.Table, key string, least, most Fixed) Fixed {
	return Fixed(t.Thousandths(key, int(least*1000/Tile), int(most*1000/Tile))) * Tile / 1000
}

// timeStep is a whole number of ticks at every tick rate.
const timeStep = 100 * time.Millisecond

func readTime(t *datafile.Table, key string, least, most time.Duration) time.Duration {
	d := t.Duration(key, least, most)
	if d%timeStep != 0 {
		t.Refuse(key, "a multiple of 0.1 seconds")
	}
	return d
}
