package record

import (
	"time"

	"example.com/headstart/net/lobby"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Header is what never changes in a replay.
type Header struct {
	Game     string    `json:"game"`
	TickRate int       `json:"tick_rate"`
	Started  time.Time `json:"started"`
	// Info is the game's own account of the match, such as its map: what its Share returned.
	Info []byte `json:"info"`
}

// Frame is a match after the step of one tick.
type Frame[S any] struct {
	Tick  predict.Tick
	State S
	Seats []Seat // in order of player
}

// Seat is who played one side in a tick, and what their link was like.
type Seat struct {
	Player lobby.Player `net:"id"`
	Name   string
	// Bot says that a stand-in played it, and Connected that a client had it. The rest is zero unless one did.
	Bot, Connected bool

	RoundTrip Milliseconds
	// Lead is how far ahead of the host's clock the client drew its own entities: negative, with prediction off.
	// Delay is how far behind it drew the others. They are the host's estimate, unless the client Reported them.
	Lead, Delay Milliseconds
	Reported    bool
	// Correction is one that the client reported in this tick. It reports at most two a second.
	Correction Correction

	// Orders counts those that were applied in this step, and Waited is for how long the first had been at the host.
	Orders uint16
	Waited Milliseconds
	Late   bool // one of them came after the tick that it was meant for

	// Inputs counts the client's datagrams that came in this tick, and InputsLost those that they showed to be lost or overtaken.
	Inputs, InputsLost uint8
	// Sent counts the host's datagrams after this step. Lost has bit n set if
	// this tick brought word that one which was sent n ticks ago had not been read.
	Sent uint8
	Lost int64
}

// LossSpan is how many ticks [Seat.Lost] covers.
const LossSpan = 63

// Correction says that a rollback moved an entity on a client's screen, when that was showing Tick. The zero value is none.
type Correction struct {
	Entity   replicate.ID
	Tick     predict.Tick
	Hard     bool        // it jumped, and did not glide
	From, To predict.Vec `net:"stored"` // in the lengths in which it is drawn
}

// Milliseconds is a duration, as a replay keeps one.
type Milliseconds int32

// Round returns the nearest to d.
func Round(d time.Duration) Milliseconds {
	return Milliseconds(min(max(d, -time.Hour), time.Hour).Round(time.Millisecond).Milliseconds())
}

// Duration returns m as one.
func (m Milliseconds) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

// tablesOf returns the tables of a frame: that of the seats, and those of the state.
func tablesOf[S any](parts []replicate.Part[S]) (*replicate.Table[[]Seat], []*replicate.Table[S], error) {
	seats, err := replicate.Tables(&replicate.Exact[[]Seat, Seat]{Of: func(s *[]Seat) *[]Seat { return s }, Max: lobby.MaxPlayers})
	if err != nil {
		return nil, nil, err
	}
	seats[0].Name = "(seats)" // which no type is called
	tables, err := replicate.Tables(parts...)
	return seats[0], tables, err
}
