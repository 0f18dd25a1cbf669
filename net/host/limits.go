package host

import (
	"errors"
	"fmt"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/wire"
)

// Limits bound what strangers can make a host hold. The zero value means [DefaultLimits].
type Limits struct {
	Connections int
	// PerAddress bounds the connections from one IPv4 address or IPv6 /64, and the
	// rooms opened from there. Loopback is exempt.
	PerAddress int
	Rooms      int
}

// DefaultLimits are well above what a small machine has the CPU for.
func DefaultLimits() Limits { return Limits{Connections: 1024, PerAddress: 32, Rooms: 512} }

const maxRooms = 1000 // a host goes through them all for each request

// Check reports what is wrong with l, if anything.
func (l Limits) Check() error {
	if l.Connections < 1 || l.PerAddress < 1 {
		return errors.New("a limit on clients must be at least 1")
	}
	if l.Rooms < 1 || l.Rooms > maxRooms {
		return fmt.Errorf("a limit of %d rooms: it must be from 1 to %d", l.Rooms, maxRooms)
	}
	return nil
}

// spent reports whether an address that holds so many connections, or rooms, may have no more.
func (l Limits) spent(from netip.Prefix, held int) bool {
	return held >= l.PerAddress && !from.Addr().IsLoopback()
}

// maxReturning is how many connections past a limit are heard out. One may be a player
// who was cut off, and whose own dead connection fills the host; or a browser's spare.
const maxReturning = 16

// maxWatchers is the most spectators of one match. Each costs as much as a player.
const maxWatchers = 8

// rateLimit is a limit on how often one client does something: so many a second, and so many at once.
type rateLimit struct {
	perSecond rate.Limit
	burst     int
}

func (r rateLimit) limiter() *rate.Limiter { return rate.NewLimiter(r.perSecond, r.burst) }

var (
	// Past these, the client is told, and the rest wait or are dropped. An order
	// counts once, and once more for every membersPerOrder IDs that it names.
	orderLimit = rateLimit{60, 1000}
	chatLimit  = rateLimit{1, 5}
	// Past these, it is disconnected: no client of ours comes near them.
	datagramLimit = rateLimit{400, 2000}
	requestLimit  = rateLimit{20, 100}
	// startLimit is how often a client may start or enter a match, each of which costs a whole snapshot.
	startLimit = rateLimit{1, 5}
	// renameLimit is for somebody in a room, who could otherwise dodge being removed by name.
	renameLimit = rateLimit{0.2, 2}
	// changeLimit is how often a room that has no match is stored.
	changeLimit = rateLimit{4, 10}
	// overheardLimit is for the lines that all other hosts together add to the lobby's chat.
	overheardLimit = rateLimit{10, 30}
	// guessLimit is for the wrong passwords from one address.
	guessLimit = rateLimit{0.5, 5}
	// inviteLimit is for the wrong codes of rooms from one address, and allInvitesLimit for those from all. docs/multiplayer.md gives the odds.
	inviteLimit     = rateLimit{2, 10}
	allInvitesLimit = rateLimit{10, 50}
)

const membersPerOrder = 100

const (
	// helloTimeout is how long a connection may stay open without saying what it wants.
	helloTimeout = 10 * time.Second
	// guessDelay is how long a wrong password waits for its refusal.
	guessDelay = time.Second
	// inviteWait is how long a code waits for its turn. That outlasts a wrong one on each connection that an address may have by default.
	inviteWait = 20 * time.Second
	// botDelay is how long a seat's owner may be silent before a bot plays it for them.
	botDelay = 30 * time.Second
	// keepTime is how long a match goes on with nobody in it, if somebody was cut off.
	keepTime = wire.KeepTime
)
