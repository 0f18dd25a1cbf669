package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"example.com/headstart/game"
)

// roster is the groups of a file, for its orders to name.
type roster struct {
	all    []*group
	byName map[string]*group // folded
}

func readGroups(tables []*table, terrain *game.Terrain) (*roster, error) {
	r := &roster{byName: map[string]*group{}}
	next := game.UnitID(1)
	for _, t := range tables {
		g, err := readGroup(t, next, terrain)
		if err != nil {
			return nil, err
		}
		if name := fold(g.name); name != "" {
			if r.byName[name] != nil {
				t.refuse("name", "a name that no earlier group has, in any letter case")
				return nil, t.err
			}
			r.byName[name] = g
		}
		r.all = append(r.all, g)
		next += game.UnitID(len(g.units))
	}
	return r, nil
}

// named returns the group that a key names, or records a fault in t.
func (r *roster) named(t *table, key string) *group {
	if f := t.find(key); f != nil && f.kind == unstable.String {
		if g := r.byName[fold(f.text)]; g != nil {
			return g
		}
	}
	t.refuse(key, "the name of a group ("+r.sample()+")")
	return nil
}

// listed returns the groups that a key names, one or a list, in the order of the file; or records a fault in t.
func (r *roster) listed(t *table, key string) (groups []*group) {
	f := t.find(key)
	if f == nil || f.kind != unstable.Array {
		return []*group{r.named(t, key)}
	}
	if len(f.texts) == 0 {
		t.refuse(key, "the name of a group, or a list of names in quotes")
	}
	for _, name := range f.texts {
		g := r.byName[fold(name)]
		if g == nil {
			t.fail(key, `no group is called "`+excerpt([]byte(name))+`" (`+r.sample()+")")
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
			names = append(names, `"`+excerpt([]byte(g.name))+`"`)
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
