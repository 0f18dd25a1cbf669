package lobby

import (
	"cmp"
	"strings"
	"time"
)

// RoomsPerPage is the most in [State.Rooms].
const RoomsPerPage = 50

// State is what a client knows of its host, apart from a match. All text in it is
// a single printable line, though it is other people's.
type State struct {
	// Open says that the host has rooms. If not, it has one match, and only Messages is of use.
	Open bool
	// Settings, Teams and Bots are as in the game's [Rules].
	Settings []Setting
	Teams    bool
	Bots     []string
	// Spectators says whether a room can allow those.
	Spectators bool

	// Host is the address of the host that the client is on. In a fleet that changes as its room moves.
	Host string
	// WebSocket says that the client is connected by one, and so over TCP, where a lost packet holds up those behind it.
	WebSocket bool
	// PageURL is where that host says its page is, or empty.
	PageURL string
	// JoinString is the address at which the client reached that host, after the key that it found there. In a browser it may have no key.
	JoinString string

	// Redialling says that the connection is lost, and is being made again. Requests are lost meanwhile, but chat is not.
	Redialling bool
	// GivesUpIn is for how much longer it will be tried, which is as long as the host keeps a seat.
	GivesUpIn time.Duration
	// Restarting says why: the host said that it was stopping, and had stored the client's room.
	Restarting bool
	// Moving says that the client is on its way to another host, which it has been sent to. If that takes long it is Redialling too.
	Moving bool

	Name string // the client's own, as the host has it
	// Offer names the room in which a seat is being kept for it to reclaim.
	Offer string
	// Room is the one that it is in. If there is none, Rooms lists a page of them, without their slots: those with a free one first.
	Room  *Room
	Rooms []Room
	// Page is that page, from 0, and Pages how many there are.
	Page, Pages int

	// Messages are the latest, oldest first, and Heard counts all that there have been.
	Messages []Message
	Heard    int
	// Unheard are the client's own lines that the host has yet to confirm, oldest first.
	Unheard []string
}

// InviteLink returns the text that leads straight into the client's room, or "" outside one. It is
// a URL if the host has a page, and otherwise a join string, which only a native client takes.
func (s *State) InviteLink() string {
	if s.Room == nil || s.Room.Invite == "" {
		return ""
	}
	link := s.Room.Invite.Link(cmp.Or(s.PageURL, s.JoinString))
	if key, _, pinned := strings.Cut(s.JoinString, "@"); pinned && strings.HasPrefix(link, "http://") { // where nobody vouches for the host
		link += "&" + KeyParameter + "=" + key
	}
	return link
}

// Choice returns the name of what a room has chosen for a setting, or "" if there is no such setting.
func (s *State) Choice(room *Room, setting int) string {
	if setting < 0 || setting >= min(len(s.Settings), len(room.Choices)) {
		return ""
	}
	names, i := s.Settings[setting].Choices, room.Choices[setting]
	if i < 0 || i >= len(names) {
		return ""
	}
	return names[i]
}

// Message is a line of chat or, if From is empty, a notice.
type Message struct {
	From, Text string
	// Reason is what a notice says. Its Text is that in English.
	Reason  Reason
	Refusal bool // it answers a request, and so is soon out of date
}

// String returns the message as a chat shows it.
func (m Message) String() string {
	if m.From == "" {
		return m.Text
	}
	return m.From + ": " + m.Text
}
