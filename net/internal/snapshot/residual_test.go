package snapshot

import (
	"cmp"
	"reflect"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

// leaves calls visit with every number or flag in v, however deep.
func leaves(name string, v reflect.Value, visit func(name string, leaf reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			leaves(name+"."+field.Name, value, visit)
		}
	case reflect.Array:
		for i := range v.Len() {
			leaves(name+"[]", v.Index(i), visit)
		}
	default:
		visit(name, v)
	}
}

// A field that is added to a unit fails here until record, its groups,
// walk.unit and same all know of it.
func TestTheResidualCarriesEveryFieldOfAUnit(t *testing.T) {
	apart := map[string]bool{
		"Unit.ID": true, "Unit.Player": true, "Unit.Kind": true, // fixed when the unit appears
		"Unit.Velocity.X": true, "Unit.Velocity.Y": true, // read by no step
		"Unit.calm": true, "Unit.born": true, // the host's alone
	}
	expected := game.Unit{Motion: game.Motion{Pos: game.At(5, 5)}}
	actual := expected
	leaves("Unit", reflect.ValueOf(&actual).Elem(), func(name string, leaf reflect.Value) {
		if apart[name] {
			return
		}
		defer func() { actual = expected }()
		switch {
		case leaf.CanInt():
			leaf.SetInt(leaf.Int() + 1)
		case leaf.CanUint():
			leaf.SetUint(1)
		case leaf.Kind() == reflect.Bool:
			leaf.SetBool(true)
		case name == "Unit.Motion.Waypoints":
			actual.Waypoints = queueOf(1)
		default:
			t.Fatalf("%s is a %v, but a unit must be flat and made of integers", name, leaf.Kind())
		}

		if same(&expected, &actual) {
			t.Errorf("a change of %s goes unnoticed", name)
		}
		var w bitio.Writer
		writeResidual(&w, &expected, &actual, new(game.Waypoints))
		r, got := bitio.NewReader(w.Bytes()), expected
		if readResidual(&r, &got, new(game.Waypoints), testRules().Terrain); r.Err() != nil || got != actual {
			t.Errorf("%s is not carried: got %+v, %v", name, got, r.Err())
		}
	})
}

func TestAUnitThatCouldNotBeSteppedIsRefused(t *testing.T) {
	for name, u := range map[string]game.Unit{
		"off the map":              {Motion: game.Motion{Pos: game.At(-1, 0)}},
		"goal off the map":         {Motion: game.Motion{Goal: game.At(0, mapSide+1), Offset: game.At(0, -5)}},
		"destination off the map":  {Motion: game.Motion{Offset: game.At(-1, 0)}},
		"unknown task":             {Motion: game.Motion{Task: 200}},
		"waypoint off the map":     {Motion: game.Motion{Waypoints: queueOf(mapSide + 1)}},
		"waypoint that is no walk": {Motion: game.Motion{Waypoints: queueOf().With(game.Waypoint{Verb: game.Cast})}},
		"too many waypoints":       {Motion: game.Motion{Waypoints: queueOf(make([]float64, game.MaxWaypoints+1)...)}},
		"bypass off the map":       {Motion: game.Motion{Bypass: game.Bypass{Goal: game.At(-1, 0)}}},
		"unknown snag":             {Motion: game.Motion{Snag: game.Snag{Why: 200}}},
		"unknown kind":             {Kind: 200},
		"negative hull":            {Hull: -1},
		"too much hull":            {Hull: game.MaxHealth + 1},
	} {
		u.Pos = cmp.Or(u.Pos, game.At(5, 5))
		var w bitio.Writer
		got := game.Unit{Kind: u.Kind}
		writeResidual(&w, &got, &u, new(game.Waypoints))
		r := bitio.NewReader(w.Bytes())
		if readResidual(&r, &got, new(game.Waypoints), testRules().Terrain); r.Err() == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestEveryFieldOfAStatusIsCarried(t *testing.T) {
	var base, status game.Status
	leaves("Status", reflect.ValueOf(&status).Elem(), func(name string, leaf reflect.Value) {
		defer leaf.SetZero()
		switch {
		case leaf.CanInt():
			leaf.SetInt(1)
		case leaf.CanUint():
			leaf.SetUint(1)
		default:
			leaf.SetBool(true)
		}
		var w bitio.Writer
		writeStatus(&w, &base, &status)
		var got game.Status
		r := bitio.NewReader(w.Bytes())
		if readStatus(&r, &base, &got); r.Err() != nil || got != status {
			t.Errorf("%s is not carried: %v", name, r.Err())
		}
	})
}
