package client

import (
	"fmt"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

// follow acts on the host's notices, and moves on to a new match once it can be drawn.
func (c *Client) follow() {
	for range len(c.inbox.notices) {
		c.notice(<-c.inbox.notices)
	}
	if c.next == nil && c.current != nil {
		return // the frame will take in the datagrams
	}
	if c.receive(c.next); c.next == nil {
		return
	}
	if !c.next.times.measured {
		c.next.send(c.now())
		return
	}

	old := c.current
	c.current, c.next = c.next, nil
	resumed := old != nil && old.match == c.current.match
	if !resumed {
		c.matches++
	}
	c.current.begin(c.now(), c.matches, c.choices)
	if resumed {
		c.current.inherit(old, c.now())
	}
}

func (c *Client) notice(n *wire.Notice) {
	c.lobby.update(n)
	for i, s := range n.Seats[:min(len(n.Seats), int(game.MaxPlayers))] {
		c.seats[i+1] = Seat{Name: c.lobby.nameOf(s), Bot: s.Bot, Ping: time.Duration(s.Ping) * time.Millisecond, Lagging: s.Lagging, Away: s.Away}
	}
	if s := n.Sync; s != nil {
		c.sync = Sync{
			SnapshotRate: int(s.SnapshotRate), Threshold: game.Fixed(s.Threshold), KeyPoints: s.KeyPoints, LagComp: s.LagComp, Trust: s.Trust,
		}
	}
	if n.Left || n.Welcome != nil && !n.Welcome.Seated {
		c.current, c.next = nil, nil
		c.setToken("")
	}
	if n.Start != nil {
		var err error
		c.next, err = newPlay(c.conn, n.Start, c.now())
		c.fail(err)
		c.setToken(n.Start.Token)
		c.redial.end()
	}
}

// setToken remembers the seat's token, where a restarted client will find it.
func (c *Client) setToken(token wire.Token) {
	c.tokens.Replace(c.host.address, string(c.token), string(token))
	c.token = token
}

// receive gives p every snapshot that has arrived for its match. Once the next
// match has started, only that one is listened to.
func (c *Client) receive(p *play) {
	if c.err != nil || p != c.next && c.next != nil {
		return
	}
	arrivals, err := c.inbox.take()
	for _, a := range arrivals {
		s := &c.inbox.snapshot
		bad := c.codec.Decode(a.datagram, s)
		if bad == nil && p != nil && p.conn == c.conn && s.Match == p.match {
			p.times.interval = time.Second / time.Duration(max(c.sync.SnapshotRate, 1))
			bad = p.accept(s, a.at)
		}
		if bad != nil {
			c.fail(fmt.Errorf("it sent a bad snapshot: %w", bad))
			return
		}
	}
	if err != nil && !c.dropped(err) {
		c.fail(err)
	}
}
