package client

import (
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/wire"
)

// follow acts on the host's notices, and moves on to a new match once it can be drawn.
func (c *Client[S, H, O]) follow() {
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

	m, j := c.next, &c.journal
	if c.current == nil || c.current.viewer != m.viewer {
		j.match = 0
	}
	resumed := j.open(m.start.UID, m.start.Applied)
	c.current, c.next, c.playing, m.journal = m, nil, true, j
	if !resumed {
		c.matches++
	}
	m.begin(c.now(), c.matches, c.tuning)
	m.catchUp(c.now())
	if j.resigned && !m.start.Resigned {
		c.Resign()
	}
	if j.rematch {
		c.Rematch()
	}
}

// noticeFleet takes in what a notice says of other hosts, and of the store.
func (c *Client[S, H, O]) noticeFleet(n *wire.Notice) {
	f := &c.fleet
	if w := n.Welcome; w != nil {
		f.lasting, c.term, c.host.alias = w.Lasting, max(c.term, w.Term), w.Address
		if c.host.address == f.home.address {
			f.home.alias = w.Address
		}
	}
	if n.Peers != nil {
		f.offer(n.Peers)
	}
	if s := n.Settled; s != nil && s.Match == c.journal.match {
		c.journal.settle(s.Orders)
	}
	if n.Move != nil {
		c.move(n.Move)
	}
}

func (c *Client[S, H, O]) notice(n *wire.Notice) {
	c.lobby.update(n)
	if n.Briefing != nil && c.options.Briefing && !c.welcomed {
		c.briefing = *n.Briefing
	}
	c.welcomed = c.welcomed || n.Welcome != nil
	if n.Welcome != nil || n.Page != "" {
		c.lobby.PageURL = c.host.pageFor(n.Page)
	}
	c.noticeFleet(n)
	c.noticeKey(n.Key)
	if n.Seats != nil {
		c.seats = nil // a frame may still hold the old ones
	}
	for i, s := range n.Seats {
		c.pauses[i+1] = int(s.Pauses)
		c.seats = append(c.seats, Seat{Name: c.lobby.nameOf(s), Bot: s.Bot, Ping: s.Ping, Lagging: s.Lagging, Away: s.Away})
	}
	if s := n.Sync; s != nil {
		c.sync = Sync{
			SnapshotRate: int(s.SnapshotRate), Threshold: s.Threshold, KeyPoints: s.KeyPoints, LagComp: s.LagComp, Trust: s.Trust,
		}
	}
	unstarted := n.Lobby != nil && n.Lobby.Room != nil && !n.Lobby.Room.Playing && c.playing // the room was stored before its match was
	if n.Left || n.Welcome != nil && !n.Welcome.Seated || unstarted {
		c.current, c.next, c.playing = nil, nil, false
		c.setToken("")
		if c.replay != nil {
			c.replay.Watching = false
		}
	}
	if n.Lobby != nil && n.Lobby.Token != c.token {
		c.setToken(n.Lobby.Token)
	}
	c.admitted = c.admitted || n.Lobby != nil || n.Start != nil
	if n.Replay != nil {
		c.receiveReplay(n.Replay)
	}
	if n.Start != nil {
		var err error
		if c.next, err = newMatch(c.game, c.conn, n.Start, c.now()); err == nil && c.newPresenter != nil {
			c.next.present(c.newPresenter(c.next))
		}
		c.fail(err)
		c.setToken(n.Start.Token)
		c.redial.end()
	}
}

// receive gives m every snapshot that has arrived for its match. Once the next
// match has started, only that one is listened to.
func (c *Client[S, H, O]) receive(m *Match[S, H, O]) {
	if c.err != nil || m != c.next && c.next != nil {
		return
	}
	arrivals, err := c.inbox.take()
	for _, a := range arrivals {
		s := &c.inbox.snapshot
		bad := c.codec.Decode(a.datagram, s)
		if bad == nil && m != nil && m.conn == c.conn && s.Match == m.id {
			m.times.interval = time.Second / time.Duration(max(c.sync.SnapshotRate, 1))
			bad = m.accept(s, a.at)
		}
		if bad != nil {
			c.fail(fault.Errorf("client.bad_snapshot", "it sent a bad snapshot: %w", bad))
			return
		}
	}
	if err != nil && !c.dropped(err) {
		c.fail(err)
	}
}
