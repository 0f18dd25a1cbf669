package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

// roster is the groups of a file, for its orders to name.
type roster struct {
	kinds  *game.Kinds
	all    []*group
	byName map[string]*group // folded
}

func readGroups(tables []*datafile.Table, kinds *game.Kinds, terrain *game.Terrain) (*roster, error) {
	r := &roster{kinds: kinds, byName: map[string]*group{}}
	next := game.UnitID(1)
	for _, t := range tables {
		g, err := readGroup(t, next, kinds, terrain)
		if err != nil {
			return nil, err
		}
		if name := datafile.Fold(g.name); name != "" {
			if r.byName[name] != nil {
				t.Refuse("name", "a name that no earlier group has, in any letter case")
				return nil, t.Err()
			}
			r.byName[name] = g
		}
		r.all = append(r.all, g)
		next += game.UnitID(len(g.units))
	}
	return r, nil
}

// named returns the group that a key names, or records a fault in t.
func (r *roster) named(t *datafile.Table, key string) *group {
	if name, ok := t.Word(key); ok {
		if g := r.byName[datafile.Fold(name)]; g != nil {
			return g
		}
	}
	t.Refuse(key, "the name of a group ("+r.sample()+")")
	return nil
}

// listed returns the groups that a key names, one or a list, in the order of the file; or records a fault in t.
func (r *roster) listed(t *datafile.Table, key string) (groups []*group) {
	if !t.HasList(key) {
		return []*group{r.named(t, key)}
	}
	names, _ := t.Texts(key)
	if len(names) == 0 {
		t.Refuse(key, "the name of a group, or a list of names in quotes")
	}
	for _, name := range names {
		g := r.byName[datafile.Fold(name)]
		if g == nil {
			t.Fail(key, `no group is called "`+datafile.Excerpt([]byte(name))+`" (`+r.sample()+")")
			return nil
		}
		groups = append(groups, g)
	}
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Compare(a.units[0], b.units[0]) })
	return slices.Compact(groups)
}

// sample lists as many names as suit a message.
func (r *roster) sample() string {
	const most = 8
	var names []string
	for _, g := range r.all {
		if g.name != "" && len(names) < most {
			names = append(names, `"`+datafile.Excerpt([]byte(g.name))+`"`)
		}
	}
	if len(names) == 0 {
		return "none has one"
	}
	if rest := len(r.byName) - len(names); rest > 0 {
		names = append(names, fmt.Sprintf("%d more", rest))
	}
	return strings.Join(names, ", ")
}
