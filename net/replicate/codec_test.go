package replicate

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/net/internal/entropy"
)

// command has a field of each sort that a codec sends exactly.
type command struct {
	Verb   uint8
	Squad  []uint32 `net:"set,max=300"`
	Text   string   `net:"max=20"`
	Urgent bool
	Target uint64
	Offset int64
	Power  float64
	Route  [2]vec
	Escort []ID `net:"set,max=3"`
	Local  int  `net:"-"`
}

func codecOf[T any](tb testing.TB) *Codec[T] {
	tb.Helper()
	c, err := NewCodec[T]()
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func encoded[T any](tb rapid.TB, c *Codec[T], v T) []byte {
	tb.Helper()
	data, err := c.Encode(&v)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func drawSet[N ~uint32](t *rapid.T, most int) (set []N) {
	id := rapid.OneOf(rapid.Uint32Range(1, 40), rapid.Uint32Min(1), rapid.Uint32Min(math.MaxUint32-3))
	for _, n := range rapid.SliceOfNDistinct(id, 0, most, rapid.ID).Draw(t, "set") {
		set = append(set, N(n))
	}
	slices.Sort(set)
	return set
}

func TestAValueArrivesAsSent(t *testing.T) {
	codec := codecOf[command](t)
	rapid.Check(t, func(t *rapid.T) {
		want := command{
			Verb: rapid.Uint8().Draw(t, "verb"), Squad: drawSet[uint32](t, 300), Escort: drawSet[ID](t, 3),
			Text: string(rapid.SliceOfN(rapid.Byte(), 0, 20).Draw(t, "text")), Urgent: rapid.Bool().Draw(t, "urgent"),
			Target: rapid.Uint64().Draw(t, "target"), Offset: rapid.Int64().Draw(t, "offset"), Power: rapid.Float64().Draw(t, "power"),
			Route: [2]vec{{X: rapid.Float32().Draw(t, "x")}, {Y: rapid.Float32().Draw(t, "y")}},
		}
		sent := want
		sent.Local = 7
		got, err := codec.Decode(encoded(t, codec, sent))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
		if n := codec.Members(&got); n != len(want.Squad)+len(want.Escort) {
			t.Fatalf("%d members are counted in %+v", n, got)
		}
	})
}

func TestAFieldThatIsZeroTakesOneBit(t *testing.T) {
	type sparse struct {
		Values [7]float64
	}
	if data := encoded(t, codecOf[sparse](t), sparse{}); len(data) != 1 {
		t.Errorf("seven take %d bytes", len(data))
	}
}

func TestANumberIsRoundedToAStepThatItsTypeCanHold(t *testing.T) {
	type aim struct {
		Turn  uint8   `net:"step=8"`
		Tilt  int8    `net:"step=50"`
		Reach float64 `net:"step=0.25"`
	}
	codec := codecOf[aim](t)
	for sent, want := range map[aim]aim{
		{13, -30, 1.1}:       {16, -50, 1},
		{255, 127, -0.9}:     {248, 100, -1},
		{0, -128, 1.0 / 256}: {0, -100, 0},
	} {
		if got, err := codec.Decode(encoded(t, codec, sent)); err != nil || got != want {
			t.Errorf("%v becomes %v, %v; want %v", sent, got, err, want)
		}
	}
}

func TestAValueThatBreaksItsTagsIsRefusedByName(t *testing.T) {
	codec := codecOf[command](t)
	for _, c := range []struct {
		want  string
		value command
	}{
		{"command.Text has 21 bytes", command{Text: strings.Repeat("x", 21)}},
		{"command.Squad must be", command{Squad: []uint32{0}}},
		{"command.Squad must be", command{Squad: []uint32{2, 1}}},
		{"command.Squad must be", command{Squad: []uint32{2, 2}}},
		{"command.Squad must be", command{Squad: []uint32{math.MaxUint32, 0}}},
		{"command.Escort must be at most 3", command{Escort: []ID{1, 2, 3, 4}}},
		{"command.Power is NaN", command{Power: math.NaN()}},
		{"command.Route[1].Y is +Inf", command{Route: [2]vec{1: {Y: float32(math.Inf(1))}}}},
	} {
		if _, err := codec.Encode(&c.value); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func codecError[T any]() error {
	_, err := NewCodec[T]()
	return err
}

func TestAFieldThatACodecCannotSendIsNamedAtTheStart(t *testing.T) {
	type (
		untagged struct{ Units []uint32 }
		mapping  struct{ Keys map[string]bool }
		wide     struct {
			Units []uint64 `net:"set"`
		}
		halving struct {
			Count int `net:"step=0.5"`
		}
		squad struct {
			named
			Units []uint32 `net:"set"`
		}
	)
	for want, err := range map[string]error{
		"untagged.Units is a []uint32":             codecError[untagged](),
		"mapping.Keys is a map[string]bool":        codecError[mapping](),
		"wide.Units is a []uint64":                 codecError[wide](),
		"halving.Count is an integer, so its step": codecError[halving](),
		"squad.Units is a []uint32":                declare[squad](), // an entity has no sets
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestAnImpossibleSetIsRefused(t *testing.T) {
	codec := codecOf[struct {
		IDs []ID `net:"set,max=10"`
	}](t)
	run := func(count, gap, length int64) []byte {
		var c entropy.Coder
		c.Write(nil)
		for _, n := range []int64{count, gap, length - 1} {
			c.Uint(0, uint64(n))
		}
		return c.Finish()
	}
	if got, err := codec.Decode(run(2, 4, 2)); err != nil || !slices.Equal(got.IDs, []ID{5, 6}) {
		t.Fatalf("a sound run gives %v, %v", got, err)
	}
	for name, data := range map[string][]byte{
		"no bytes":               nil,
		"more than its limit":    run(11, 0, 11),
		"a run beyond its count": run(2, 0, 3),
		"fewer than its count":   run(3, 0, 2),
		"a run past the last ID": run(2, math.MaxUint32-1, 2),
		"a byte after its end":   append(run(2, 4, 2), 0),
	} {
		if _, err := codec.Decode(data); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

// FuzzCodec requires that whatever is accepted keeps to its tags, which Encode checks, and survives being sent again.
func FuzzCodec(f *testing.F) {
	codec := codecOf[command](f)
	f.Add(encoded(f, codec, command{}))
	f.Add(encoded(f, codec, command{
		Verb: 3, Squad: []uint32{1, 2, 3, 70_000, math.MaxUint32}, Text: "hold", Target: math.MaxUint64, Offset: -9, Power: 0.5, Escort: []ID{4},
	}))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := codec.Decode(data)
		if cap(got.Squad) > 2*300 {
			t.Fatalf("room was made for %d IDs", cap(got.Squad))
		}
		if err != nil {
			return
		}
		if again, err := codec.Decode(encoded(t, codec, got)); err != nil || !reflect.DeepEqual(again, got) {
			t.Fatalf("%+v becomes %+v, %v", got, again, err)
		}
	})
}
