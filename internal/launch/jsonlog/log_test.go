package jsonlog

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/predict"
)

func assertFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds (%v)\n%s\nwant\n%s", err, got, want)
	}
}

func TestTheTickLogHasTheWorldAsItWasAtEachWriteWithoutWaitingForClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "ticks.jsonl")
		log, err := Create("tick log", path)
		if err != nil {
			t.Fatal(err)
		}
		world := &game.World{State: game.State{Tick: 90, Units: []game.Unit{
			{ID: 1, Player: 1, Hull: 100, Motion: game.Motion{Pos: game.At(10.5, 20)}},
			{ID: 7, Player: 2, Hull: 5, Motion: game.Motion{Pos: game.Vec{X: 1, Y: 255}}},
		}}}
		log.WriteTick(world)
		clear(world.Units)
		time.Sleep(33 * time.Millisecond)
		log.WriteTick(&game.World{State: game.State{Tick: 91}})
		synctest.Wait()

		const want = `{"t":946684800.000000,"tick":90,"units":[[1,1,10.5000,20.0000,100],[7,2,0.0039,0.9961,5]]}
{"t":946684800.033000,"tick":91,"units":[]}
`
		assertFile(t, path, want)
		err = log.Close()
		log.WriteTick(world)
		if err := errors.Join(err, log.Close()); err != nil {
			t.Error(err)
		}
		assertFile(t, path, want)
	})
}

func TestTheFrameLogHasWhatWasDrawnAndOrdered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "frames.jsonl")
		log, err := Create("frame log", path)
		if err != nil {
			t.Fatal(err)
		}
		view := &online.View{
			OwnTick: 93.4, RemoteTick: -0.25, Ordered: []game.UnitID{1, 2},
			Units: []online.Unit{{ID: 1, Player: 3, Hull: 40, Pos: predict.Vec{X: 1.23456, Y: 2}}},
		}
		log.WriteFrame(view)
		clear(view.Ordered)
		log.WriteFrame(&online.View{OwnTick: math.NaN(), RemoteTick: math.Inf(1)})
		if err := log.Close(); err != nil {
			t.Error(err)
		}
		assertFile(t, path, `{"t":946684800.000000,"own_tick":93.4000,"remote_tick":-0.2500,"ordered":[1,2],"units":[[1,3,1.2346,2.0000,40]]}
{"t":946684800.000000,"own_tick":null,"remote_tick":null,"units":[]}
`)
	})
}

func TestALogThatCannotBeCreatedSaysSoAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "log")
	if _, err := Create("tick log", path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestAnyPlaceIsValidJSONToFourDecimals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64().Draw(t, "x")
		line := (&entry{units: []unit{{x: x}}}).appendLine(nil)
		var got struct{ Units [1][5]float64 }
		if err := json.Unmarshal(line, &got); err != nil || math.Abs(got.Units[0][2]-x) > 0.0001 {
			t.Fatalf("%v was logged as %s: %v", x, line, err)
		}
	})
}

func BenchmarkFormatThousandUnits(b *testing.B) {
	e := newEntry()
	for i := range game.UnitID(1000) {
		e.units = append(e.units, unit{id: i, player: 1, x: float64(i) / 7, y: float64(i) / 11, hull: 100})
	}
	var line []byte
	b.ReportAllocs()
	for b.Loop() {
		line = e.appendLine(line[:0])
	}
}
