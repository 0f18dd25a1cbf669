package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

// readGroups numbers the units of a file's groups, and lists the groups for its orders to name.
func (s *Scenario) readGroups(doc *datafile.Document) {
	next := game.UnitID(1)
	for t := range doc.Each("group") {
		g := readGroup(t, next, s.kinds, s.terrain)
		if name := datafile.Fold(g.name); s.byName[name] != nil {
			t.Refuse("name", "a name that no earlier group has, in any letter case")
		} else if name != "" {
			s.byName[name] = g
		}
		s.groups = append(s.groups, g)
		next += game.UnitID(len(g.units))
	}
}

// named returns the group that a key names, or records a fault in t.
func (s *Scenario) named(t *datafile.Table, key string) *group {
	g := s.byName[datafile.Fold(t.Word(key))]
	if g == nil {
		t.Refuse(key, "the name of a group ("+s.someNames()+")")
	}
	return g
}

// listed returns the groups that a key names, one or a list, in the order of the file; or records a fault in t.
func (s *Scenario) listed(t *datafile.Table, key string) (groups []*group) {
	if !t.HasList(key) {
		return []*group{s.named(t, key)}
	}
	names, _ := t.Texts(key)
	if len(names) == 0 {
		t.Refuse(key, "the name of a group, or a list of names in quotes")
	}
	for _, name := range names {
		g := s.byName[datafile.Fold(name)]
		if g == nil {
			t.Fail(key, `no group is called "`+datafile.Excerpt([]byte(name))+`" (`+s.someNames()+")")
			return nil
		}
		groups = append(groups, g)
	}
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Compare(a.units[0], b.units[0]) })
	return slices.Compact(groups)
}

// someNames lists as many names as suit a message.
func (s *Scenario) someNames() string {
	const most = 8
	var names []string
	for _, g := range s.groups {
		if g.name != "" && len(names) < most {
			names = append(names, `"`+datafile.Excerpt([]byte(g.name))+`"`)
		}
	}
	if len(names) == 0 {
		return "none has one"
	}
	if rest := len(s.byName) - len(names); rest > 0 {
		names = append(names, fmt.Sprintf("%d more", rest))
	}
	return strings.Join(names, ", ")
}
