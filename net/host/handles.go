package host

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/pace"
)

// matchHandle is all that the lobby knows of a match. Only run blocks: the rest
// leave word for the match's goroutine, and return.
type matchHandle interface {
	// run plays until ctx ends or the match fails.
	run(ctx context.Context, log *slog.Logger) *fault
	// wait returns once the replays of a match that has stopped are saved.
	wait()
	// decided reports whether the match has a result.
	decided() bool
	// sit gives the member of each slot a seat, as that slot's occupant.
	sit(slots ...*slot)
	// giveUp stops waiting for an occupant who is away.
	giveUp(who *occupant)
	// watch gives a member a spectator's seat.
	watch(who *member)
	// halt stops the ticks, offers the keeper a checkpoint, and then calls halted. carryOn undoes that.
	halt(halted func())
	carryOn()
	restart()
	setSync(Sync)
}

// seatHandle is all that a member knows of its place in a match. Nothing in it blocks.
type seatHandle interface {
	// file takes in an input. It reports whether orders came faster than pace allows.
	file(in *wire.Input, arrived time.Time, pace *rate.Limiter) (tooFast bool, err error)
	// fileReport takes in what the client says it draws.
	fileReport(*wire.Drawn)
	// quiet returns how long it is since the client was heard from.
	quiet() time.Duration
	resign()
	setPaused(on bool)
	// requestRematch asks for another match after the given one, and cancelRematch takes that back.
	requestRematch(after wire.MatchID)
	cancelRematch()
	// leave gives the seat up. Unless that is for good, the match waits for its occupant.
	leave(forGood bool)
}

// matchEnv is what the lobby gives a new match.
type matchEnv struct {
	name     string  // of its room
	people   int     // in that
	keeper   *keeper // nil if it is not stored
	sync     Sync
	lastID   *atomic.Int64 // of any match on the host
	counters *counters
	pauses   Pauses
	clock    *pace.Clock
	beat     time.Time     // that every match on the host keeps to
	delay    time.Duration // of spectators; zero if it can have none
	folder   archive
	replays  bool   // somebody in it has asked for those
	observed bool   // it is the one that [sim.Game.OnTick] sees
	onOver   func() // is called on the match's goroutine, once it is decided
}
