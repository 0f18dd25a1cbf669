package client

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// backlogInterval paces the lines that have waited for a connection, since the host limits chat.
const backlogInterval = time.Second

// chat makes each line arrive once, though connections come and go. The host sends
// a line back to whoever said it, and until then it is kept, to be sent again.
type chat struct {
	welcomed *transport.Conn // the last on which the host has said where the client is
	unheard  []ownLine       // oldest first
	due      time.Duration   // when the next of a backlog may go
	heard    []wire.LineID   // the latest
}

type ownLine struct {
	id     wire.LineID
	text   string
	inRoom bool
	sentOn *transport.Conn
}

// Say sends a line to the client's room or, if it is in none, to everyone else who is not.
// If the connection is lost, the line goes once that has been made again.
func (c *Client) Say(text string) {
	line := ownLine{id: wire.LineID(rand.Int64()), text: wire.CleanText(text, MaxChat), inRoom: c.lobby.Room != nil}
	if line.text == "" {
		return
	}
	if c.canSay() && c.backlog() == nil {
		c.sendLine(&line)
	}
	c.lobby.chat.unheard = append(c.lobby.chat.unheard, line)
}

func (c *Client) canSay() bool { return c.lobby.chat.welcomed == c.conn && !c.redial.active }

func (c *Client) sendLine(line *ownLine) {
	line.sentOn = c.conn
	c.tell(&wire.Request{Action: wire.Say, Text: line.text, Line: line.id})
}

// backlog returns the oldest line that the present connection has not carried, or nil.
func (c *Client) backlog() *ownLine {
	lines := c.lobby.chat.unheard
	if i := slices.IndexFunc(lines, func(line ownLine) bool { return line.sentOn != c.conn }); i >= 0 {
		return &lines[i]
	}
	return nil
}

// resendChat works through the backlog, once the host has the client back.
func (c *Client) resendChat() {
	if line := c.backlog(); line != nil && c.canSay() && c.now() >= c.lobby.chat.due {
		c.sendLine(line)
		c.lobby.chat.due = c.now() + backlogInterval
	}
}

// listUnheard brings [Lobby.Unheard] up to date.
func (l *Lobby) listUnheard() {
	l.Unheard = l.Unheard[:0]
	for _, line := range l.chat.unheard {
		l.Unheard = append(l.Unheard, line.text)
	}
}

// hear takes in a line, unless it has been heard already.
func (l *Lobby) hear(line *wire.Chat) {
	l.chat.settle(line.ID)
	if !slices.Contains(l.chat.heard, line.ID) {
		l.chat.heard = appendLatest(l.chat.heard, line.ID)
		l.add(Message{From: line.From, Text: line.Text})
	}
}

func (c *chat) settle(id wire.LineID) {
	c.unheard = slices.DeleteFunc(c.unheard, func(line ownLine) bool { return line.id == id })
}

// withdraw gives up the lines that were for a room which the client has lost. They are not for the whole lobby to hear.
func (l *Lobby) withdraw() {
	l.chat.unheard = slices.DeleteFunc(l.chat.unheard, func(line ownLine) bool {
		if line.inRoom {
			l.add(Message{Text: "the room may not have heard: " + line.text})
		}
		return line.inRoom
	})
}

// Shapes reports whether r is invisible, and yet belongs in a name or a line: a zero-width joiner is one.
func Shapes(r rune) bool { return wire.Shapes(r) }
