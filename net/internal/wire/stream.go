package wire

import (
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"time"

	"github.com/vmihailenco/msgpack/v5"

	"example.com/headstart/net/lobby"
)

// Messages on the reliable stream are maps with named fields, so that a build of
// any age can read a Hello far enough to say that the protocols differ.

// msgpack silently cuts a number down to fit its field. So fields are as wide as
// an int and have their range checked, or are of a type that is registered here.
func init() {
	for _, narrow := range []any{lobby.Code(0), lobby.Bot(0), lobby.Fill(0), lobby.Team(0)} {
		msgpack.Register(narrow, nil, func(d *msgpack.Decoder, field reflect.Value) error {
			n, err := d.DecodeUint64()
			if field.OverflowUint(n) {
				return fmt.Errorf("%d is too large for a %v", n, field.Type())
			}
			field.SetUint(n)
			return err
		})
	}
}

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
	Name     string `msgpack:"player"`
	Password string `msgpack:"password"`
	// Tokens are of seats that the client has had here. With Resume it was cut off
	// from the first a moment ago, and wants that seat back without being asked.
	// If it is gone, a host that has a lobby lets the client into that.
	Tokens []Token `msgpack:"tokens"`
	Resume bool    `msgpack:"resume"`
	// OwnsTokens says that no other client can have those, so a seat of theirs that seems to be in use is not.
	OwnsTokens bool `msgpack:"owns_tokens"`
	// Invited says that the client came by an invite. A token, or the code in Then, may stand in for its Password.
	Invited bool `msgpack:"invited"`
	// Ticket is a secret that such a client has made up, and shows on each connection. A spectator has no token, and is known by this.
	Ticket Token `msgpack:"ticket"`
	// Probe asks only whether there is room. It needs no password, and carries none.
	Probe bool `msgpack:"probe"`
	// Replays asks for that of each match, once it is over.
	Replays bool `msgpack:"replays"`
	// Briefing asks for the host's, if it has one.
	Briefing bool `msgpack:"briefing"`

	// Echoes is how many messages a probe will send after this, to time their return.
	Echoes int64 `msgpack:"echoes"`
	// Term is the latest in which the client has had the seat that it resumes.
	Term Term `msgpack:"term"`
	// Hops counts the hosts that it has greeted since it was last let in by one, this one among them.
	// Then is what it has come for, and Trips how far it is from each host.
	Hops  int64    `msgpack:"hops"`
	Then  *Request `msgpack:"then"`
	Trips []Trip   `msgpack:"trips"`
}

func (h *Hello) reset() { *h = Hello{} }

func (h *Hello) check() error {
	return cmp.Or(within("number of tokens", len(h.Tokens), 0, MaxTokens), within("number of echoes", h.Echoes, 0, MaxEchoes), checkThen(h.Then), checkTrips(h.Trips))
}

// Notice is any message from a host. Each field that is set is a piece of news.
type Notice struct {
	Briefing *Briefing `msgpack:"briefing"` // before all else, if it was asked for

	Welcome *Welcome `msgpack:"welcome"` // the first, but for that
	Lobby   *Lobby   `msgpack:"lobby"`
	Chat    *Chat    `msgpack:"chat"`
	// Refusal says why a request was not met.
	Refusal lobby.Reason `msgpack:"refusal"`
	// Unsaid is the client's line of chat that was not passed on.
	Unsaid LineID `msgpack:"unsaid"`

	Start *Start `msgpack:"start"`
	// Sync comes with every Start, and whenever it changes.
	Sync *Sync `msgpack:"sync"`
	// Seats says who plays each side, from player 1 on.
	Seats []Seat `msgpack:"seats"`
	// Left says that the client is no longer in a match.
	Left bool `msgpack:"left"`

	Replay *Replay `msgpack:"replay"`

	// Page is the URL of the host's page. It comes with the welcome, and when it changes.
	Page string `msgpack:"page"`
	// Key is the fingerprint of the key that the host shows from now on, since its certificate has been renewed with another.
	Key string `msgpack:"key"`
	// Peers are some of the fleet's hosts, this one among them.
	Peers   []Peer   `msgpack:"peers"`
	Move    *Move    `msgpack:"move"`
	Settled *Settled `msgpack:"settled"`
}

// Briefing is what a game's host hands to each newcomer. Only the game reads it.
type Briefing struct {
	Data []byte `msgpack:"data"`
	// Only says that nothing follows: the client is given no seat, and is to hang up.
	Only bool `msgpack:"only"`
}

// Replay is the next bytes of a match's replay.
type Replay struct {
	Match MatchID `msgpack:"match"`
	First bool    `msgpack:"first"`
	Last  bool    `msgpack:"last"`
	Data  []byte  `msgpack:"data"`
	// Delay is how far behind a spectator is kept. For a player it is zero.
	Delay time.Duration `msgpack:"delay"`
	// Age is how long ago the match began.
	Age time.Duration `msgpack:"age"`
}

// MaxReplayBytes is the most that a host sends of one.
const MaxReplayBytes = 64 << 20

// Welcome answers a Hello.
type Welcome struct {
	// Seated says that the client has a place in a room, and so that a Start follows if its match has begun.
	Seated bool `msgpack:"seated"`
	// Lobby says that the host has rooms.
	Lobby bool `msgpack:"lobby"`
	// HasRoom answers a probe, and so does Locked, which says that joining takes a password.
	HasRoom bool `msgpack:"has_room"`
	Locked  bool `msgpack:"locked"`
	// Settings, Teams and Bots are from the game's rules. Watching says whether a room can allow spectators.
	Settings []lobby.Setting `msgpack:"settings"`
	Teams    bool            `msgpack:"teams"`
	Bots     []string        `msgpack:"bots"`
	Watching bool            `msgpack:"watching"`
	// Lasting says that the host stores its rooms. Address is then its own among its peers, if it has
	// any, and Term is that of the room in which the client is seated.
	Lasting bool   `msgpack:"lasting"`
	Address string `msgpack:"address"`
	Term    Term   `msgpack:"term"`
}

// check holds the host's settings and bots to the limits of any game's.
func (w *Welcome) check() error {
	return cmp.Or((&lobby.Rules{Players: 1, Settings: w.Settings, Bots: w.Bots}).Validate(), clean("a host's address", w.Address, MaxAddress))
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
	Name string `msgpack:"name"` // its person's, if it has one
	// Bot says that no person is playing it now, and StandIn which bot then does.
	Bot     bool          `msgpack:"bot"`
	StandIn lobby.Bot     `msgpack:"stand_in"`
	Ping    time.Duration `msgpack:"ping"`
	// Lagging says that its person's link is very slow or has gone quiet, and Away
	// that the seat is being kept for them.
	Lagging bool `msgpack:"lagging"`
	Away    bool `msgpack:"away"`
	// Pauses is how many it has left.
	Pauses int64 `msgpack:"pauses"`
}

const maxPing = time.Minute

// PingOf returns a round trip as it is shown to others: rounded, so that it seldom changes.
func PingOf(roundTrip time.Duration) time.Duration {
	step := 5 * time.Millisecond
	if roundTrip > 100*time.Millisecond {
		step = 20 * time.Millisecond
	}
	return min(roundTrip.Round(step), maxPing)
}

func (n *Notice) reset() { *n = Notice{} }

func (n *Notice) check() error {
	faults := []error{
		within("number of seats", len(n.Seats), 0, lobby.MaxPlayers), checkReason(n.Refusal), within("number of hosts", len(n.Peers), 0, MaxPeers), checkPage(n.Page),
		clean("a host's key", n.Key, maxTokenBytes),
	}
	for _, seat := range n.Seats {
		faults = append(faults, clean("a seat's name", seat.Name, lobby.MaxName), within("ping", seat.Ping, 0, maxPing),
			within("number of pauses", seat.Pauses, 0, MaxPauses))
	}
	if n.Welcome != nil {
		faults = append(faults, n.Welcome.check())
	}
	if n.Lobby != nil {
		faults = append(faults, n.Lobby.check())
	}
	if n.Chat != nil {
		faults = append(faults, clean("a name", n.Chat.From, lobby.MaxName), clean("a line of chat", n.Chat.Text, lobby.MaxChat), checkReason(n.Chat.News))
	}
	if n.Sync != nil {
		faults = append(faults, within("snapshot rate", n.Sync.SnapshotRate, 1, MaxTickRate))
	}
	if n.Replay != nil {
		faults = append(faults, within("spectator delay", n.Replay.Delay, 0, time.Hour))
	}
	for i := range n.Peers {
		faults = append(faults, n.Peers[i].check())
	}
	if n.Move != nil {
		faults = append(faults, n.Move.check())
	}
	if n.Start != nil {
		faults = append(faults, n.Start.check())
	}
	return cmp.Or(faults...)
}

// checkPage refuses what is neither empty nor the URL of a page.
func checkPage(page string) error {
	u, err := url.Parse(page)
	if page != "" && (err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || clean("", page, lobby.MaxChat) != nil) {
		return fmt.Errorf("%.60q is not a page's URL: write it like https://example.com/play/, in at most %d characters", page, lobby.MaxChat)
	}
	return nil
}

// clean refuses text from a host that does not keep to the rule of [lobby.CleanText].
func clean(what, text string, most int) error {
	if text != lobby.CleanText(text, most) {
		return fmt.Errorf("%s is not one short line of text", what)
	}
	return nil
}

func within[N ~int | ~int64 | ~uint8](name string, n, least, most N) error {
	if n < least || n > most {
		return fmt.Errorf("%s is %d, outside %d to %d", name, n, least, most)
	}
	return nil
}
