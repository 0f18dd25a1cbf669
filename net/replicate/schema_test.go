package replicate

import (
	"strings"
	"testing"
)

func declare[E any]() error {
	_, err := NewSchema(30, &Tracked[[]E, E]{Of: func(list *[]E) *[]E { return list }})
	return err
}

type named struct {
	ID uint32 `net:"id"`
}

func TestAFieldThatCannotBeSentIsNamedAtTheStart(t *testing.T) {
	type (
		nameless struct{ Hull int }
		signed   struct {
			ID int `net:"id"`
		}
		pointing struct {
			named
			Gun struct{ Target *named }
		}
		listing struct {
			named
			Path []int `net:"-"`
		}
		misspelt struct {
			named
			X int `net:"place"`
		}
		vague struct {
			named
			Pos vec `net:"position"`
		}
		lopsided struct {
			named
			Pos vec `net:"position,step=1"`
			Vel int `net:"velocity"`
		}
		secret struct {
			named
			Card int `net:"private"`
		}
		bulky struct {
			named
			Cargo [200]int32
		}
	)
	for want, err := range map[string]error{
		`nameless has no field with the tag net:"id"`:              declare[nameless](),
		"signed.ID cannot be the ID":                               declare[signed](),
		"pointing.Gun.Target is a *replicate.named":                declare[pointing](),
		"listing.Path is not sent, and so must be a plain value":   declare[listing](),
		`misspelt.X: its tag has "place"`:                          declare[misspelt](),
		"vague.Pos.X must be a number and, if it is a float, have": declare[vague](),
		"lopsided has a position of 2 numbers, and a velocity of":  declare[lopsided](),
		"secret has a private field, and so needs an owner":        declare[secret](),
		"secret.Card is tagged owner or private":                   errorOf(NewSchema(30, &Exact[[]secret, secret]{Of: itself[[]secret]})),
		"secret.Card is tagged owner or":                           errorOf(NewSchema(30, &Events[[]secret, secret]{Of: itself[[]secret]})),
		"not of a copy":                                            errorOf(NewSchema(30, &Value[secret, secret]{Of: func(s *secret) *secret { return new(*s) }})),
		"secret.Card is tagged":                                    errorOf(NewSchema(30, &Value[secret, secret]{Of: itself[secret]})),
		"bulky can take 2400 bytes":                                declare[bulky](),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestAViewThatBreaksItsSchemaIsRefused(t *testing.T) {
	for want, view := range map[string]toy{
		"thing with ID 1 after 2":                 {things: []thing{{ID: 2}, {ID: 1}}},
		"mover with ID 0 after 0":                 {movers: []mover{{}}},
		"has 501 of replicate.thing":              someThings(501),
		"mover.Name has 9 bytes, and its tag's m": {movers: []mover{{ID: 1, Name: "nine long"}}},
	} {
		if _, _, err := NewEncoder(newToySchema().Schema, drift, 0, 0, &view); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func itself[T any](v *T) *T { return v }

func errorOf[T any](_ T, err error) error { return err }

func TestARoundedIntegerStaysInItsType(t *testing.T) {
	type gauges struct {
		Fuel uint8 `net:"step=10"`
		Trim int8  `net:"step=3"`
	}
	codec, err := NewCodec[gauges]()
	if err != nil {
		t.Fatal(err)
	}
	for n := range 256 {
		sent := gauges{uint8(n), int8(n)}
		data, _ := codec.Encode(&sent)
		got, err := codec.Decode(data)
		if fuel, trim := int(got.Fuel)-n, int(got.Trim)-int(sent.Trim); err != nil || max(fuel, -fuel) >= 10 || max(trim, -trim) >= 3 {
			t.Errorf("%v arrived as %v, with the error %v", sent, got, err)
		}
	}
}
