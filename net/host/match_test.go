package host

import (
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/sim"
)

func brokenStart(sim.Setup) (*int, error) { panic("no world") }

func TestAPanicOutsideATickFailsOnlyTheMatch(t *testing.T) {
	game := &ruleset.Game[int, sim.None, sim.None]{Game: &sim.Game[int, sim.None, sim.None]{New: brokenStart}}
	env := matchEnv{sync: Sync{}.withDefaults(sim.DefaultTickRate), lastID: new(atomic.Int64), counters: newCounters()}
	m, who := newMatch(game, lobby.Setup{Players: []lobby.Seat{{Player: 1}}}, env), new(member)
	m.sit(&slot{member: who, occupant: &occupant{player: 1, name: "Ada"}})
	who.leaveSeat(true)
	if fault := m.run(t.Context(), slog.New(slog.DiscardHandler)); fault == nil || fault.text != "no world" || !strings.Contains(fault.stack, "brokenStart") {
		t.Errorf("the match ended with %+v, want the first panic and its stack", fault)
	}
}
