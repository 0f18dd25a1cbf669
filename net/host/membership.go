package host

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	mathrand "math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// fleetMember is a host as a part of its [Fleet]. Each room is one host's at a time, and its people are connected to that host.
//
// keeper.go stores a room, in the format of stored.go, with what its match gives (checkpoint.go, earlier.go). takeover.go
// takes one from a host that has died, and handover.go gives one away. directory.go and placement.go make one lobby of many.
type fleetMember struct {
	Fleet
	lobby  *lobbyServer
	log    *slog.Logger
	id     hostID
	rules  string // a hash of the lobby's
	hashes func() ([][sha256.Size]byte, error)

	ctx     context.Context // ends, by stop, once the host has left
	stop    context.CancelFunc
	workers sync.WaitGroup
	fewer   transport.Signal // keepers or parting has fallen

	health    health
	busy      sync.Map // see lockRoom
	lines     chan wire.Chat
	overheard *rate.Limiter

	stored, storedBytes, moves, arrivals, takeovers, fenced atomic.Int64

	// The rest belongs to the lobby, under its lock.
	directory
	self     wire.Peer
	hashedAt time.Time
	leaving  bool
	// How many rooms have a keeper or are about to, how many of those are being adopted, and how many clients have yet to hang up.
	keepers, arriving, parting int
}

// check reports what is wrong with f, for a host that has a lobby or not.
func (f *Fleet) check(hasLobby bool) error {
	if f != nil && !fleets {
		return errors.New("a host that runs in a browser cannot have a Fleet")
	}
	if f != nil && (f.Store == nil || !hasLobby) {
		return errors.New("a host's Fleet needs a Store, and the host a Lobby")
	}
	return nil
}

func newFleetMember(h *Host, pass string) (*fleetMember, error) {
	l := h.lobby
	rules := l.options.rules
	f := &fleetMember{
		Fleet: *l.options.Fleet, lobby: l, log: l.options.Logger, id: hostID(rand.Text()), hashes: h.BrowserHashes,
		rules: fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q", rules.Settings, rules.Bots))),
		fewer: transport.NewSignal(), lines: make(chan wire.Chat, 64), overheard: overheardLimit.limiter(),
	}
	f.health = health{log: f.log, delay: newStopwatch(time.Millisecond, 2500*time.Microsecond, 5*time.Millisecond, 10*time.Millisecond,
		25*time.Millisecond, 50*time.Millisecond, 100*time.Millisecond, 250*time.Millisecond, slowStore, time.Second)}
	f.peers, f.elsewhere = map[hostID]*peer{}, map[lobby.RoomID]listing{}
	f.ctx, f.stop = context.WithCancel(context.Background())
	if f.Bus == nil {
		f.Address = ""
		return f, nil
	}
	var err error
	if at, ok := h.Addr().(*net.UDPAddr); f.Address == "" && ok && !at.IP.IsUnspecified() {
		f.Address = at.String()
	}
	if f.Address, err = transport.NormalizeAddress(f.Address); err == nil && len(f.Address) > wire.MaxAddress {
		err = fmt.Errorf("it is longer than %d bytes", wire.MaxAddress)
	}
	if err != nil {
		return nil, fmt.Errorf("the address at which players reach this host: %w", err)
	}
	f.self = wire.Peer{Address: f.Address, Key: h.listener.Fingerprint().String(), Pass: pass}
	f.renewHashes()
	f.offered, f.sendsAll = []wire.Peer{f.self}, true
	return f, nil
}

// renewHashes keeps up with the host's certificates, which change every few days.
func (f *fleetMember) renewHashes() {
	if time.Since(f.hashedAt) < time.Hour {
		return
	}
	hashes, _ := f.hashes() // without them, only browsers are kept away
	f.self.Hashes, f.hashedAt = nil, time.Now()
	for _, hash := range hashes {
		f.self.Hashes = append(f.self.Hashes, hash[:])
	}
}

// join starts the host's part. After an error, leave must still be called.
func (f *fleetMember) join() error {
	f.workers.Go(f.watchStore)
	if f.Bus == nil {
		f.restoreAll()
		return nil
	}
	for topic, hear := range map[string]func([]byte, func([]byte)){
		bulletinTopic: func(message []byte, _ func([]byte)) { f.hear(message) },
		chatTopic:     func(message []byte, _ func([]byte)) { f.overhear(message) },
		f.id.topic():  func(message []byte, answer func([]byte)) { go func() { answer(f.answer(message)) }() },
	} {
		stop, err := f.Bus.Listen(topic, hear)
		if err != nil {
			return fmt.Errorf("cannot listen to the other hosts: %w", err)
		}
		f.workers.Go(func() { <-f.ctx.Done(); stop() })
	}
	f.workers.Go(f.publish)
	f.workers.Go(func() {
		for {
			select {
			case line := <-f.lines:
				_ = f.Bus.Publish(chatTopic, encodeJSON(line)) // it has been heard here, at least
			case <-f.ctx.Done():
				return
			}
		}
	})
	return nil
}

// newRoomID returns one that no other host makes, and that is greater than this host's last.
func newRoomID(last lobby.RoomID) lobby.RoomID {
	const randomBits = 21 // two hosts would have to draw the same in one millisecond
	return max(lobby.RoomID(time.Now().UnixMilli()<<randomBits), last+1) + lobby.RoomID(mathrand.Int64N(1<<randomBits))
}

func (f *fleetMember) stats() *FleetStats {
	s := &FleetStats{
		Fault: f.health.fault(), Failures: f.health.failures.Load(), Delay: f.health.delay.read(),
		Stored: f.stored.Load(), StoredBytes: f.storedBytes.Load(),
		Moves: f.moves.Load(), Arrivals: f.arrivals.Load(), Takeovers: f.takeovers.Load(), Fenced: f.fenced.Load(),
	}
	f.lobby.mu.Lock()
	defer f.lobby.mu.Unlock()
	s.Hosts = 1 + len(f.peers)
	for _, r := range f.lobby.rooms {
		s.Unstored = max(s.Unstored, r.keeper.unstored())
	}
	return s
}
