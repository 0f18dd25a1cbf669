package record_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

type (
	ship struct {
		ID     uint32     `net:"id"`
		Pos    [2]float64 `net:"position,step=1"` // which is for snapshots: a replay is exact
		Hull   int8
		Wide   uint64
		Name   string
		secret int16 `net:"stored"`
	}
	bang  struct{ Loud float32 }
	score struct{ Points [2]int64 }

	world struct {
		ships []ship
		bangs []bang
		score score
	}
)

var parts = []replicate.Part[world]{
	&replicate.Tracked[world, ship]{Of: func(w *world) *[]ship { return &w.ships }},
	&replicate.Events[world, bang]{Of: func(w *world) *[]bang { return &w.bangs }},
	&replicate.Value[world, score]{Of: func(w *world) *score { return &w.score }},
}

func (w *world) stir(rng *rand.Rand) {
	w.ships, w.bangs = slices.Clone(w.ships), make([]bang, rng.IntN(9)/6)
	for i := range w.ships {
		w.ships[i].Pos[i%2] += 0.1
	}
	id := []uint32{1, 2, 3, 9, 700, math.MaxUint32}[rng.IntN(6)]
	switch i, found := slices.BinarySearchFunc(w.ships, id, func(s ship, id uint32) int { return int(int64(s.ID) - int64(id)) }); {
	case !found:
		w.ships = slices.Insert(w.ships, i, ship{ID: id, Name: "a name"[:id%7]})
	case rng.IntN(4) == 0:
		w.ships = slices.Delete(w.ships, i, i+1)
	default:
		w.ships[i] = ship{id, [2]float64{rng.NormFloat64(), -1e300}, int8(rng.Uint32()), rng.Uint64(), "another"[rng.IntN(8):], int16(rng.Uint32())}
	}
	for i := range w.bangs {
		w.bangs[i].Loud = rng.Float32()
	}
	w.score.Points[id%2] = int64(rng.Uint64())
}

const rate = 5 // so that a chunk has 20 ticks

// play returns the pieces of a replay, and its frames.
func play(tb testing.TB, seed uint64, ticks int) (pieces [][]byte, frames []record.Frame[world]) {
	tb.Helper()
	w, err := record.NewWriter(record.Header{Game: "toy", TickRate: rate}, func(p record.Piece) { pieces = append(pieces, p.Bytes()) }, parts...)
	if err != nil {
		tb.Fatal(err)
	}
	var state world
	for rng, tick := rand.New(rand.NewPCG(seed, 0)), 0; tick < ticks; tick++ {
		state.stir(rng)
		frame := record.Frame[world]{Tick: predict.Tick(tick), State: state, Seats: []record.Seat{{Player: 2, Name: "Ada", Lead: record.Milliseconds(-tick / 9)}}}
		if err := w.Write(frame.Tick, &frame.State, frame.Seats); err != nil {
			tb.Fatal(err)
		}
		frames = append(frames, frame)
	}
	w.Close()
	return pieces, frames
}

func open[S any](data []byte, parts ...replicate.Part[S]) (*record.Reader[S], error) {
	file, err := record.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return record.NewReader(file, parts...)
}

func wantFrame(t *testing.T, r *record.Reader[world], tick predict.Tick, got *record.Frame[world], want record.Frame[world]) {
	t.Helper()
	if err := r.Read(tick, got); err != nil || got.Tick != want.Tick || got.State.score != want.State.score ||
		!slices.Equal(got.State.ships, want.State.ships) || !slices.Equal(got.State.bangs, want.State.bangs) || !slices.Equal(got.Seats, want.Seats) {
		t.Fatalf("tick %d is\n%+v, with the error %v; want\n%+v", tick, *got, err, want)
	}
}

func TestEveryTickIsReadAsWrittenInAnyOrder(t *testing.T) {
	for seed := range uint64(30) {
		pieces, frames := play(t, seed, 1+int(seed)*5)
		r, err := open(slices.Concat(pieces...), parts...)
		if err != nil || !r.Finished || r.Verify() != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		var got record.Frame[world]
		for _, i := range rand.New(rand.NewPCG(seed, 1)).Perm(len(frames)) {
			wantFrame(t, r, predict.Tick(i), &got, frames[i])
		}
		wantFrame(t, r, -5, &got, frames[0])
		wantFrame(t, r, 1<<50, &got, frames[len(frames)-1])
	}
}

func TestAFileCutShortPlaysUpToItsLastWholeChunk(t *testing.T) {
	pieces, frames := play(t, 1, 50)
	whole, header := slices.Concat(pieces...), len(pieces[0])
	for size := range whole {
		r, err := open(whole[:size], parts...)
		if size < header+len(pieces[1]) {
			if !errors.Is(err, record.ErrEmpty) && !errors.Is(err, record.ErrForeign) {
				t.Fatalf("%d bytes give the error %v", size, err)
			}
			continue
		} else if err != nil || r.Finished {
			t.Fatalf("%d bytes of %d give the error %v, or count as finished", size, len(whole), err)
		}
		_, last := r.Span()
		if size >= header+len(pieces[1])+len(pieces[2]) && last < 39 {
			t.Fatalf("%d bytes play only to tick %d", size, last)
		}
		wantFrame(t, r, last, new(record.Frame[world]), frames[last])
	}
	if r, err := open(slices.Concat(pieces[0], pieces[1], make([]byte, 4096)), parts...); err != nil || r.Finished {
		t.Errorf("zeros at the end, as a crash may leave, give the error %v", err)
	}
}

func TestAPieceThatIsLeftOutLeavesAGap(t *testing.T) {
	pieces, frames := play(t, 2, 60)
	r, err := open(slices.Concat(slices.Delete(pieces, 2, 3)...), parts...)
	if err != nil || r.Next(19) != 19 || r.Next(20) != 40 {
		t.Fatalf("the error is %v, or the gap is not from 20 to 40", err)
	}
	wantFrame(t, r, 30, new(record.Frame[world]), frames[19])
	wantFrame(t, r, 40, new(record.Frame[world]), frames[40])
}

func TestAnyDamagedByteIsNoticed(t *testing.T) {
	pieces, _ := play(t, 3, 30)
	whole := slices.Concat(pieces[:len(pieces)-1]...)
	for i := range whole {
		spoilt := slices.Clone(whole)
		spoilt[i] ^= 0x10
		r, err := open(spoilt, parts...)
		if err == nil {
			err = r.Verify()
		}
		if want := []error{record.ErrForeign, record.ErrLater, record.ErrDamaged}[min(max(i/2-3, 0), 2)]; !errors.Is(err, want) {
			t.Fatalf("byte %d: got %v, want %v", i, err, want)
		}
	}
	if _, err := record.Open(bytes.NewReader(whole), record.MaxSize+1); !errors.Is(err, record.ErrTooLarge) {
		t.Errorf("an oversized file gives %v", err)
	}
}

func TestFieldsAreMatchedByName(t *testing.T) {
	pieces, frames := play(t, 4, 10)
	was := frames[9].State.ships
	type (
		ship struct {
			Shield, Hull int64
			ID           uint64 `net:"id"`
		}
		mine  struct{ Armed bool }
		later struct {
			ships []ship
			mines []mine
		}
	)
	r, err := open(slices.Concat(pieces...),
		&replicate.Events[later, mine]{Of: func(l *later) *[]mine { return &l.mines }},
		&replicate.Exact[later, ship]{Of: func(l *later) *[]ship { return &l.ships }})
	if err != nil {
		t.Fatal(err)
	}
	var got record.Frame[later]
	var want later
	for _, s := range was {
		want.ships = append(want.ships, ship{Hull: int64(s.Hull), ID: uint64(s.ID)})
	}
	if err := r.Read(9, &got); err != nil || len(was) == 0 || !reflect.DeepEqual(got.State, want) {
		t.Errorf("got %+v, %v; want %+v", got.State, err, want)
	}
}

func TestAListOutOfOrderIsRefused(t *testing.T) {
	w, err := record.NewWriter(record.Header{TickRate: rate}, func(record.Piece) {}, parts...)
	if err != nil || w.Write(0, &world{ships: []ship{{ID: 2}, {ID: 2}}}, nil) == nil {
		t.Errorf("it was written, or the writer failed: %v", err)
	}
}
