package wire

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"example.com/headstart/net/lobby"
	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// diff compares messages, to which no bytes and nil are the same.
func diff(want, got Message) string {
	return cmp.Diff(want, got, cmpopts.EquateEmpty())
}

// number draws from least to most, and often just where a narrower integer would wrap.
func number[N ~int64](t *rapid.T, least, most N) N {
	edges := rapid.SampledFrom([]int64{1<<16 - 1, 1 << 16, 1<<32 - 1, 1 << 32})
	return min(max(N(rapid.OneOf(edges, rapid.Int64Range(int64(least), int64(most))).Draw(t, "number")), least), most)
}

func drawBytes(t *rapid.T) []byte { return rapid.SliceOfN(rapid.Byte(), 0, 300).Draw(t, "bytes") }

func drawOrder(t *rapid.T) Order {
	return Order{Tick: number(t, 0, maxTick), Held: rapid.Bool().Draw(t, "held"), Data: drawBytes(t)}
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
			First: number[predict.Seq](t, 1, maxSeq), Orders: rapid.SliceOfN(rapid.Custom(drawOrder), 0, 20).Draw(t, "orders"),
		}
	})
}

func TestASnapshotArrivesAsSent(t *testing.T) {
	roundTrip(t, new(Snapshot), func(t *rapid.T) Message {
		return &Snapshot{
			Match: number[MatchID](t, 0, math.MaxInt64), Seq: number[replicate.Seq](t, 1, maxSeq), Tick: number(t, 0, maxTick),
			Echo: number[InputSeq](t, 0, maxSeq), Early: number[Span](t, math.MinInt32, math.MaxInt32),
			Late: number[Span](t, 0, math.MaxInt32), Budget: number[int64](t, 0, math.MaxUint16),
			Received: number[predict.Seq](t, 0, maxSeq), Block: drawBytes(t),
		}
	})
}

func TestAStartArrivesAsSent(t *testing.T) {
	roundTrip(t, new(Notice), func(t *rapid.T) Message {
		start := &Start{
			Match: number[MatchID](t, 0, math.MaxInt64), Player: number[int64](t, 1, lobby.MaxPlayers), Watching: rapid.Bool().Draw(t, "watching"),
			Token: "token", Applied: number[int64](t, 0, maxSeq), TickRate: number[int64](t, 1, MaxTickRate),
			Info: drawBytes(t), Layout: number[int64](t, 1, 1<<32), Tick: number(t, 0, maxTick), Block: drawBytes(t),
		}
		return &Notice{Start: start, Seats: []Seat{{Name: "玩家"}, {Bot: true, StandIn: 2}}}
	})
}

func TestAHelloFromALaterBuildStillGivesItsProtocol(t *testing.T) {
	var hello Hello
	err := new(Codec).Decode([]byte("\x83\xa4name\x91\xa3Ada\xa5scale\xca\x3f\xc0\x00\x00\xa8protocol\x09"), &hello)
	if err != nil || hello.Protocol != 9 {
		t.Errorf("got %+v, %v", hello, err)
	}
}

func TestAReusedTargetKeepsNoAbsentField(t *testing.T) {
	got := &Input{Match: 7, First: 7, Orders: []Order{{Tick: 7, Held: true, Data: []byte{7}, Claim: new(Claim)}}}
	if err := new(Codec).Decode([]byte{0, 1, 0, 0, 1, 0, 0}, got); err != nil {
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
		{"order's tick", input(Order{Tick: maxTick + 1})},
		{"snapshot number", &Snapshot{}},
		{"tick", &Snapshot{Seq: 1, Tick: -1}},
		{"echo", &Snapshot{Seq: 1, Echo: -1}},
		{"length of a pause", &Snapshot{Seq: 1, Pause: Pause{Tick: 1, Length: math.MaxInt64, By: 1}}},
		{"player who paused", &Snapshot{Seq: 1, Pause: Pause{Tick: 1}}},
		{"earliness", &Snapshot{Seq: 1, Early: math.MaxInt64}},
		{"order number", &Snapshot{Seq: 1, Received: -1}},
		{"name", &Notice{Seats: []Seat{{Name: "two\nlines"}}}},
		{"chat", &Notice{Chat: &Chat{Text: "\x1b[2J"}}},
		{"room's name", &Notice{Lobby: &Lobby{Rooms: []lobby.Room{{Name: strings.Repeat("x", lobby.MaxName+1)}}}}},
		{"fill", &Notice{Lobby: &Lobby{Room: &lobby.Room{Slots: []lobby.Slot{{Team: 1, Fill: 255}}}}}},
		{"seats", &Notice{Seats: make([]Seat, lobby.MaxPlayers+1)}},
		{"tokens", &Hello{Tokens: make([]Token, MaxTokens+1)}},
		{"action", &Request{Action: actions}},
		{"slot", &Request{Action: TakeSlot, Slot: lobby.MaxPlayers}},
		{"setting", &Request{Action: SetChoice, Setting: -1}},
		{"choice", &Notice{Lobby: &Lobby{Rooms: []lobby.Room{{Choices: []int{-1}}}}}},
		{"reason's name", &Notice{Chat: &Chat{News: lobby.Reason{Code: 1, Name: "two\nlines"}}}},
		{"bot 0 is named", &Notice{Welcome: &Welcome{Bots: []string{"\x1b[2J"}}}},
		{"player", &Notice{Start: &Start{Player: 257, TickRate: 30}}},
		{"token's length", &Notice{Start: &Start{Player: 1, TickRate: 30, Token: Token(strings.Repeat("x", maxTokenBytes+1))}}},
		{"number of orders", &Notice{Start: &Start{Player: 1, TickRate: 30, Applied: -1}}},
		{"tick rate", &Notice{Start: &Start{Player: 1}}},
		{"tick rate", &Notice{Start: &Start{Player: 1, TickRate: MaxTickRate + 1}}},
		{"tick is", &Notice{Start: &Start{Player: 1, TickRate: 30, Tick: maxTick + 1}}},
	} {
		var codec Codec
		if err := codec.Decode(codec.Encode(c.message), c.message); err == nil || !strings.Contains(err.Error(), c.name) {
			t.Errorf("a bad %q gives %v", c.name, err)
		}
	}
}

func TestANumberIsNotCutDownToFitItsField(t *testing.T) {
	for name, notice := range map[string]string{
		"Code": "\x81\xa7refusal\x81\xa4Code\xce\x00\x01\x00\x01",
		"Bot":  "\x81\xa5seats\x91\x81\xa8stand_in\xff",
		"Fill": "\x81\xa5lobby\x81\xa4room\x81\xa5Slots\x91\x81\xa4Fill\xcd\x01\x00",
	} {
		if err := new(Codec).Decode([]byte(notice), new(Notice)); err == nil || !strings.Contains(err.Error(), "too large for a lobby."+name) {
			t.Errorf("a bad %s gives %v", name, err)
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
		m.Block = append([]byte{}, m.Block...)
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
	seed := &Start{Match: 1, Player: 1, TickRate: 30, Info: []byte{4, 5}, Layout: 6, Tick: 70_000, Block: []byte{1, 2, 3}}
	fuzzMessage(f, &Notice{Start: seed, Seats: []Seat{{Name: "A"}}}, func() Message { return new(Notice) })
}

func FuzzLobbyNotice(f *testing.F) {
	room := lobby.Room{ID: 1, Name: "R", Choices: []int{1}, People: 1, Slots: []lobby.Slot{{Team: 1, Name: "A", Ping: 40}}, Watchers: []string{"W"}}
	fuzzMessage(f, &Notice{
		Welcome: &Welcome{Lobby: true, Settings: []lobby.Setting{{Name: "map", Choices: []string{"M"}}}, Bots: []string{"B"}}, Lobby: &Lobby{Name: "A", Offer: "R", Room: &room, Rooms: []lobby.Room{room}},
		Chat: &Chat{From: "A", Text: "hi"}, Refusal: lobby.NoMoreSeats.About("map", 2), Sync: &Sync{SnapshotRate: 30, Threshold: 32}, Left: true,
	}, func() Message { return new(Notice) })
}

func FuzzInput(f *testing.F) {
	order := Order{Tick: 70_000, Data: []byte{1, 2, 9}, Claim: &Claim{From: 69_990, To: 69_991, Progress: 7}}
	seed := &Input{Match: 1, Seq: 300, Ack: replicate.Ack{Newest: 9, Missed: 5}, First: 2, Orders: []Order{order, {Held: true, Data: []byte{3}}}}
	fuzzMessage(f, seed, func() Message { return new(Input) })
}

func FuzzSnapshot(f *testing.F) {
	seed := &Snapshot{Match: 1, Seq: 300, Tick: 1 << 32, Echo: 4, Early: -40, Received: 2, Pause: Pause{Tick: 9, Length: 90, By: 2}, Block: []byte{1, 2, 3}}
	fuzzMessage(f, seed, func() Message { return new(Snapshot) })
}
