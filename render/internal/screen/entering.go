package screen

import (
	"slices"
	"time"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
)

const (
	// answerTime is how long the lobby waits for a host's answer before it takes another click.
	answerTime = 5 * time.Second
	// A wait shorter than glimpse is not mentioned, since the words would only flash.
	glimpse = 150 * time.Millisecond
)

// entering is a request for a room that has yet to be answered. That takes
// several round trips if the room is on another host. The zero value is none.
type entering struct {
	what  string
	since time.Time
	heard int // as [lobby.State.Heard] was then
}

func (e *entering) begin(what string, state *lobby.State, now time.Time) {
	*e = entering{what, now, state.Heard}
}

// follow ends the wait once the player is in a room, or has been refused, or the request is lost.
func (e *entering) follow(state *lobby.State, now time.Time) {
	refused := slices.ContainsFunc(heardSince(state, e.heard), func(m lobby.Message) bool { return m.Refusal })
	lost := !state.Moving && (state.Redialling || now.Sub(e.since) > answerTime)
	if state.Room != nil || refused || lost {
		*e = entering{}
	}
}

// words says what the player is waiting for, if anything.
func (e *entering) words(state *lobby.State, now time.Time) string {
	switch {
	case e.what != "" && state.Moving:
		return say.Text("lobby.elsewhere", e.what)
	case state.Moving:
		return outage(state) + "…"
	case e.what != "" && now.Sub(e.since) > glimpse:
		return e.what + "…"
	}
	return ""
}
