package game

import (
	"example.com/headstart/assets"
	"example.com/headstart/game/internal/datafile"
)

// Kinds is the table of the kinds of unit in a match. It never changes, so
// matches may share one, and nothing that its methods return may be modified.
// A nil *Kinds is the built-in table.
type Kinds struct {
	rows [MaxKinds]Stats // a row with no name is not in use
	army []Kind
	all  []Kind
	text string
}

var builtin *Kinds

// The reader uses a table's methods, and those use builtin, so it cannot be set where it is declared.
func init() {
	var err error
	if builtin, err = ParseKinds("assets/units.toml", []byte(assets.Units)); err != nil {
		panic(err)
	}
}

// BuiltinKinds returns the table of a match whose host has chosen no other.
func BuiltinKinds() *Kinds { return builtin }

func (t *Kinds) orBuiltin() *Kinds {
	if t == nil {
		return builtin
	}
	return t
}

// Text returns the table as a file with no comments, which [ParseKinds] reads.
func (t *Kinds) Text() string { return t.orBuiltin().text }

// Named returns the kind of some name, in any letter case.
func (t *Kinds) Named(name string) (Kind, bool) {
	for _, k := range t.All() {
		if t.Valid(k) && datafile.Fold(t.Stats(k).Name) == datafile.Fold(name) {
			return k, true
		}
	}
	return 0, false
}

// Army returns the kinds that can be built, in the order of their file. There is at least one.
func (t *Kinds) Army() []Kind { return t.orBuiltin().army }

// All returns the kinds that can be built, then [Warden] and [Core].
func (t *Kinds) All() []Kind { return t.orBuiltin().all }

// Valid reports whether the table has a kind. Check any that comes from outside.
func (t *Kinds) Valid(k Kind) bool { return k < MaxKinds && t.Stats(k).Name != "" }

// Buildable reports whether a player can order units of a kind, which need not be valid.
func (t *Kinds) Buildable(k Kind) bool { return k < MaxKinds && t.Stats(k).Cost > 0 }

// Stats returns a kind's row.
func (t *Kinds) Stats(k Kind) *Stats { return &t.orBuiltin().rows[k] }

// Ability returns what a kind can cast.
func (t *Kinds) Ability(k Kind) *Ability { return &t.Stats(k).Ability }

// Casts reports whether units of a kind take a [Cast] order.
func (t *Kinds) Casts(k Kind) bool { return k != Core && t.Ability(k).Effect != NoEffect }
