package replicate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

type note struct {
	ID   uint32 `net:"id"`
	Text string `net:"max=250"`
}

type notice struct {
	Text string `net:"max=250"`
}

type board struct {
	notes   []note
	notices []notice
	noise   struct{ Words [64]uint64 }
}

// boardPair is both ends of a game whose entities and events are of any size.
type boardPair struct {
	t *testing.T
	board
	list    *Tracked[board, note]
	events  *Events[board, notice]
	encoder *Encoder[board, int]
	decoder *Decoder[board, int]
}

func newBoardPair(t *testing.T, notes ...note) *boardPair {
	t.Helper()
	p := &boardPair{
		t: t, board: board{notes: notes},
		list:   &Tracked[board, note]{Of: func(b *board) *[]note { return &b.notes }, Max: 4},
		events: &Events[board, notice]{Of: func(b *board) *[]notice { return &b.notices }},
	}
	schema, err := NewSchema(toyRate, p.list, p.events,
		&Value[board, struct{ Words [64]uint64 }]{Of: func(b *board) *struct{ Words [64]uint64 } { return &b.noise }})
	p.check(err)
	var first []byte
	p.encoder, first, err = NewEncoder[board, int](schema, nil, 0, 0, &p.board)
	p.check(err)
	p.decoder, err = NewDecoder[board, int](schema, nil, 0, first)
	p.check(err)
	return p
}

func (p *boardPair) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// send takes a step and makes one block, which is decoded unless it is lost.
func (p *boardPair) send(room int, lost bool) {
	p.t.Helper()
	tick := p.encoder.queue.tick + 1
	p.check(p.encoder.Prepare(tick, &p.board))
	if seq, block := p.encoder.Next(room); !lost {
		p.check(p.decoder.Decode(seq, tick, block))
	}
}

// play sends so many blocks over a perfect link, and returns what the client then has.
func (p *boardPair) play(blocks, room int) (notes []note) {
	p.t.Helper()
	for range blocks {
		p.send(room, false)
		p.encoder.Acknowledge(p.decoder.Ack())
	}
	for _, s := range Samples(p.decoder, p.list) {
		notes = append(notes, s.Entity)
	}
	return notes
}

var longText = strings.Repeat("x", 250)

func TestAnUpdateThatWasTooLargeIsSentOnceItIsSmall(t *testing.T) {
	for name, then := range map[string][]note{"gone": nil, "shortened": {{1, "short"}}} {
		p := newBoardPair(t, note{ID: 1})
		p.notes[0].Text = longText
		p.play(3, MinBlock)
		p.notes = then
		if got := p.play(3, MinBlock); !slices.Equal(got, then) {
			t.Errorf("%s: the client has %v", name, got)
		}
	}
}

func TestABusyStateLeavesRoomForALargeUpdate(t *testing.T) {
	p, rng := newBoardPair(t, note{ID: 1}), rand.New(rand.NewPCG(1, 1))
	for tick := range 20 {
		if tick == 10 {
			p.notes[0].Text = longText[:200]
		}
		for i := range p.noise.Words {
			p.noise.Words[i] = rng.Uint64() // the state takes most of a block
		}
		p.decoder.Given(0) // an order to answer makes the state due on every tick
		p.encoder.Applied(0, Outcome{Tick: p.encoder.queue.tick + 1})
		p.play(1, 700)
	}
	if got := p.play(0, 0); !slices.Equal(got, p.notes) {
		t.Errorf("the client has %v", got)
	}
}

func TestAnEventThatIsTooLargeHoldsUpNoOther(t *testing.T) {
	p := newBoardPair(t)
	p.notices = []notice{{longText}, {"short"}}
	p.send(MinBlock, false)
	if got := Happened(p.decoder, p.events); len(got) != 1 || got[0].Event.Text != "short" {
		t.Errorf("heard %v", got)
	}
}

// Until the host hears of the losses, the client has many more entities than the list can hold.
func TestShortLivedEntitiesOutlastLostRemovals(t *testing.T) {
	p := newBoardPair(t)
	p.play(300, 1100) // the link proves clean, so nothing is sent twice
	for i := range uint32(20) {
		p.notes = []note{{ID: 4*i + 1}, {ID: 4*i + 2}, {ID: 4*i + 3}, {ID: 4*i + 4}}
		p.send(1100, i%2 == 1)
	}
	if got := p.play(3, 1100); !slices.Equal(got, p.notes) {
		t.Errorf("the client has %v, for %v", got, p.notes)
	}
}
