package online

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/net/link"
)

func TestAPlayerTakesCommandOfAnySeatAndBotsPlayTheRest(t *testing.T) {
	const from = 4000
	replay := must(OpenReplay("testdata/version1.replay"))
	resume, then := must(replay.Resume(from, them)), must(replay.At(from)).Status(them)
	if _, err := replay.Resume(from, 3); err == nil || !strings.Contains(err.Error(), "no player 3") {
		t.Errorf("a seat that nobody had gives the error %v", err)
	}
	check(replay.Close())

	synctest.Test(t, func(t *testing.T) {
		options := HostOptions{Resume: resume, Bots: bot.Hard}
		options.Record = t.TempDir()
		h := must(Start(options))
		joining := h.ClientOptions()
		joining.Link = link.New(link.Conditions{RTT: 200 * time.Millisecond}, 1)
		c := must(Dial(t.Context(), joining))
		view := c.Frame()
		if view.Player != them || view.RemoteTick < from || view.OwnTick > from+60 || view.Status.Scores[them] < then.Scores[them] || !view.Seats[us].Bot {
			t.Fatalf("it plays %d from tick %v, with the scores %v", view.Player, view.OwnTick, view.Status.Scores)
		}
		home := game.Order{Verb: game.Move, To: view.Rules.Starts[them-1]}
		for _, u := range view.Units {
			home.Units = append(home.Units, u.ID)
		}
		check(c.Order(home))
		for range 500 {
			time.Sleep(20 * time.Millisecond)
			view = c.Frame()
		}
		if view.Stats.ResponseFrames != 1 || c.Err() != nil {
			t.Errorf("the order showed after %d frames, and the error is %v", view.Stats.ResponseFrames, c.Err())
		}
		c.Close()
		check(h.Close())

		// It is a match like any other, and so can itself be played on from.
		again := must(OpenReplay(must(filepath.Glob(filepath.Join(options.Record, "*")))[0]))
		defer again.Close()
		first, last := again.Ticks()
		orders := map[game.Player]int{}
		for tick := first; tick <= last; tick++ {
			for _, o := range must(again.At(tick)).Orders {
				orders[o.Player]++
			}
		}
		if first != from || last < from+300 || orders[them] != 1 || orders[us] == 0 {
			t.Errorf("its replay runs from tick %d to %d, with the orders %v", first, last, orders)
		}
	})
}
