package online

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"slices"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// forgery is a few ticks of a real fight, to be changed and then written with sound checksums.
type forgery struct {
	info   matchInfo
	rules  *game.Rules
	first  game.Tick
	frames [3]record.Frame[state]
}

func newForgery(from *Replay, first game.Tick) *forgery {
	f := &forgery{rules: from.Rules, first: first}
	check(json.Unmarshal(from.Info, &f.info))
	for i := range f.frames {
		check(from.reader.Read(predict.Tick(f.first)+predict.Tick(i), &f.frames[i]))
		f.frames[i].State.stored.Tick = first + game.Tick(i)
	}
	return f
}

// alter sets one cell of a table, counting round and round.
func alter[S any](table *replicate.Table[S], s *S, cell int, value int64) {
	cells, from := table.Save(nil, s, func(string) int64 { return 0 }), make([]int, len(table.Columns))
	for i := range from {
		from[i] = i + 1
	}
	if len(cells) > 0 {
		cells[cell%len(cells)] = value
		_ = table.Load(s, cells, len(from)+1, from, []string{""}) // what it refuses, a reader will too
	}
}

// swamp fills a tick with so many casts, which no other tick has.
func swamp(s *stored, casts int) {
	for len(s.Pending) > 0 && len(s.Pending) < casts {
		spell := s.Pending[0]
		spell.Caster, spell.Since = game.UnitID(len(s.Pending)), s.Tick
		s.Pending = append(s.Pending, spell)
	}
}

// edit makes the changes that a script lists, each as three varints: where, which cell, and to what.
func (f *forgery) edit(script []byte) {
	tables := must(replicate.Tables(storedParts(f.rules)...))
	seats := must(replicate.Tables(&replicate.Exact[[]record.Seat, record.Seat]{Of: func(s *[]record.Seat) *[]record.Seat { return s }}))[0]
	next := func() int64 {
		n, size := binary.Varint(script)
		script = script[max(size, min(1, len(script))):]
		return n
	}
	for edits := 0; len(script) > 0 && edits < 16; edits++ {
		where, cell, value := int(uint8(next())), int(uint16(next())), next()
		switch frames := f.frames[where/16%len(f.frames):]; where % 16 {
		case 0:
			f.first = game.Tick(value)
		case 1:
			f.info.Teams[cell%len(f.info.Teams)] = game.Team(value)
		case 2:
			f.info.Starts, f.info.Wells = f.info.Starts[:cell%(len(f.info.Starts)+1)], f.info.Wells[:int(uint8(value))%(len(f.info.Wells)+1)]
		case 3:
			f.info.Walls = slices.Concat(f.info.Walls[:cell%(len(f.info.Walls)+1)], bytes.Repeat([]byte{0xff}, int(uint16(value))))
		case 4:
			for i := range frames {
				swamp(&frames[i].State.stored, cell)
			}
		case 5:
			for i := range frames {
				alter(seats, &frames[i].Seats, cell, value)
			}
		default:
			for i := range frames {
				alter(tables[(where%16-6)%len(tables)], &frames[i].State, cell, value)
			}
		}
	}
}

func (f *forgery) open() (*Replay, error) {
	var file []byte
	header := record.Header{Game: Name, TickRate: f.info.TickRate, Info: must(json.Marshal(&f.info))}
	w := must(record.NewWriter(header, func(p record.Piece) { file = append(file, p.Bytes()...) }, storedParts(f.rules)...))
	for i := range f.frames {
		if err := w.Write(predict.Tick(f.first)+predict.Tick(i), &f.frames[i].State, f.frames[i].Seats); err != nil {
			return nil, err
		}
	}
	w.Close()
	return ReadReplay(bytes.NewReader(file), int64(len(file)))
}

// FuzzReplay does all that a window can with a replay that anyone may have made.
func FuzzReplay(f *testing.F) {
	whole, start := must(OpenReplay("testdata/version1.replay")), game.Tick(4000)
	defer whole.Close()
	for len(must(whole.At(start)).Pending) == 0 {
		start++
	}
	original := must(newForgery(whole, start).open())
	script := func(numbers ...int64) (s []byte) {
		for _, n := range numbers {
			s = binary.AppendVarint(s, n)
		}
		return s
	}
	f.Add(script())
	f.Add(script(0, 0, 1<<39)) // a match that is a thousand years old
	f.Add(script(1, 1, 0))     // a player who is on no team
	f.Add(script(2, 1, 0))     // fewer starts than players
	f.Add(script(3, 0, 9999))  // all is wall
	f.Add(script(4, 16000, 0)) // a storm of casts

	f.Fuzz(func(t *testing.T, script []byte) {
		forged := newForgery(original, start)
		forged.edit(script)
		replay, err := forged.open()
		if err != nil {
			return
		}
		first, last := replay.Ticks()
		if replay.Time(predict.Tick(last)) < 0 {
			t.Fatalf("tick %d is before the match began", last)
		}
		for c, more := must(replay.NewChronicle()), true; more; {
			more, _ = c.Extend()
		}
		inquiry := NewInquiry(replay)
		for _, from := range []Viewpoint{{Player: us}, {Player: us, Fog: true, AsDrawn: true}, {Player: them, Fog: true, AsDrawn: true}} {
			screen := replay.NewScreen()
			for tick := first; tick <= last; tick++ {
				if _, err := screen.Show(predict.Moment(tick)+0.5, from); err != nil {
					return
				}
				inquiry.Incidents(tick)
			}
			inquiry.Flights(nil, from.Player, predict.Moment(first), predict.Moment(last))
		}
		if resume, err := replay.Resume(last, us); err == nil {
			playOn(t, resume)
		}
	})
}

// playOn takes a second of steps, with a bot in every seat.
func playOn(t *testing.T, resume *Resume) {
	t.Helper()
	g, setup, step := must(HostOptions{Resume: resume, Bots: bot.Hard}.Game()), sim.Setup{TickRate: int(resume.rules.TickRate)}, simStep{}
	if g.Lobby.Layout[resume.player-1] == 0 {
		t.Fatal("the seat that was asked for is closed")
	}
	for _, p := range resume.players {
		seat := lobby.Seat{Player: lobby.Player(p)}
		setup.Players, step.Seats = append(setup.Players, seat), append(step.Seats, sim.Seat[sim.None]{Seat: seat, Unattended: true})
	}
	s := must(g.New(setup))
	for range setup.TickRate {
		stepWorld(s, &step)
		s.store()
	}
}
