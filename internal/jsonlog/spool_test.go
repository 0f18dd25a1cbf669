package jsonlog

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
)

// pipedLog returns a log whose file stalls until the other end is read.
func pipedLog() (*TickLog, *io.PipeReader) {
	r, w := io.Pipe()
	return &TickLog{newSpool("tick log", w, appendTickFields)}, r
}

func TestAStallDropsWholeLinesPastTheBoundAndCloseCountsThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const extra = 25
		log, r := pipedLog()
		log.Write(&game.World{})
		synctest.Wait() // the writer is now stuck with tick 0
		for tick := range game.Tick(maxWaitingLines + extra) {
			log.Write(&game.World{Tick: tick + 1})
		}
		closed := make(chan error)
		go func() { closed <- log.Close() }()

		var next game.Tick
		for lines := bufio.NewScanner(r); lines.Scan(); next++ {
			var line struct{ Tick game.Tick }
			if err := json.Unmarshal(lines.Bytes(), &line); err != nil || line.Tick != next {
				t.Fatalf("line %d is %s: %v", next, lines.Bytes(), err)
			}
		}
		err := <-closed
		if next != maxWaitingLines+1 || !strings.Contains(fmt.Sprint(err), fmt.Sprint("dropped: ", extra)) {
			t.Errorf("%d lines were written, and Close() = %v", next, err)
		}
	})
}

func TestAStallThatNeverEndsHoldsNeitherMuchMemoryNorClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log, _ := pipedLog()
		world := &game.World{Units: make([]game.Unit, game.MaxUnits)}
		for range 150 {
			log.Write(world)
		}
		if held := log.spool.waitingBytes.Load(); held > maxWaitingBytes+1<<20 {
			t.Errorf("%d bytes are waiting", held)
		}
		start := time.Now()
		if err := log.Close(); !strings.Contains(fmt.Sprint(err), "dropped: 150") || time.Since(start) != closePatience {
			t.Errorf("Close() = %v after %v", err, time.Since(start))
		}
	})
}

func TestCloseReportsAWriteError(t *testing.T) {
	full := errors.New("disk full")
	log, r := pipedLog()
	r.CloseWithError(full)
	for range 2 * maxWaitingLines {
		log.Write(&game.World{})
	}
	if err := log.Close(); !errors.Is(err, full) {
		t.Errorf("Close() = %v", err)
	}
}
