package game

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"example.com/headstart/assets"
)

func nineKinds(tb testing.TB) *Kinds {
	tb.Helper()
	kinds, err := LoadKinds("testdata/version1/units.toml")
	if err != nil {
		tb.Fatal(err)
	}
	return kinds
}

func TestTheBuiltinKindsHaveTheirConstants(t *testing.T) {
	for kind, name := range [...]string{Dart: "dart", Lancer: "lancer", Mortar: "mortar", Bulwark: "bulwark", Hopper: "hopper", Warden: "warden", Core: "core"} {
		if got, ok := BuiltinKinds().Named(name); !ok || got != Kind(kind) {
			t.Errorf("%s is kind %d, not %d", name, got, kind)
		}
	}
}

func TestATableOfVersion1OpensWhole(t *testing.T) {
	kinds := nineKinds(t)
	osprey, _ := kinds.Named("OSPREY")
	want := Stats{
		Name: "Osprey", Look: MantaLook, Cost: 90, Supply: 2, BuildTime: 3500 * time.Millisecond, Share: usualShare,
		Hull: 50, Shield: 50, Radius: Tile * 45 / 100, Speed: 5 * Tile,
		Weapon: SalvoWeapon, Damage: 6, Reload: 400 * time.Millisecond, Range: 4 * Tile,
		Ability: Ability{Effect: Rail, Name: "Needle", Cooldown: 4 * time.Second, Range: 6 * Tile, Radius: Tile / 2, Damage: 25},
	}
	if got := *kinds.Stats(osprey); got != want {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	if army := kinds.Army(); !slices.Equal(army, []Kind{0, 1, 2, 3, 4, 7, 8, 9, 10}) || kinds.Valid(11) || kinds.Buildable(255) {
		t.Errorf("the army is %d", army)
	}
	if stag, _ := kinds.Named("stag"); kinds.Stats(stag).Edges[Dart] != 1 || kinds.Stats(Dart).Edges[stag] != -1 {
		t.Error("a Stag does not beat a Dart")
	}
}

func TestATableReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(assets.Units)
	for how, text := range map[string]string{
		"CRLF": strings.ReplaceAll(assets.Units, "\n", "\r\n"), "BOM": "\ufeff" + assets.Units, "UTF-16": utf16,
		"capitals": strings.NewReplacer("hull", "HULL", "[[unit]]", "[[Unit]]", `"bolt"`, `"Bolt"`, `["Hopper"]`, `["hopper"]`).Replace(assets.Units),
		"as sent":  builtin.Text(),
	} {
		if kinds, err := ParseKinds("units.toml", []byte(text)); err != nil || kinds.rows != builtin.rows {
			t.Errorf("%s: it differs, or %v", how, err)
		}
	}
}

func TestABadValueIsRefusedWithFileLineAndKey(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"version = 1", "version = 2\nflies = true", "version: must be 1"},
		{"cost = 30", "cost = 0", "cost: must be a whole number from 1 to 5000, not 0"},
		{"cost = 30", "price = 30", "price: unknown key"},
		{"hull = 40", `hull = "40"`, "hull: must be a whole number"},
		{"speed = 4.5", "speed = 4,5", "speed: not valid TOML"},
		{"speed = 4.5", "speed = nan", "speed: must be a number from 0.5 to 10"},
		{"radius = 0.35", "radius = 0.6", "radius: must be a number from 0.25 to 0.5"},
		{"reload = 0.5", "reload = 0", "reload: must be a number of seconds from 0.1 to 10"},
		{"reload = 0.5", "reload = 0.25", "reload: must be a multiple of 0.1"},
		{"min_range = 3", "min_range = 6.5", "min_range: must be at least 1 less than range"},
		{`name = "Lancer"`, `name = "DART"`, "name: must be a name that no other unit has"},
		{`name = "Lancer"`, `name = "A very long lancer"`, "name: has 18 characters; the limit is 16"},
		{`name = "Rail"`, `name = "dash"`, "name: must be a name that no other ability has"},
		{`look = "dart"`, `look = "core"`, `look: must be "dart" or`},
		{`weapon = "bolt"`, `weapon = "bow"`, `weapon: must be "bolt" or`},
		{`ability = "Dash"`, `ability = "Recall"`, `ability: must be the name of an [[ability]] whose effect is not "recall" ("Dash",`},
		{`ability = "Recall"`, `ability = "Dash"`, `ability: must be the name of an [[ability]] whose effect is "recall"`},
		{`beats = ["Hopper"]`, `beats = ["Core"]`, `beats: no other [[unit]] is called "Core"`},
		{`beats = ["Hopper"]`, `beats = "Hopper"`, "beats: must be a list"},
		{`beats = ["Bulwark"]`, `beats = ["Dart"]`, "beats: the file already says which of Lancer and Dart wins"},
		{"lasts = 0.6", "lasts = 0.3", "lasts: is too short for the range"},
		{"lasts = 1.2\nrange = 9", "lasts = 1.6\nrange = 9", "lasts: with wind_up it comes to 2.1s"},
		{"cooldown = 8", "damage = 5\ncooldown = 8", `damage: the effect "dash" has no use for it`},
		{"[[unit]]\nname = \"Dart\"", "[[unit]]", "name: is missing"},
		{"[[unit]]", "[unit]", "unit: needs double brackets"},
	} {
		before, after, _ := strings.Cut(assets.Units, c.old)
		want := fmt.Sprintf("my.toml:%d: %s", 1+strings.Count(before, "\n"), c.want)
		if _, err := ParseKinds("my.toml", []byte(before+c.new+after)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %v; want %s", c.new, err, want)
		}
	}
}

func TestATableOfTheWrongShapeIsRefused(t *testing.T) {
	withoutCore, _, _ := strings.Cut(builtin.Text(), "[core]")
	for text, want := range map[string]string{
		"":            "my.toml:1: version: is missing",
		"version = 1": "my.toml:1: unit: is missing; the file needs [[unit]]",
		withoutCore:   "my.toml:1: core: is missing; the file needs [core]",
		assets.Units + strings.Repeat("[[unit]]\n", 6):    "unit: is one too many; the limit is 10",
		assets.Units + strings.Repeat("\n", MaxKindsFile): "my.toml: is over 32 KiB",
	} {
		if _, err := ParseKinds("my.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}

func TestAnAbilityHasTheFiguresOfItsCastersTable(t *testing.T) {
	terrain, nine := openWorld(t).Rules.Terrain, nineKinds(t)
	osprey, _ := nine.Named("Osprey")
	for _, c := range []struct {
		kinds  *Kinds
		caster Kind
		away   Fixed
		want   Health
	}{{nine, osprey, 5 * Tile, 25}, {nine, osprey, 9 * Tile, 0}, {nine, Lancer, 9 * Tile, 70}, {nil, Lancer, 5 * Tile, 70}} {
		w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate, Kinds: c.kinds, Peaceful: true})
		w.Spawn(1, c.caster, At(10, 10))
		before := *w.Spawn(2, Mortar, At(10, 10).Add(Vec{c.away, 0}))
		w.Step([]Order{cast(1, before.Pos)})
		if after := w.Units[1]; before.Hull+before.Shield-after.Hull-after.Shield != c.want {
			t.Errorf("%+v left %+v", c, after)
		}
	}
}

// A client plays with any table that its host sends, so whatever is accepted must be safe to step.
func FuzzKinds(f *testing.F) {
	f.Add([]byte(builtin.Text()))
	f.Add([]byte(nineKinds(f).Text()))
	terrain := openWorld(f).Rules.Terrain
	f.Fuzz(func(t *testing.T, data []byte) {
		kinds, err := ParseKinds("fuzz.toml", data)
		if err != nil {
			return
		}
		if sent, err := ParseKinds("sent", []byte(kinds.Text())); err != nil || !reflect.DeepEqual(sent, kinds) {
			t.Fatalf("as sent it differs, or %v", err)
		}
		w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate, Kinds: kinds})
		var orders []Order
		for i, kind := range kinds.All() {
			foe := w.Spawn(2, kind, At(14, float64(10+i))).Pos
			orders = append(orders, cast(w.Spawn(1, kind, At(10, float64(10+i))).ID, foe), Order{Player: 1, Verb: Build, Kind: kind})
		}
		run(w, LongestSpell, orders...)
	})
}
