package host

import (
	"cmp"
	"time"

	"golang.org/x/time/rate"
)

// Limits bound what strangers can make a host hold. A field left at zero has its default.
type Limits struct {
	// Connections is the most clients at once: 1,024.
	Connections int
	// PerAddress is the most from one IPv4 address or IPv6 /64: 32. Loopback is exempt.
	PerAddress int
	// Rooms is the most rooms at once: 256, and at most 1,000.
	Rooms int
}

const maxRooms = 1000 // so that their list fits one message

func (l Limits) withDefaults() Limits {
	return Limits{cmp.Or(l.Connections, 1024), cmp.Or(l.PerAddress, 32), min(cmp.Or(l.Rooms, 256), maxRooms)}
}

// maxWatchers is the most spectators of one match. Each costs as much as a player.
const maxWatchers = 8

// pace is a limit on how often one client does something: so many a second, and so many at once.
type pace struct {
	perSecond rate.Limit
	burst     int
}

func (p pace) limiter() *rate.Limiter { return rate.NewLimiter(p.perSecond, p.burst) }

var (
	// Past these, the client is told, and the rest wait or are dropped. An order
	// counts once, and once more for every unitsPerOrder units that it names.
	orderPace = pace{60, 1000}
	chatPace  = pace{1, 5}
	// Past these, it is disconnected: no client of ours comes near them.
	datagramPace = pace{400, 2000}
	requestPace  = pace{20, 100}
	// startPace is how often a client may start or enter a match, each of which costs a whole snapshot.
	startPace = pace{1, 5}
	// guessPace is for the wrong passwords from one address.
	guessPace = pace{0.5, 5}
)

const unitsPerOrder = 100

const (
	// helloTimeout is how long a connection may stay open without saying what it wants.
	helloTimeout = 10 * time.Second
	// guessDelay is how long a wrong password waits for its refusal.
	guessDelay = time.Second
	// botDelay is how long a seat's owner may be silent before a bot plays it for them.
	botDelay = 30 * time.Second
	// keepTime is how long a match goes on with nobody in it, if somebody was cut off.
	keepTime = 2 * time.Minute
)
