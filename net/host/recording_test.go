package host_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/local"
	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// A race is over at its finishTick. Its noise makes a replay of several slices.
type (
	race struct {
		clock clock
		marks []mark // which are not sent
	}

	mark struct {
		ID uint8 `net:"id"`
	}

	clock struct {
		Tick  predict.Tick
		Noise [40]uint64
	}
)

const finishTick = 300

var racing = &sim.Game[race, sim.None, sim.None]{
	Name: "race", Lobby: lobby.Rules{Players: 1},
	Parts: []replicate.Part[race]{&replicate.Value[race, clock]{Of: func(r *race) *clock { return &r.clock }}},
	Step: func(r *race, step *sim.Step[sim.None, sim.None]) {
		r.clock.Tick = step.Tick
		for i := range r.clock.Noise {
			r.clock.Noise[i] = uint64(step.Tick*step.Tick+predict.Tick(i)) * 0x9e3779b97f4a7c15 * uint64(i+1)
		}
	},
	Over: func(r *race) bool { return r.clock.Tick >= finishTick },
}

func succeed[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAPlayerGetsTheReplayOnceTheMatchIsOverAndNeverBefore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := record.Folder{Path: filepath.Join(t.TempDir(), "replays")}
		h := succeed(local.Start(racing, host.Options{Record: folder.Path}))
		options := h.ClientOptions()
		options.Name, options.Replays, options.Link = "Ada", true, link.New(link.Conditions{RTT: 100 * time.Millisecond, Loss: 0.02}, 1)
		c, started := succeed(client.Dial(t.Context(), racing, options)), time.Now()
		for c.Replay() == nil || !c.Replay().Whole {
			time.Sleep(20 * time.Millisecond)
			c.Frame()
			if played := time.Since(started); c.Replay() != nil && played < 9*time.Second || played > time.Minute {
				t.Fatalf("after %v the client has the replay %v", played, c.Replay() != nil)
			}
		}
		c.Close()
		if err := h.Close(); err != nil {
			t.Fatal(err)
		}

		data, saved := c.Replay().Data, succeed(folder.List())
		path := filepath.Join(folder.Path, saved[0].Name())
		if len(saved) != 1 || !bytes.Equal(data, succeed(os.ReadFile(path))) || c.Replay().Match != 1 || len(data) < 32<<10 {
			t.Fatalf("the host saved %d replays, and the client has %d bytes of match %d", len(saved), len(data), c.Replay().Match)
		}
		reader := succeed(record.NewReader(succeed(record.Open(bytes.NewReader(data), int64(len(data)))), racing.Parts...))
		var frame record.Frame[race]
		if err := reader.Read(1<<30, &frame); err != nil || frame.State.clock.Tick != finishTick || !reader.Finished {
			t.Fatalf("it ends at tick %d, with the error %v", frame.State.clock.Tick, err)
		}
		if seat := frame.Seats[0]; seat.Name != "Ada" || !seat.Connected || seat.RoundTrip < 90 || seat.RoundTrip > 140 {
			t.Errorf("its seat is %+v", seat)
		}

		// Any game can watch it.
		s := succeed(local.Watch(t.Context(), racing, path))
		var seen []predict.Tick
		for range 12 {
			time.Sleep(time.Second)
			seen = append(seen, s.Frame().State.clock.Tick)
		}
		if err := s.Close(); err != nil || !slices.IsSorted(seen[:9]) || seen[8] < 260 || seen[11] > 90 {
			t.Errorf("a viewer sees the ticks %v, and ends with the error %v", seen, err)
		}
	})
}

func TestADelayedSpectatorIsSentOnlyWhatIsOldEnoughAndNoSnapshot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const delay = 4 * time.Second
		var tick atomic.Int64
		observed := *racing
		observed.OnTick = func(r *race) { tick.Store(int64(r.clock.Tick)) }
		h := succeed(local.Start(&observed, host.Options{Spectators: true, SpectatorDelay: delay}))
		defer h.Close()
		player := succeed(client.Dial(t.Context(), racing, h.ClientOptions()))
		defer player.Close()
		spectator := succeed(client.Dial(t.Context(), racing, h.ClientOptions()))
		defer spectator.Close()

		var early predict.Tick // the last that it had while the match went on
		for replay, started := spectator.Replay(), time.Now(); !replay.Whole; time.Sleep(20 * time.Millisecond) {
			player.Frame()
			now := predict.Tick(tick.Load())
			if spectator.Frame() != nil || !replay.Watching || replay.Delay != delay || time.Since(started) > time.Minute {
				t.Fatalf("at tick %d the spectator has a frame, or is not told that it is watching", now)
			}
			if file, err := record.Open(bytes.NewReader(replay.Data), int64(len(replay.Data))); err == nil && now < finishTick-1 {
				if _, early = file.Span(); now-early < 4*sim.DefaultTickRate-1 {
					t.Fatalf("at tick %d the spectator has tick %d", now, early)
				}
			}
		}
		if early == 0 || player.Replay() != nil {
			t.Errorf("it had up to tick %d during the match, or the player has a replay that it did not ask for", early)
		}

		first := spectator.Replay()
		player.Rematch()
		for range 50 {
			time.Sleep(20 * time.Millisecond)
			player.Frame()
			spectator.Frame()
		}
		if next := spectator.Replay(); next == first || !next.Watching || len(next.Data) > 2000 {
			t.Errorf("of the rematch it has %d bytes, want only the header", len(next.Data))
		}
	})
}

func TestAReplayThatFailsInMidMatchShowsASpectatorNothingEarly(t *testing.T) {
	spoilt := *racing
	spoilt.Stored = []replicate.Part[race]{&replicate.Exact[race, mark]{Of: func(r *race) *[]mark { return &r.marks }}}
	spoilt.Store = func(r *race) {
		if r.clock.Tick > 130 {
			r.marks = []mark{{2}, {1}} // out of order
		}
	}
	synctest.Test(t, func(t *testing.T) {
		h := succeed(local.Start(&spoilt, host.Options{Spectators: true, SpectatorDelay: time.Minute}))
		defer h.Close()
		player := succeed(client.Dial(t.Context(), racing, h.ClientOptions()))
		defer player.Close()
		spectator := succeed(client.Dial(t.Context(), racing, h.ClientOptions()))
		defer spectator.Close()
		for started := time.Now(); !spectator.Replay().Whole; time.Sleep(20 * time.Millisecond) {
			spectator.Frame()
			now, data := player.Frame().State.clock.Tick, spectator.Replay().Data
			if _, err := record.Open(bytes.NewReader(data), int64(len(data))); err == nil && now < finishTick-30 || time.Since(started) > time.Minute {
				t.Fatalf("at tick %d the spectator has %d bytes", now, len(data))
			}
		}
	})
}

func TestAReplayOfWhichNoTickCouldBeWrittenLeavesNoFile(t *testing.T) {
	for _, room := range []int64{1, 2000} { // for nothing, and for only the header
		synctest.Test(t, func(t *testing.T) {
			folder, failed := record.Folder{Path: t.TempDir()}, make(chan error, 1)
			h := succeed(local.Start(racing, host.Options{Record: folder.Path, RecordLimit: room, RecordFailed: func(err error) { failed <- err }}))
			defer h.Close()
			player := succeed(client.Dial(t.Context(), racing, h.ClientOptions()))
			defer player.Close()
			if err, left := <-failed, succeed(folder.List()); len(left) > 0 {
				t.Errorf("after %q there is a file of %d bytes", err, left[0].Size())
			}
		})
	}
}
