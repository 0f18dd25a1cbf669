package host

import (
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/headstart/game"
)

type brokenPlan struct{}

func (brokenPlan) begin(game.TickRate) (*game.World, []side) { panic("no world") }

func TestAPanicOutsideATickFailsOnlyTheMatch(t *testing.T) {
	m, who := newMatch(brokenPlan{}, Sync{}.withDefaults(), new(atomic.Int64), newCounters()), new(member)
	m.sit(&slot{member: who, occupant: newOccupant(1, "Ada")})
	who.stand(true)
	if fault := m.run(t.Context(), slog.New(slog.DiscardHandler)); fault == nil || fault.text != "no world" || !strings.Contains(fault.stack, "brokenPlan") {
		t.Errorf("the match ended with %+v, want the first panic and its stack", fault)
	}
}
