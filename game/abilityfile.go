package game

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/headstart/game/internal/datafile"
)

const (
	mostDamage = 10_000
	// fastestLeap, a second, keeps a leaping unit within reach of the searches that a step makes.
	fastestLeap = 12 * Tile
)

var (
	// effectNames is by effect, from [Dash] on.
	effectNames = []string{"dash", "rail", "barrage", "slam", "leap", "recall"}

	figureKeys = []string{"wind_up", "lasts", "range", "radius", "damage"}
	// effectKeys is the figures that each effect needs. It takes no others.
	effectKeys = map[Effect][]string{
		Dash:    {"lasts", "range"},
		Rail:    {"range", "radius", "damage"},
		Barrage: figureKeys,
		Slam:    {"wind_up", "radius", "damage"},
		Leap:    {"lasts", "range"},
	}
)

func readAbilities(doc *datafile.Document) (abilities []Ability) {
	for t := range doc.Each("ability") {
		a := readAbility(t)
		if slices.ContainsFunc(abilities, func(b Ability) bool { return datafile.Fold(a.Name) == datafile.Fold(b.Name) }) {
			t.Refuse("name", "a name that no other ability has, in any letter case")
		}
		abilities = append(abilities, a)
	}
	return abilities
}

func readAbility(t *datafile.Table) Ability {
	a := Ability{Name: t.Prose("name", maxName)}
	effect := t.Choice("effect", effectNames)
	a.Effect, a.Cooldown = Dash+Effect(effect), readTime(t, "cooldown", LongestSpell, 10*time.Minute)
	a.Role = t.Optional().Prose("role", maxRole)
	takes := func(key string) bool {
		needed := slices.Contains(effectKeys[a.Effect], key)
		if !needed && t.Has(key) {
			t.Fail(key, fmt.Sprintf("the effect %q has no use for it; remove this key", effectNames[effect]))
		}
		return needed
	}
	if takes("wind_up") {
		a.WindUp = readTime(t, "wind_up", timeStep, LongestSpell)
	}
	if takes("lasts") {
		a.Lasts = readTime(t, "lasts", 3*timeStep, LongestSpell)
	}
	if takes("range") {
		a.Range = readTiles(t, "range", Tile, 16*Tile)
	}
	if a.Effect == Rail {
		a.Radius = readTiles(t, "radius", 0, Tile)
	} else if takes("radius") {
		a.Radius = readTiles(t, "radius", Tile/2, 5*Tile)
	}
	if takes("damage") {
		a.Damage = Health(t.Whole("damage", 1, mostDamage))
	}

	if a.WindUp+a.Lasts > LongestSpell {
		t.Fail("lasts", fmt.Sprintf("with wind_up it comes to %v; the limit is %v", a.WindUp+a.Lasts, LongestSpell))
	}
	if a.Effect == Leap && a.Range > fastestLeap*Fixed(a.Lasts/timeStep)/10 {
		t.Fail("lasts", fmt.Sprintf("is too short for the range; a leap covers at most %d tiles a second", fastestLeap/Tile))
	}
	return a
}

// chooseAbility returns the ability that a kind's table names. A Core's is a recall, and no other's is.
func chooseAbility(t *datafile.Table, kind Kind, abilities []Ability) Ability {
	name := t.Word("ability")
	var names []string
	for _, a := range abilities {
		if (a.Effect == Blink) != (kind == Core) {
			continue
		}
		if datafile.Fold(a.Name) == datafile.Fold(name) {
			return a
		}
		names = append(names, `"`+a.Name+`"`)
	}
	allowed := "the name of an [[ability]] whose effect is not \"recall\""
	if kind == Core {
		allowed = "the name of an [[ability]] whose effect is \"recall\""
	}
	if len(names) > 0 {
		allowed += " (" + strings.Join(names, ", ") + ")"
	}
	t.Refuse("ability", allowed)
	return Ability{}
}
