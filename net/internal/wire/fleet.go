package wire

import (
	"cmp"
	"crypto/sha256"
	"time"

	"example.com/headstart/net/lobby"
)

// Messages for hosts that store their rooms, and may hand them to each other.

// MatchUID tells a match from every other, on any host. Unlike a [MatchID], it stays the same when the match moves.
type MatchUID int64

// Term tells one host's time with a room from another's. A later one is greater.
type Term int64

const (
	// MaxPeers is how many hosts a client is told of at a time.
	MaxPeers = 16
	// MaxTrips is how many it remembers.
	MaxTrips = 24
	// MaxAddress bounds the bytes in a peer's, so that a client's trips fit one message.
	MaxAddress = 100
	// MaxEchoes is how many messages a probe may have sent back.
	MaxEchoes = 4
	// HeartbeatInterval is how often a host that stores rooms sends a datagram to everyone in one, if it has no snapshot for them.
	HeartbeatInterval = 500 * time.Millisecond
)

// Peer is how to reach one host of a fleet.
type Peer struct {
	Address string `msgpack:"address"`
	Key     string `msgpack:"key"` // its fingerprint
	// A browser knows it by the Hashes of its certificates, if it signs those itself. It shows
	// the Pass, since its page came from another host.
	Hashes [][]byte `msgpack:"hashes"`
	Pass   string   `msgpack:"pass"`
	// Page is the URL of its own, if it has one, where it can be joined by WebSocket.
	Page string `msgpack:"page"`
}

func (p *Peer) check() error {
	faults := []error{
		clean("a host's address", p.Address, MaxAddress), within("length of a host's address", len(p.Address), 1, MaxAddress),
		clean("a host's key", p.Key, maxTokenBytes), clean("a host's pass", p.Pass, maxTokenBytes), within("number of hashes", len(p.Hashes), 0, 2), checkPage(p.Page),
	}
	for _, hash := range p.Hashes {
		faults = append(faults, within("length of a hash", len(hash), sha256.Size, sha256.Size))
	}
	return cmp.Or(faults...)
}

// Move sends a client to another host. It is the last notice on a connection.
type Move struct {
	To Peer `msgpack:"to"`
	// Token takes the client's seat there. Without one, Then may say what to ask for.
	Token Token    `msgpack:"token"`
	Then  *Request `msgpack:"then"`
}

func (m *Move) check() error {
	return cmp.Or(m.To.check(), within("token's length", len(m.Token), 0, maxTokenBytes), checkThen(m.Then))
}

// checkThen allows only a request to enter a room.
func checkThen(q *Request) error {
	if q == nil {
		return nil
	}
	return cmp.Or(q.check(), within("action on arrival", q.Action, Create, Quick), clean("a room's name", q.Text, lobby.MaxChat), within("number of trips", len(q.Trips), 0, 0))
}

// Trip is a client's round trip to a host, or zero if it could not reach that host.
type Trip struct {
	Host      string        `msgpack:"host"` // as in its [Peer]
	RoundTrip time.Duration `msgpack:"round_trip"`
}

func checkTrips(trips []Trip) error {
	faults := []error{within("number of trips", len(trips), 0, MaxTrips)}
	for _, t := range trips {
		faults = append(faults, within("round trip", t.RoundTrip, 0, maxPing))
	}
	return cmp.Or(faults...)
}

// Settled says how many of a seat's orders a stored state includes. The client can forget those.
type Settled struct {
	Match  MatchUID `msgpack:"match"`
	Orders int64    `msgpack:"orders"`
}
