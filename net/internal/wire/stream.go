package wire

import (
	"cmp"
	"fmt"
	"time"

	"example.com/headstart/net/lobby"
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
	// Refusal says why a request was not met.
	Refusal *Reason `msgpack:"refusal,omitempty"`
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
	// Settings, Teams and Bots are from the game's rules. Watching says whether a room can allow spectators.
	Settings []Setting `msgpack:"settings,omitempty"`
	Teams    bool      `msgpack:"teams,omitempty"`
	Bots     []string  `msgpack:"bots,omitempty"`
	Watching bool      `msgpack:"watching,omitempty"`
}

// Setting is a [lobby.Setting].
type Setting struct {
	Name    string   `msgpack:"name"`
	Choices []string `msgpack:"choices"`
}

func (w *Welcome) check() error {
	faults := []error{
		within("number of settings", int64(len(w.Settings)), 0, lobby.MaxSettings), within("number of bots", int64(len(w.Bots)), 0, lobby.MaxBots),
	}
	for _, s := range w.Settings {
		faults = append(faults, clean("a setting's name", s.Name, lobby.MaxName), within("number of choices", int64(len(s.Choices)), 1, lobby.MaxChoices))
		for _, choice := range s.Choices {
			faults = append(faults, clean("a choice", choice, lobby.MaxChat))
		}
	}
	for _, name := range w.Bots {
		faults = append(faults, clean("a bot's name", name, lobby.MaxName))
	}
	return cmp.Or(faults...)
}

// Sync is how the host keeps its clients in step.
type Sync struct {
	SnapshotRate int64   `msgpack:"snapshot_rate"` // a second
	Threshold    float64 `msgpack:"threshold"`     // in the game's unit of length
	KeyPoints    bool    `msgpack:"key_points"`
	LagComp      bool    `msgpack:"lag_comp"`
	Trust        bool    `msgpack:"trust"`
}

// Seat is who plays one side of a match.
type Seat struct {
	Name string `msgpack:"name,omitempty"` // its person's, if it has one
	// Bot says that no person is playing it now, and StandIn which [lobby.Bot] then does.
	Bot     bool  `msgpack:"bot,omitempty"`
	StandIn int64 `msgpack:"stand_in,omitempty"`
	Ping    int64 `msgpack:"ping,omitempty"` // ms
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
		within("number of seats", int64(len(n.Seats)), 0, lobby.MaxPlayers), n.Refusal.check(),
	}
	for _, seat := range n.Seats {
		faults = append(faults, clean("a seat's name", seat.Name, lobby.MaxName), within("ping", seat.Ping, 0, maxPing),
			within("stand-in", seat.StandIn, 0, int64(lobby.NoBot)))
	}
	if n.Welcome != nil {
		faults = append(faults, n.Welcome.check())
	}
	if n.Lobby != nil {
		faults = append(faults, n.Lobby.check())
	}
	if n.Chat != nil {
		faults = append(faults, clean("a name", n.Chat.From, lobby.MaxName), clean("a line of chat", n.Chat.Text, lobby.MaxChat), n.Chat.News.check())
	}
	if n.Sync != nil {
		faults = append(faults, within("snapshot rate", n.Sync.SnapshotRate, 1, MaxTickRate))
	}
	if n.Start != nil {
		faults = append(faults, n.Start.check())
	}
	return cmp.Or(faults...)
}

// clean refuses text from a host that does not keep to the rule of [lobby.CleanText].
func clean(what, text string, most int) error {
	if text != lobby.CleanText(text, most) {
		return fmt.Errorf("%s is not one short line of text", what)
	}
	return nil
}

func within[N ~int64](name string, n, least, most N) error {
	if n < least || n > most {
		return fmt.Errorf("%s is %d, outside %d to %d", name, n, least, most)
	}
	return nil
}
