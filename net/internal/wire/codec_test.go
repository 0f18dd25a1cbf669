package wire

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"example.com/headstart/game"
	_ "example.com/headstart/internal/seeded"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/replicate"
)

// diff compares messages, to which no bytes and nil are the same.
func diff(want, got Message) string {
	return cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(Input{}, replicate.Ack{}, Order{}, Snapshot{}))
}

// number draws from least to most, and often just where a narrower integer would wrap.
func number[N ~int64](t *rapid.T, least, most N) N {
	edges := rapid.SampledFrom([]int64{1<<16 - 1, 1 << 16, 1<<32 - 1, 1 << 32})
	return min(max(N(rapid.OneOf(edges, rapid.Int64Range(int64(least), int64(most))).Draw(t, "number")), least), most)
}

func drawBytes(t *rapid.T) []byte { return rapid.SliceOfN(rapid.Byte(), 0, 300).Draw(t, "bytes") }

func drawOrder(t *rapid.T) Order {
	return Order{
		Tick: number(t, 0, maxTick), Verb: number(t, 0, int64(game.Hold)), Units: drawBytes(t),
		X: number[int64](t, math.MinInt32, math.MaxInt32), Y: number[int64](t, math.MinInt32, math.MaxInt32),
	}
}

func roundTrip(t *testing.T, target Message, draw func(*rapid.T) Message) {
	t.Helper()
	var codec Codec // reused, as is the target, so that leftovers would show
	rapid.Check(t, func(t *rapid.T) {
		sent := draw(t)
		if err := codec.Decode(codec.Encode(sent), target); err != nil {
			t.Fatal(err)
		}
		if d := diff(sent, target); d != "" {
			t.Fatal(d)
		}
	})
}

func TestAnInputArrivesAsSent(t *testing.T) {
	roundTrip(t, new(Input), func(t *rapid.T) Message {
		return &Input{
			Match: number[MatchID](t, 0, math.MaxInt64), Seq: number[InputSeq](t, 1, maxSeq),
			Ack:   replicate.Ack{Newest: number[replicate.Seq](t, 0, maxSeq), Missed: number[int64](t, 0, 1<<32-1)},
			First: number[OrderSeq](t, 1, maxSeq), Orders: rapid.SliceOfN(rapid.Custom(drawOrder), 0, 20).Draw(t, "orders"),
		}
	})
}

func TestASnapshotArrivesAsSent(t *testing.T) {
	roundTrip(t, new(Snapshot), func(t *rapid.T) Message {
		return &Snapshot{
			Match: number[MatchID](t, 0, math.MaxInt64), Seq: number[replicate.Seq](t, 1, maxSeq), Tick: number(t, 0, maxTick),
			Echo: number[InputSeq](t, 0, maxSeq), Early: number[Span](t, math.MinInt32, math.MaxInt32),
			Received: number[OrderSeq](t, 0, maxSeq), Units: drawBytes(t),
		}
	})
}

func TestAStartArrivesAsSent(t *testing.T) {
	roundTrip(t, new(Notice), func(t *rapid.T) Message {
		width, height, every := rapid.IntRange(1, 40).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"), rapid.IntRange(2, 99).Draw(t, "every")
		terrain, err := game.NewTerrain(width, height, func(x, y int) bool { return (x*x+y)%every == 1 })
		if err != nil {
			t.Fatal(err)
		}
		world := &game.World{Tick: number(t, 0, maxTick), Rules: game.Rules{
			Terrain: terrain, TickRate: 60, Teams: [...]game.Team{0, 1, 2, 1, 2}, Fog: true, Peaceful: true,
			Starts: []game.Vec{game.At(1, 0.5), game.At(0, 1)}, Wells: []game.Vec{game.At(0.5, 0.5)}, SupplyCap: 99, Kinds: game.BuiltinKinds(),
		}}
		start := NewStart(number[MatchID](t, 0, math.MaxInt64), game.MaxPlayers, world, drawBytes(t))
		if rules, err := start.Rules(); err != nil || !reflect.DeepEqual(rules, world.Rules) {
			t.Fatalf("the rules become %+v, %v", rules, err)
		}
		return &Notice{Start: start, Seats: []Seat{{Name: "玩家"}, {Bot: true, StandIn: 2}}}
	})
}

func TestAClientChecksTheHostsUnitsAgain(t *testing.T) {
	start := &Start{Width: 1, Height: 1, Kinds: strings.Replace(game.BuiltinKinds().Text(), "reload=0.5", "reload=0", 1)}
	if _, err := start.Rules(); err == nil || !strings.Contains(err.Error(), "reload: must be") {
		t.Errorf("got %v", err)
	}
}

func TestAHelloFromALaterBuildStillGivesItsProtocol(t *testing.T) {
	var hello Hello
	err := new(Codec).Decode([]byte("\x83\xa4name\x91\xa3Ada\xa5scale\xca\x3f\xc0\x00\x00\xa8protocol\x09"), &hello)
	if err != nil || hello.Protocol != 9 {
		t.Errorf("got %+v, %v", hello, err)
	}
}

func TestAReusedTargetKeepsNoAbsentField(t *testing.T) {
	got := &Input{Match: 7, First: 7, Orders: []Order{{Tick: 7, Verb: 1, Units: Selection{7}, X: 7}}}
	if err := new(Codec).Decode([]byte("\x83\xa3Seq\x01\xa5First\x01\xa6Orders\x91\x80"), got); err != nil {
		t.Fatal(err)
	}
	if d := diff(&Input{Seq: 1, First: 1, Orders: []Order{{}}}, got); d != "" {
		t.Error(d)
	}
}

func TestAValueOutsideItsRangeIsRefusedByName(t *testing.T) {
	input := func(o Order) *Input { return &Input{Seq: 1, First: 1, Orders: []Order{{}, o}} }
	for _, c := range []struct {
		name    string
		message Message
	}{
		{"input number", &Input{}},
		{"acknowledgement", &Input{Seq: 1, Ack: replicate.Ack{Newest: maxSeq + 1}}},
		{"order number", &Input{Seq: 1, First: -1}},
		{"verb", input(Order{Verb: 256 + int64(game.Move)})}, // a byte would take it for Move
		{"verb", input(Order{Verb: 200})},
		{"order's tick", input(Order{Tick: maxTick + 1})},
		{"x is", input(Order{X: 1 << 32})},
		{"y is", input(Order{Y: math.MinInt32 - 1})},
		{"snapshot number", &Snapshot{}},
		{"tick", &Snapshot{Seq: 1, Tick: -1}},
		{"echo", &Snapshot{Seq: 1, Echo: -1}},
		{"earliness", &Snapshot{Seq: 1, Early: math.MaxInt64}},
		{"order number", &Snapshot{Seq: 1, Received: -1}},
		{"name", &Notice{Seats: []Seat{{Name: "two\nlines"}}}},
		{"chat", &Notice{Chat: &Chat{Text: "\x1b[2J"}}},
		{"room's name", &Notice{Lobby: &Lobby{Rooms: []Room{{Name: strings.Repeat("x", lobby.MaxName+1)}}}}},
		{"fill", &Notice{Lobby: &Lobby{Room: &Room{Slots: []Slot{{Team: 1, Fill: 256}}}}}},
		{"seats", &Notice{Seats: make([]Seat, lobby.MaxPlayers+1)}},
		{"tokens", &Hello{Tokens: make([]Token, MaxTokens+1)}},
		{"action", &Request{Action: actions}},
		{"slot", &Request{Action: TakeSlot, Slot: lobby.MaxPlayers}},
		{"setting", &Request{Action: SetChoice, Setting: -1}},
		{"choice", &Notice{Lobby: &Lobby{Rooms: []Room{{Choices: []int64{-1}}}}}},
		{"code", &Notice{Refusal: &Reason{Code: 1<<16 + 1}}},
		{"reason's name", &Notice{Chat: &Chat{News: &Reason{Code: 1, Name: "two\nlines"}}}},
		{"bot's name", &Notice{Welcome: &Welcome{Bots: []string{"\x1b[2J"}}}},
		{"stand-in", &Notice{Seats: []Seat{{StandIn: -1}}}},
		{"object", input(Order{Object: -1})},
		{"team is", &Notice{Start: &Start{Player: 1, TickRate: 30, Width: 1, Height: 1, Teams: []int64{5}}}},
		{"x is", &Notice{Start: &Start{Player: 1, TickRate: 30, Width: 1, Height: 1, Wells: []Place{{257, 0}}}}},
		{"player", &Notice{Start: &Start{Player: 257, TickRate: 30, Width: 1, Height: 1}}},
		{"tick rate", &Notice{Start: &Start{Player: 1, Width: 1, Height: 1}}},
		{"width", &Notice{Start: &Start{Player: 1, TickRate: 30, Width: 1<<32 + 1, Height: 1}}},
		{"height", &Notice{Start: &Start{Player: 1, TickRate: 30, Width: 1}}},
	} {
		var codec Codec
		if err := codec.Decode(codec.Encode(c.message), c.message); err == nil || !strings.Contains(err.Error(), c.name) {
			t.Errorf("a bad %q gives %v", c.name, err)
		}
	}
}

// allocated returns the bytes that f takes from the heap.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// fuzzMessage decodes two strings in turn with one codec and one target. The
// first must leave no trace in the second.
func fuzzMessage(f *testing.F, seed Message, empty func() Message) {
	f.Helper()
	valid := new(Codec).Encode(seed)
	f.Add(valid, valid)
	for _, trap := range traps {
		f.Add([]byte(trap.data[:min(len(trap.data), 64)]), valid)
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var codec Codec
		var err error
		reused, fresh := empty(), empty()
		used := allocated(func() {
			_ = codec.Decode(first, reused)
			err = codec.Decode(second, reused)
		})
		if most := uint64(1<<18 + 256*(len(first)+len(second))); used > most {
			t.Fatalf("%d bytes allocated, want at most %d", used, most)
		}
		if freshErr := new(Codec).Decode(second, fresh); (err == nil) != (freshErr == nil) {
			t.Fatalf("a used codec gives %v and a new one %v", err, freshErr)
		}
		if err == nil && !slices.Equal(canonical(reused), canonical(fresh)) {
			t.Fatal(diff(fresh, reused))
		}
	})
}

// canonical returns m's bytes, with nothing to tell an empty slice from a nil one.
func canonical(m Message) []byte {
	switch m := m.(type) {
	case *Input:
		m.Orders = append([]Order{}, m.Orders...)
	case *Snapshot:
		m.Units = append([]byte{}, m.Units...)
	}
	return new(Codec).Encode(m)
}

func FuzzHello(f *testing.F) {
	fuzzMessage(f, &Hello{Protocol: 3, Name: "Ada", Password: "x", Tokens: []Token{"a", "b"}, Resume: true}, func() Message { return new(Hello) })
}

func FuzzRequest(f *testing.F) {
	fuzzMessage(f, &Request{Action: SetTeam, Room: 9, Slot: 1, Value: 2, Text: "hi"}, func() Message { return new(Request) })
}

func FuzzNotice(f *testing.F) {
	seed := &Start{Match: 1, Player: 1, TickRate: 30, Width: 64, Height: 64, Tick: 70_000, Units: []byte{1, 2, 3}}
	fuzzMessage(f, &Notice{Start: seed, Seats: []Seat{{Name: "A"}}}, func() Message { return new(Notice) })
}

func FuzzLobbyNotice(f *testing.F) {
	room := Room{ID: 1, Name: "R", Choices: []int64{1}, People: 1, Slots: []Slot{{Team: 1, Name: "A", Ping: 40}}, Watchers: []string{"W"}}
	fuzzMessage(f, &Notice{
		Welcome: &Welcome{Lobby: true, Settings: []Setting{{"map", []string{"M"}}}, Bots: []string{"B"}}, Lobby: &Lobby{Name: "A", Offer: "R", Room: &room, Rooms: []Room{room}},
		Chat: &Chat{From: "A", Text: "hi"}, Refusal: NewReason(lobby.NoMoreSeats.About("map", 2)), Sync: &Sync{SnapshotRate: 30, Threshold: 32}, Left: true,
	}, func() Message { return new(Notice) })
}

func FuzzInput(f *testing.F) {
	order := NewOrder(70_000, game.Order{Verb: game.Move, Units: []game.UnitID{1, 2, 9}, To: game.At(3, 4)})
	seed := &Input{Match: 1, Seq: 300, Ack: replicate.Ack{Newest: 9, Missed: 5}, First: 2, Orders: []Order{order, order}}
	fuzzMessage(f, seed, func() Message { return new(Input) })
}

func FuzzSnapshot(f *testing.F) {
	seed := &Snapshot{Match: 1, Seq: 300, Tick: 1 << 32, Echo: 4, Early: -40, Received: 2, Units: []byte{1, 2, 3}}
	fuzzMessage(f, seed, func() Message { return new(Snapshot) })
}
