package host

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// Each host tells the others of itself and its rooms, in a bulletin. From those it lists every room, and knows
// where there is space. Nothing depends on them being right: who has a room is for the store alone to say.

const (
	bulletinTopic = "bulletins"
	chatTopic     = "chat"

	// A bulletin goes out within bulletinBeat of a change, and every bulletinInterval regardless.
	bulletinBeat     = 250 * time.Millisecond
	bulletinInterval = time.Second
	// peerLife is the silence after which a host is taken to be gone.
	peerLife = 5 * time.Second
)

// hostID names one run of a host.
type hostID string

func (id hostID) valid() bool {
	return id != "" && len(id) <= 64 && strings.Trim(string(id), "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

// topic is where it takes questions.
func (id hostID) topic() string { return "host." + string(id) }

// card is what a host says of itself.
type card struct {
	Peer wire.Peer `json:"peer"`
	// A client can play on any host of its Protocol. Those with the same Rules also offer the same choices and bots.
	Protocol int64  `json:"protocol"`
	Rules    string `json:"rules"`
	Draining bool   `json:"draining,omitzero"`
	// Matches is how many it is playing. Rooms and Clients are how many more it has space for.
	Matches int `json:"matches"`
	Rooms   int `json:"rooms"`
	Clients int `json:"clients"`
}

func (c *card) valid() bool { return wire.Check(&wire.Notice{Peers: []wire.Peer{c.Peer}}) == nil }

type bulletin struct {
	From hostID `json:"from"`
	Seq  int64  `json:"seq"`
	Card card   `json:"card"`
	// Rooms are those that have changed since the bulletin before or, if it is Whole, all of them.
	Whole  bool           `json:"whole,omitzero"`
	Rooms  []listing      `json:"rooms,omitzero"`
	Closed []lobby.RoomID `json:"closed,omitzero"`
	// Missed are the hosts from which it needs a whole one.
	Missed []hostID `json:"missed,omitzero"`
	Gone   bool     `json:"gone,omitzero"`
}

// listing is a room as the lobby lists it.
type listing struct {
	Room *lobby.Room `json:"room"`
	Term wire.Term   `json:"term"`

	host    hostID
	claimed time.Time // when this host last sent it a player for a quick match
}

// peer is another host.
type peer struct {
	card
	id       hostID
	heard    time.Time
	seq      int64     // of its last bulletin; zero while one has been missed
	promised int       // rooms on their way to it from here
	refused  time.Time // when it last failed to take one
}

// directory is what a host knows of the others, and has told them. It belongs to the lobby, under its lock.
type directory struct {
	peers     map[hostID]*peer
	elsewhere map[lobby.RoomID]listing
	outdated  bool        // elsewhere has changed since the lobby was last listed
	offered   []wire.Peer // to clients; this host is the first

	sent     bulletin // the last
	sentAt   time.Time
	listed   map[lobby.RoomID]*lobby.Room // as the others have them
	sendsAll bool                         // in the next
}

func encodeJSON[T any](value T) []byte {
	data, err := json.Marshal(value)
	must(err) // every field can be
	return data
}

// card returns this host's.
func (f *fleetMember) card() card {
	l := f.lobby
	c := card{
		Peer: f.self, Protocol: l.options.protocol, Rules: f.rules, Draining: l.drained != nil,
		Rooms: l.options.Limits.Rooms - len(l.rooms) - f.arriving, Clients: l.options.Limits.Connections - len(l.members),
	}
	for _, r := range l.rooms {
		if r.playing() || r.placed && !r.moving {
			c.Matches++
		}
		for _, s := range r.slots {
			if s.kept() {
				c.Clients--
			}
		}
	}
	return c
}

// peerOf returns how to reach a host, or the zero value if that is not known.
func (f *fleetMember) peerOf(id hostID) wire.Peer {
	if p := f.peers[id]; p != nil {
		return p.Peer
	}
	return wire.Peer{}
}

// publish sends bulletins until the host stops.
func (f *fleetMember) publish() {
	beat := time.NewTicker(bulletinBeat)
	defer beat.Stop()
	for {
		if b := f.review(); b != nil {
			_ = f.Bus.Publish(bulletinTopic, b) // the others will see from the next that they have missed it
		}
		select {
		case <-beat.C:
		case <-f.ctx.Done():
			_ = f.Bus.Publish(bulletinTopic, encodeJSON(bulletin{From: f.id, Gone: true})) // or they will soon notice
			return
		}
	}
}

// review acts on what has been heard, and returns a bulletin if one is due.
func (f *fleetMember) review() []byte {
	l := f.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	f.renewHashes()
	b := bulletin{From: f.id, Seq: f.sent.Seq + 1, Whole: f.sendsAll}
	for id, p := range f.peers {
		if time.Since(p.heard) > peerLife {
			f.forget(id)
		} else if p.seq == 0 {
			b.Missed = append(b.Missed, id)
		}
	}
	f.offerPeers()
	if f.pairQuickRooms(); f.outdated {
		f.outdated = false
		l.relist()
	}

	listed := make(map[lobby.RoomID]*lobby.Room, len(l.rooms))
	for _, r := range l.rooms {
		if listed[r.id] = r.listed; b.Whole || r.listed != f.listed[r.id] {
			b.Rooms = append(b.Rooms, listing{Room: r.listed, Term: r.keeper.term})
		}
		if f.elsewhere[r.id].Term > r.keeper.term {
			r.keeper.doubted.Store(true)
			r.keeper.due.Raise()
		}
		if l.drained != nil && !r.moving {
			r.keeper.due.Raise() // a host may have come that can take it
		}
	}
	for id := range f.listed {
		if listed[id] == nil {
			b.Closed = append(b.Closed, id)
		}
	}
	b.Card = f.card()
	news := b.Whole || len(b.Rooms)+len(b.Closed)+len(b.Missed) > 0 || b.Card.Draining != f.sent.Card.Draining
	if !news && time.Since(f.sentAt) < bulletinInterval {
		return nil
	}
	f.sent, f.sentAt, f.listed, f.sendsAll = b, time.Now(), listed, false
	return encodeJSON(b)
}

// hear takes in another host's bulletin.
func (f *fleetMember) hear(message []byte) {
	var b bulletin
	if json.Unmarshal(message, &b) != nil || !b.From.valid() || !b.Gone && !b.Card.valid() {
		return
	}
	b.Rooms = slices.DeleteFunc(b.Rooms, func(room listing) bool {
		return b.Card.Protocol != f.lobby.options.protocol || room.Room == nil || wire.Check(&wire.Notice{Lobby: &wire.Lobby{Room: room.Room}}) != nil
	})

	f.lobby.mu.Lock()
	defer f.lobby.mu.Unlock()
	if b.Gone {
		f.forget(b.From)
		return
	}
	p := f.peers[b.From]
	if p == nil {
		p, f.sendsAll = f.meet(b.From, b.Card.Peer.Address), true
	}
	p.card, p.heard = b.Card, time.Now()
	if b.Whole || p.seq != 0 && b.Seq == p.seq+1 {
		p.seq = b.Seq
	} else {
		p.seq = 0
	}
	f.sendsAll = f.sendsAll || slices.Contains(b.Missed, f.id)
	if b.Whole {
		f.unlist(b.From)
	}
	for _, id := range b.Closed {
		if f.elsewhere[id].host == b.From {
			f.lobby.retire(f.elsewhere[id].Room.Invite, errInviteClosed) // if it has only moved, its code is found first
			delete(f.elsewhere, id)
			f.outdated = true
		}
	}
	for _, room := range b.Rooms {
		if room.host = b.From; b.Card.Rules != f.rules {
			room.Room.Choices = nil // which would name other things here
		}
		if old := f.elsewhere[room.Room.ID]; room.Term >= old.Term {
			if old.Room != nil && old.Room.Invite != room.Room.Invite {
				f.lobby.retire(old.Room.Invite, errInviteChanged)
			}
			f.elsewhere[room.Room.ID], f.outdated = room, true
		}
	}
}

// meet notes a new host. One that was at its address has restarted as it.
func (f *fleetMember) meet(id hostID, address string) *peer {
	if address == f.Address {
		f.log.Warn("another host advertises this one's address: give each its own", "address", address)
	}
	for old, p := range f.peers {
		if p.Peer.Address == address {
			f.forget(old)
		}
	}
	f.peers[id] = &peer{id: id}
	return f.peers[id]
}

func (f *fleetMember) forget(id hostID) {
	delete(f.peers, id)
	f.unlist(id)
}

func (f *fleetMember) unlist(id hostID) {
	maps.DeleteFunc(f.elsewhere, func(_ lobby.RoomID, room listing) bool { return room.host == id })
	f.outdated = true
}

// offerPeers tells clients of the hosts that they could play on, if those have changed. Of too many
// each host picks its own sample, by a hash of the two addresses, so that the sample seldom changes.
func (f *fleetMember) offerPeers() {
	type ranked struct {
		wire.Peer
		rank string
	}
	var others []ranked
	for _, p := range f.peers {
		if p.Protocol == f.lobby.options.protocol && !p.Draining && p.Peer.Address != f.Address {
			rank := sha256.Sum256([]byte(f.Address + " " + p.Peer.Address))
			others = append(others, ranked{p.Peer, string(rank[:])})
		}
	}
	slices.SortFunc(others, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	offered := []wire.Peer{f.self}
	for _, other := range others[:min(len(others), wire.MaxPeers-1)] {
		offered = append(offered, other.Peer)
	}
	if !reflect.DeepEqual(offered, f.offered) {
		f.offered = offered
		notice := new(wire.Codec).Encode(&wire.Notice{Peers: offered})
		for m := range f.lobby.members {
			m.send(notice)
		}
	}
}

// relay passes a line from the lobby's chat to the other hosts.
func (f *fleetMember) relay(line wire.Chat) {
	if f.Bus != nil {
		select {
		case f.lines <- line:
		default: // the bus is stuck
		}
	}
}

// overhear passes a line from another host's lobby to this one's. Past a limit they
// are dropped, so that a client's traffic does not grow with the fleet.
func (f *fleetMember) overhear(message []byte) {
	var line wire.Chat
	if json.Unmarshal(message, &line) != nil || line.From == "" || wire.Check(&wire.Notice{Chat: &line}) != nil || !f.overheard.Allow() {
		return
	}
	f.lobby.mu.Lock()
	defer f.lobby.mu.Unlock()
	f.lobby.said.add(line)
	f.lobby.broadcast(line, nil, false)
}
