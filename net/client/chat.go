package client

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// backlogInterval paces the lines that have waited for a connection, since the host limits chat.
const backlogInterval = time.Second

// chat makes each line arrive once, though connections come and go. The host sends
// a line back to whoever said it, and until then it is kept, to be sent again.
type chat struct {
	welcomed bool          // the host has said, on the present connection, where the client is
	unheard  []ownLine     // oldest first
	due      time.Duration // when the next of a backlog may go
	heard    []wire.LineID // the latest
}

type ownLine struct {
	id     wire.LineID
	text   string
	inRoom bool
	sentOn *transport.Conn
}

// Say sends a line to the client's room or, if it is in none, to everyone else who is not.
// If the connection is lost, the line goes once that has been made again.
func (l *Lobby) Say(text string) {
	line := ownLine{id: wire.LineID(rand.Int64()), text: lobby.CleanText(text, lobby.MaxChat), inRoom: l.Room != nil}
	if line.text == "" {
		return
	}
	if l.canSay() && l.backlog() == nil {
		l.sendLine(&line)
	}
	l.chat.unheard = append(l.chat.unheard, line)
}

func (l *Lobby) canSay() bool { return l.chat.welcomed && !l.Redialling }

func (l *Lobby) sendLine(line *ownLine) {
	line.sentOn = l.conn
	l.ask(wire.Request{Action: wire.Say, Text: line.text, Line: line.id})
}

// backlog returns the oldest line that the present connection has not carried, or nil.
func (l *Lobby) backlog() *ownLine {
	lines := l.chat.unheard
	if i := slices.IndexFunc(lines, func(line ownLine) bool { return line.sentOn != l.conn }); i >= 0 {
		return &lines[i]
	}
	return nil
}

// resendChat works through the backlog, once the host has the client back.
func (l *Lobby) resendChat(now time.Duration) {
	if line := l.backlog(); line != nil && l.canSay() && now >= l.chat.due {
		l.sendLine(line)
		l.chat.due = now + backlogInterval
	}
}

// hear takes in a line, unless it has been heard already.
func (l *Lobby) hear(line *wire.Chat) {
	l.chat.settle(line.ID)
	if slices.Contains(l.chat.heard, line.ID) {
		return
	}
	l.chat.heard = appendLatest(l.chat.heard, line.ID)
	if !line.News.IsZero() {
		l.note(line.News)
	} else {
		l.add(lobby.Message{From: line.From, Text: line.Text})
	}
}

func (c *chat) settle(id wire.LineID) {
	c.unheard = slices.DeleteFunc(c.unheard, func(line ownLine) bool { return line.id == id })
}

// withdraw gives up the lines that were for a room which the client has lost. They are not for the whole lobby to hear.
func (l *Lobby) withdraw() {
	l.chat.unheard = slices.DeleteFunc(l.chat.unheard, func(line ownLine) bool {
		if line.inRoom {
			l.note(lobby.LineWithdrawn.About(line.text))
		}
		return line.inRoom
	})
}
