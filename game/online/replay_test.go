package online

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// recorder steps a match and records it, as a host does.
type recorder struct {
	state  *state
	writer *record.Writer[state]
	step   simStep
	seats  []record.Seat
	file   []byte
}

func newRecorder(s *state) *recorder {
	r := &recorder{state: s}
	for _, p := range s.match.players {
		r.step.Seats = append(r.step.Seats, sim.Seat[sim.None]{Seat: lobby.Seat{Player: sim.Player(p)}, Unattended: true})
		r.seats = append(r.seats, record.Seat{Player: sim.Player(p), Name: "Hard bot", Bot: true})
	}
	info, match, err := share(s)
	check(err)
	header := record.Header{Game: Name, TickRate: int(s.world.Rules.TickRate), Info: info}
	r.writer = must(record.NewWriter(header, func(p record.Piece) { r.file = append(r.file, p.Bytes()...) }, match.Stored...))
	r.write()
	return r
}

func (r *recorder) write() {
	r.state.store()
	check(r.writer.Write(predict.Tick(r.state.world.Tick), r.state, r.seats))
}

func (r *recorder) open() *Replay {
	r.writer.Close()
	return must(ReadReplay(bytes.NewReader(r.file), int64(len(r.file))))
}

// botDuel returns a match between two hard bots, at tick 0.
func botDuel(seed uint64) *state {
	board := must(scenario.LoadMap(scenario.MapNames()[int(seed)%len(scenario.MapNames())]))
	s := &state{world: must(game.NewMatch(game.Setup{Map: board, Teams: []game.Team{1, 2}})), title: board.Name, match: &hosted{players: []game.Player{1, 2}}}
	for _, p := range s.match.players {
		s.match.standIns[p] = &botSeat{bot: bot.New(&s.world.Rules, p, bot.Hard, seed+uint64(p)), player: p}
	}
	return s
}

// duel is one that has been played out, with the orders of each tick.
var duel = sync.OnceValues(func() (*recorder, map[game.Tick][]game.Order) {
	r, orders := newRecorder(botDuel(0)), map[game.Tick][]game.Order{}
	for world := r.state.world; !world.Result().Over(); r.write() {
		stepWorld(r.state, &r.step)
		for _, o := range r.state.match.orders {
			o.Units = slices.Clone(o.Units)
			orders[world.Tick] = append(orders[world.Tick], o)
		}
	}
	r.writer.Close()
	return r, orders
})

func openDuel() *Replay {
	r, _ := duel()
	return must(ReadReplay(bytes.NewReader(r.file), int64(len(r.file))))
}

func TestADuelsReplayIsUnderAMegabyteAndPlaysOnFromAnyTick(t *testing.T) {
	long(t)
	r, orders := duel()
	replay := openDuel()
	_, last := replay.Ticks()
	if t.Logf("%d bytes for %d ticks", len(r.file), last); len(r.file) >= 1_000_000 || last != r.state.world.Tick {
		t.Errorf("it has %d bytes, and ends at tick %d of %d", len(r.file), last, r.state.world.Tick)
	}
	// A world that is rebuilt from one tick of it comes to each later one.
	for rng, n := rand.New(rand.NewPCG(1, 2)), 0; n < 20; n++ {
		world := game.NewWorld(*replay.Rules)
		world.Restore(must(replay.At(game.Tick(rng.IntN(int(last))))).State)
		for end := min(world.Tick+150, last); world.Tick < end; {
			world.Step(orders[world.Tick+1])
			want := must(replay.At(world.Tick))
			if world.Ledger != want.Ledger || !slices.Equal(world.Pending, want.Pending) || len(want.Orders) != len(orders[world.Tick]) ||
				!slices.EqualFunc(world.Units, want.Units, func(u, want game.Unit) bool { u.Velocity = game.Vec{}; return u == want }) {
				t.Fatalf("at tick %d a restored world is\n%+v, want\n%+v", world.Tick, world.State, *want.State)
			}
			for i := range world.Units {
				if u := &world.Units[i]; want.Sees(us, u) != world.Sees(us, i) {
					t.Fatalf("at tick %d the replay is wrong about whether unit %d is in sight", world.Tick, u.ID)
				}
			}
		}
	}
}

func TestAScreenShowsEachDeathOnceAndNothingThatTheFogHid(t *testing.T) {
	long(t)
	replay := openDuel()
	_, last := replay.Ticks()
	truth, fogged := replay.NewScreen(), replay.NewScreen()
	var died [game.MaxPlayers + 1]int32
	hidden := 0
	for at := predict.Moment(0); at < predict.Moment(last+8); at += 7.7 {
		all, seen := must(truth.Show(at, Viewpoint{Player: us})), must(fogged.Show(at, Viewpoint{Player: us, Fog: true}))
		for _, e := range all.Events {
			if e.Kind == Died {
				died[e.Player]++
			}
		}
		tick := must(replay.At(game.Tick(at)))
		for i := range tick.Units {
			if u := &tick.Units[i]; all.Find(u.ID) == nil || (seen.Find(u.ID) != nil) != tick.Sees(us, u) {
				t.Fatalf("at %v unit %d is missing, or shows through the fog", at, u.ID)
			}
		}
		hidden += len(all.Units) - len(seen.Units)
	}
	status := must(replay.At(last)).Status(us)
	for _, p := range []game.Player{us, them} {
		if lost := status.Tallies[p].Lost; lost == 0 || hidden == 0 || died[p] < lost || died[p] > lost && !status.Out[p] {
			t.Errorf("player %d lost %d units, and %d were shown dying", p, lost, died[p])
		}
	}
	if back := must(truth.Show(predict.Moment(last-1), Viewpoint{Player: us})); len(back.Events) > 0 {
		t.Errorf("going backward gave the events %v", back.Events)
	}
}

func TestAChronicleEndsWithTheResultAndMarksFightsAndCaptures(t *testing.T) {
	r, _ := duel()
	c := must(openDuel().NewChronicle())
	for must(c.Extend()) {
	}
	final, seconds := c.Samples[len(c.Samples)-1], int(r.state.world.Tick/30)
	if final.Tick != r.state.world.Tick || final.Scores != r.state.world.Status(us).Scores || len(c.Samples) < seconds || len(c.Samples) > seconds+2 {
		t.Errorf("%d samples of %d seconds end in %+v", len(c.Samples), seconds, final)
	}
	if !slices.ContainsFunc(c.Samples, func(s Sample) bool { return s.Captor != game.Neutral }) ||
		!slices.ContainsFunc(c.Samples, func(s Sample) bool { return s.Deaths > 0 && s.Damage > 0 && s.Armies[us] > 0 }) {
		t.Error("it has no capture, or no fight")
	}
}

func TestAScreenNamesThePlayersFromTheFirstTick(t *testing.T) {
	r := newRecorder(botDuel(0))
	r.seats[0].Name, r.seats[0].Bot = "Ada", false
	stepWorld(r.state, &r.step)
	r.write()
	if seat := must(r.open().NewScreen().Show(0, Viewpoint{Player: us})).Seats[us]; seat.Name != "Ada" || seat.Bot {
		t.Errorf("the first seat is %+v", seat)
	}
}

func TestAResignationIsNoFight(t *testing.T) {
	r := newRecorder(botDuel(0))
	r.state.world.Concede(r.state.world.Rules.Team(them))
	stepWorld(r.state, &r.step)
	r.write()
	c := must(r.open().NewChronicle())
	for must(c.Extend()) {
	}
	if first, last := c.Samples[0], c.Samples[len(c.Samples)-1]; first.Armies[them] == 0 || last.Armies[them] != 0 || last.Damage != 0 || last.Deaths != 0 {
		t.Errorf("it went from %+v to %+v", first, last)
	}
}

// The file is never written again: it stands for the replays that players have kept.
func TestAReplayOfVersion1OpensWhole(t *testing.T) {
	const path = "testdata/version1.replay"
	replay := must(OpenReplay(path))
	defer replay.Close()
	sum, spells := sha256.New(), 0
	_, last := replay.Ticks()
	for tick := game.Tick(0); tick <= last; tick = game.Tick(replay.Next(predict.Tick(tick + 1))) {
		// Fields are named one by one, so that adding one changes nothing, and renaming one fails.
		at := must(replay.At(tick))
		for i := range at.Units {
			u := &at.Units[i]
			fmt.Fprintln(sum, u.ID, u.Player, u.Kind, u.Pos, u.Facing, u.Hull, u.Shield, u.Task, u.Firing, u.Target, u.Goal, u.Offset, u.Act.Doing, u.Ready, u.Born(), at.Sees(us, u))
		}
		for _, s := range slices.Concat(at.Spells, at.Pending) {
			spells++
			fmt.Fprintln(sum, s.Caster, s.Kind, s.Since, s.From, s.To, s.Hit)
		}
		for _, o := range at.Orders {
			fmt.Fprintln(sum, o.Player, o.Verb, o.Unit, o.Units, o.To)
		}
		status := at.Status(them)
		fmt.Fprintln(sum, status.Scores, status.Wells[0].Owner, status.Economy.Energy, status.Economy.Queue, status.Tallies[us].Built, at.Seats[1].Name)
	}
	width, _ := replay.Rules.Terrain.Size()
	got := fmt.Sprintf("%s, %d wide, %s, to tick %d, %d spells, %.8x", replay.Title, width, replay.Rules.Kinds.Stats(1).Name, last, spells, sum.Sum(nil))
	if want := "crossroads, 73 wide, Lancer, to tick 4500, 288 spells, 51eeeba52feaedf3"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// BenchmarkRecording puts the cost of recording a tick beside that of stepping it and coding it for one client.
func BenchmarkRecording(b *testing.B) {
	for _, units := range []int{200, 1000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) {
			for b.Loop() {
				var r *recorder
				var recording time.Duration
				const seconds = 30
				start := time.Now()
				brawl(b, units, seconds, nil, func(view *state) {
					began := time.Now()
					if r == nil {
						r = newRecorder(&state{world: view.world, match: &hosted{players: []game.Player{us, them}}})
					} else {
						r.write()
					}
					recording += time.Since(began)
				})
				b.ReportMetric(float64(recording.Microseconds())/seconds/30, "µs/tick")
				b.ReportMetric(float64(recording)/float64(time.Since(start)-recording), "recording/rest")
				replay, slowest := r.open(), time.Duration(0)
				for _, tick := range rand.New(rand.NewPCG(1, 2)).Perm(seconds * 30)[:50] {
					began := time.Now()
					must(replay.At(game.Tick(tick)))
					slowest = max(slowest, time.Since(began))
				}
				b.ReportMetric(float64(len(r.file))/seconds/1000, "kB/s")
				b.ReportMetric(slowest.Seconds()*1000, "ms/slowest-seek")
			}
		})
	}
}

func TestACastHasLandedOnceItIsNoLongerPending(t *testing.T) {
	replay, landings := openDuel(), 0
	_, last := replay.Ticks()
	for tick := range last {
		was, now := must(replay.At(tick)), must(replay.At(tick+1))
		for spell, landed := range now.castsAfter(was) {
			if landed == slices.Contains(now.Pending, spell) {
				t.Fatalf("at tick %d it is %v that %+v has landed", now.Tick, landed, spell)
			} else if landed {
				landings++
			}
		}
	}
	if landings == 0 {
		t.Error("no cast landed")
	}
}
