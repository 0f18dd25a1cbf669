package wire

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"example.com/headstart/game"
)

// Messages on the reliable stream are maps with named fields, so that a build of
// any age can read a Hello far enough to say that the protocols differ.
//
// Numbers in all messages are 64 bits wide and are narrowed only after their
// range is checked, because msgpack would cut them down silently.

// MatchID tells one match on a host from the next, whose datagrams may cross.
type MatchID int64

// Token is the secret that a seat is taken back with.
type Token string

// MaxTokens is how many a client may show at once.
const MaxTokens = 8

// maxTokenBytes bounds one.
const maxTokenBytes = 64

// KeepTime is the least time for which a host keeps the seat of a client that it has lost.
const KeepTime = 2 * time.Minute

// Hello is a client's first message.
type Hello struct {
	// Protocol is a hash of the sender's rules and messages. It stays the first field,
	// so that it has been read even if a later one cannot be.
	Protocol int64  `msgpack:"protocol"`
	Name     string `msgpack:"player,omitempty"`
	Password string `msgpack:"password,omitempty"`
	// Tokens are of seats that the client has had here. With Resume it was cut off
	// from the first a moment ago, and wants that seat back without being asked.
	// If it is gone, a host that has a lobby lets the client into that.
	Tokens []Token `msgpack:"tokens,omitempty"`
	Resume bool    `msgpack:"resume,omitempty"`
	// Probe asks only whether there is room. It needs no password, and carries none.
	Probe bool `msgpack:"probe,omitempty"`
}

func (h *Hello) reset()       { *h = Hello{} }
func (h *Hello) check() error { return within("number of tokens", int64(len(h.Tokens)), 0, MaxTokens) }

// Notice is any message from a host. Each field that is set is a piece of news.
type Notice struct {
	Welcome *Welcome `msgpack:"welcome,omitempty"` // the first
	Lobby   *Lobby   `msgpack:"lobby,omitempty"`
	Chat    *Chat    `msgpack:"chat,omitempty"`
	// Refusal says why a request was not met, in words for the player.
	Refusal string `msgpack:"refusal,omitempty"`
	// Unsaid is the client's line of chat that was not passed on.
	Unsaid LineID `msgpack:"unsaid,omitempty"`

	Start *Start `msgpack:"start,omitempty"`
	// Sync comes with every Start, and whenever it changes.
	Sync *Sync `msgpack:"sync,omitempty"`
	// Seats says who plays each side, from player 1 on.
	Seats []Seat `msgpack:"seats,omitempty"`
	// Left says that the client is no longer in a match.
	Left bool `msgpack:"left,omitempty"`
}

// Welcome answers a Hello.
type Welcome struct {
	// Seated says that a Start follows. Otherwise a Lobby does, unless this answers a probe.
	Seated bool `msgpack:"seated,omitempty"`
	// Lobby says that the host has rooms.
	Lobby bool `msgpack:"lobby,omitempty"`
	// HasRoom answers a probe, and so does Locked, which says that joining takes a password.
	HasRoom bool `msgpack:"has_room,omitempty"`
	Locked  bool `msgpack:"locked,omitempty"`
	// Maps are those that a room can choose, and Watching says whether it can allow spectators.
	Maps     []string `msgpack:"maps,omitempty"`
	Watching bool     `msgpack:"watching,omitempty"`
}

// Sync is how the host keeps its clients in step.
type Sync struct {
	SnapshotRate int64 `msgpack:"snapshot_rate"` // a second
	Threshold    int64 `msgpack:"threshold"`     // a game.Fixed
	KeyPoints    bool  `msgpack:"key_points"`
	LagComp      bool  `msgpack:"lag_comp"`
	Trust        bool  `msgpack:"trust"`
}

// Seat is who plays one side of a match.
type Seat struct {
	Name string `msgpack:"name"`
	Bot  bool   `msgpack:"bot,omitempty"`
	Ping int64  `msgpack:"ping,omitempty"` // ms
	// Lagging says that its person's link is very slow or has gone quiet, and Away
	// that the seat is being kept for them.
	Lagging bool `msgpack:"lagging,omitempty"`
	Away    bool `msgpack:"away,omitempty"`
}

const maxPing = 60_000

// PingOf returns a round trip as it is shown to others: rounded, so that it seldom changes.
func PingOf(roundTrip time.Duration) int64 {
	step := 5 * time.Millisecond
	if roundTrip > 100*time.Millisecond {
		step = 20 * time.Millisecond
	}
	return min(roundTrip.Round(step).Milliseconds(), maxPing)
}

func (n *Notice) reset() { *n = Notice{} }

func (n *Notice) check() error {
	faults := []error{
		within("number of seats", int64(len(n.Seats)), 0, int64(game.MaxPlayers)), clean("a refusal", n.Refusal, MaxChat),
	}
	for _, seat := range n.Seats {
		faults = append(faults, clean("a seat's name", seat.Name, MaxName), within("ping", seat.Ping, 0, maxPing))
	}
	if n.Welcome != nil {
		for _, name := range n.Welcome.Maps {
			faults = append(faults, clean("a map's name", name, MaxChat))
		}
	}
	if n.Lobby != nil {
		faults = append(faults, n.Lobby.check())
	}
	if n.Chat != nil {
		faults = append(faults, clean("a name", n.Chat.From, MaxName), clean("a line of chat", n.Chat.Text, MaxChat))
	}
	if n.Sync != nil {
		faults = append(faults, within("snapshot rate", n.Sync.SnapshotRate, 1, 60), within("threshold", n.Sync.Threshold, 1, math.MaxInt32))
	}
	if n.Start != nil {
		faults = append(faults, n.Start.check())
	}
	return cmp.Or(faults...)
}

// maxTick is four years at 60 ticks a second. It keeps all arithmetic on ticks,
// durations included, clear of overflow.
const maxTick game.Tick = 1 << 33

func within[N ~int64](name string, n, least, most N) error {
	if n < least || n > most {
		return fmt.Errorf("%s is %d, outside %d to %d", name, n, least, most)
	}
	return nil
}
