package online

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
)

const recordingFile = "testdata/match.json.gz"

var rerecord = flag.Bool("record", false, "have bots play the recorded match again")

// recording is every order of a match, and the hash of the states that they led to.
type recording struct {
	Ticks  game.Tick
	Orders map[game.Tick][]game.Order
	Hash   string
}

// playOut runs a two against two to its end, and returns the hash of a state from each second.
func playOut(t *testing.T, orders func(*game.World) []game.Order) (hash string, ticks game.Tick) {
	t.Helper()
	board, err := scenario.LoadMap("crossroads")
	if err != nil {
		t.Fatal(err)
	}
	world, err := game.NewMatch(game.Setup{Map: board, Teams: []game.Team{1, 2, 1, 2}})
	if err != nil {
		t.Fatal(err)
	}
	sum := sha256.New()
	for !world.Result().Over() {
		if world.Step(orders(world)); world.Tick%30 == 0 {
			fmt.Fprintln(sum, world.Units, world.Status(1))
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), world.Tick
}

// Own units are coded against the rules, so every platform must step them alike.
// CI also runs this as wasm.
func TestARecordedMatchGivesTheSameStateEverywhere(t *testing.T) {
	long(t)
	if *rerecord {
		recordAgain(t)
	}
	file, err := os.ReadFile(recordingFile)
	if err != nil {
		t.Fatal(err)
	}
	var r recording
	if text, err := gzip.NewReader(bytes.NewReader(file)); err != nil || json.NewDecoder(text).Decode(&r) != nil {
		t.Fatalf("%s is damaged", recordingFile)
	}
	if hash, ticks := playOut(t, func(w *game.World) []game.Order { return r.Orders[w.Tick] }); hash != r.Hash {
		t.Errorf("%d ticks gave %s, and now %d give %s; if the rules were meant to change, run this test with -record", r.Ticks, r.Hash, ticks, hash)
	}
}

func recordAgain(t *testing.T) {
	t.Helper()
	r := recording{Orders: map[game.Tick][]game.Order{}}
	var bots [game.MaxPlayers + 1]*bot.Bot
	r.Hash, r.Ticks = playOut(t, func(w *game.World) []game.Order {
		for p := game.Player(1); p <= game.MaxPlayers; p++ {
			if bots[p] == nil {
				bots[p] = bot.New(&w.Rules, p, bot.Hard, uint64(p))
			}
			if !bots[p].Due(w.Tick) {
				continue
			}
			var seen game.Observation
			w.Observe(p, &seen)
			for _, o := range bots[p].Think(&seen) {
				o.Units = slices.Clone(o.Units)
				r.Orders[w.Tick] = append(r.Orders[w.Tick], o)
			}
		}
		return r.Orders[w.Tick]
	})

	var file bytes.Buffer
	text := gzip.NewWriter(&file)
	if json.NewEncoder(text).Encode(r) != nil || text.Close() != nil || os.WriteFile(recordingFile, file.Bytes(), 0o644) != nil {
		t.Fatalf("cannot write %s", recordingFile)
	}
}
