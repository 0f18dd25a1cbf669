package online

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
)

func infoOf(rules game.Rules) []byte {
	info, _, err := share(&state{world: &game.World{Rules: rules}})
	return must(info, err)
}

func TestAMatchsRulesArriveAsSent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height, every := rapid.IntRange(1, 40).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"), rapid.IntRange(2, 99).Draw(t, "every")
		want := game.Rules{
			Terrain:  must(game.NewTerrain(width, height, func(x, y int) bool { return (x*x+y)%every == 1 })),
			TickRate: 60, Teams: [...]game.Team{0, 1, 2, 1, 2}, Fog: true, Peaceful: true,
			Starts: []game.Vec{game.At(0.75, 0.5), game.At(0, 0.75)}, Wells: []game.Vec{game.At(0.5, 0.5)}, SupplyCap: 99, Target: 530, Kinds: game.BuiltinKinds(),
		}
		if got := must(join(infoOf(want), sim.Viewer{Player: sim.Player(game.MaxPlayers)})).rules; !reflect.DeepEqual(*got, want) {
			t.Fatalf("the rules become %+v", got)
		}
	})
}

func TestAClientChecksTheHostsRulesAgain(t *testing.T) {
	const outOfRange = "out of range"
	sound := infoOf(newWorld(0, 0).Rules)
	for name, c := range map[string]struct {
		spoil func(*matchInfo)
		want  string
	}{
		"units":      {func(m *matchInfo) { m.Kinds = strings.Replace(m.Kinds, "reload=0.5", "reload=0", 1) }, "reload: must be"},
		"width":      {func(m *matchInfo) { m.Width = math.MaxUint16 }, "65535"},
		"height":     {func(m *matchInfo) { m.Height = 0 }, " 0"},
		"tick rate":  {func(m *matchInfo) { m.TickRate = 0 }, outOfRange},
		"team":       {func(m *matchInfo) { m.Teams[1] = 5 }, outOfRange},
		"supply":     {func(m *matchInfo) { m.SupplyCap = -1 }, outOfRange},
		"target":     {func(m *matchInfo) { m.Target = game.MaxTarget + 1 }, outOfRange},
		"well":       {func(m *matchInfo) { m.Wells = []game.Vec{game.At(mapSide+1, 0)} }, outOfRange},
		"well count": {func(m *matchInfo) { m.Wells = make([]game.Vec, game.MaxWells+1) }, outOfRange},
	} {
		var info matchInfo
		check(json.Unmarshal(sound, &info))
		c.spoil(&info)
		if _, err := join(must(json.Marshal(&info)), sim.Viewer{Player: 1}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("bad %s: got %v", name, err)
		}
	}
	if _, err := join(sound, sim.Viewer{Player: sim.Player(game.MaxPlayers + 1)}); err == nil {
		t.Error("a fifth player was accepted")
	}
}

func TestRulesFromBeforeTargetsVariedKeepTheTargetThatTheyHad(t *testing.T) {
	rules := newWorld(0, 0).Rules
	rules.Starts, rules.Wells, rules.Target = make([]game.Vec, 4), make([]game.Vec, 1), 100
	old := strings.Replace(string(infoOf(rules)), `"target":100,`, "", 1)
	if got := must(join([]byte(old), sim.Viewer{Player: 1})).rules.WinningScore(); got != 1000 {
		t.Errorf("the target is %d", got)
	}
}

func FuzzJoin(f *testing.F) {
	f.Add(infoOf(foggedWorld(0, 0).Rules))
	f.Fuzz(func(t *testing.T, info []byte) {
		s, err := join(info, sim.Viewer{Player: 1})
		if err != nil {
			return
		}
		if again, err := join(infoOf(*s.rules), sim.Viewer{Player: 1}); err != nil || !reflect.DeepEqual(again.rules.Terrain, s.rules.Terrain) {
			t.Fatalf("the rules do not survive being shared again: %v", err)
		}
	})
}

func TestAnOrderNamesTheSameUnitsAtTheHost(t *testing.T) {
	codec := must(replicate.NewCodec[game.Order]())
	id := rapid.OneOf(rapid.Uint32Range(1, 40), rapid.Uint32Min(1), rapid.Uint32Min(math.MaxUint32-3))
	rapid.Check(t, func(t *rapid.T) {
		want := game.Order{Verb: game.Cast, Kind: game.Lancer, Target: game.UnitID(id.Draw(t, "target")), Queued: true}
		want.To = game.Vec{X: game.Fixed(rapid.Int32().Draw(t, "x")), Y: game.Fixed(rapid.Int32().Draw(t, "y"))}
		want.Claim = game.Claim{Origin: want.To, Hit: want.Target}
		for _, n := range rapid.SliceOfDistinct(id, rapid.ID).Draw(t, "units") {
			want.Units = append(want.Units, game.UnitID(n))
		}
		slices.Sort(want.Units)
		sent := want
		sent.Player, sent.Claim.Behind = 2, 99 // these are for the host to say
		if got, err := codec.Decode(must(codec.Encode(&sent))); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v, want %+v", got, err, want)
		}
	})
}

func TestAnOrderToAWholeArmyTakesAFewBytes(t *testing.T) {
	codec, o := must(replicate.NewCodec[game.Order]()), game.Order{}
	bare := len(must(codec.Encode(&o)))
	for i := range game.MaxUnits {
		o.Units = append(o.Units, game.UnitID(i+1))
	}
	data := must(codec.Encode(&o))
	if got, err := codec.Decode(data); len(data)-bare > 8 || err != nil || !slices.Equal(got.Units, o.Units) {
		t.Errorf("%d bytes give %d units, %v", len(data), len(got.Units), err)
	}
}

func TestAnOrderWithAnUnknownVerbIsNotValid(t *testing.T) {
	if valid := Game().Valid; !valid(&game.Order{Verb: game.Rally}) || valid(&game.Order{Verb: game.Rally + 1}) {
		t.Error("Rally is not the last valid verb")
	}
}
