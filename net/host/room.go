package host

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/net/internal/wire"
)

// room is a match being set up or played. It belongs to the lobby, under its lock.
type room struct {
	id        wire.RoomID
	name      string
	opener    netip.Prefix
	listed    wire.Room // its summary, as of the last change
	board     *game.Map
	slots     []slot
	watchers  []*member
	owner     *member
	said      transcript
	watchable bool
	quick     bool // it starts by itself, once it is full
	plan      plan // if set, it is played as it is, and anyone may take an empty seat

	match   *match // nil until it starts
	stop    context.CancelFunc
	abandon *time.Timer // running while the match waits for somebody to come back
}

// slot is a place in a room, and then a side of its match.
type slot struct {
	fill   wire.Fill
	team   game.Team
	member *member
	ready  bool

	// These are set once the match has started. A token without a member is a seat being kept.
	player game.Player
	token  wire.Token
	name   string
	left   time.Time // when its member went
}

func (s *slot) kept() bool { return s.token != "" && s.member == nil }

// release gives the seat up for good.
func (s *slot) release() { s.token, s.name = "", "" }

var fillLevels = map[wire.Fill]bot.Level{wire.EasyBot: bot.Easy, wire.NormalBot: bot.Normal, wire.HardBot: bot.Hard}

func (r *room) playing() bool { return r.match != nil && !r.match.over.Load() }

// endless reports whether the room plays a scenario, which nobody wins.
func (r *room) endless() bool {
	_, is := r.plan.(scenarioPlan)
	return is
}

// lapse frees the seats of an endless match that have been kept too long.
func (r *room) lapse() {
	for i := range r.slots {
		if s := &r.slots[i]; r.endless() && s.kept() && time.Since(s.left) >= keepTime {
			s.release()
		}
	}
}

// vacancy returns the first slot that a newcomer could take, or nil.
func (r *room) vacancy() *slot {
	for i := range r.slots {
		if s := &r.slots[i]; s.fill == wire.Open && s.member == nil && s.token == "" && (r.match == nil || r.plan != nil) {
			return s
		}
	}
	return nil
}

func (r *room) canWatch() bool { return r.watchable && len(r.watchers) < maxWatchers }

// slotOf returns m's slot, or nil if it is only watching.
func (r *room) slotOf(m *member) *slot {
	if i := slices.IndexFunc(r.slots, func(s slot) bool { return s.member == m }); i >= 0 {
		return &r.slots[i]
	}
	return nil
}

// people returns those in the slots.
func (r *room) people() (people []*member) {
	for _, s := range r.slots {
		if s.member != nil {
			people = append(people, s.member)
		}
	}
	return people
}

// members returns everyone in the room.
func (r *room) members() []*member { return append(r.people(), r.watchers...) }

// unready makes everyone agree again, after a change to what they agreed to.
func (r *room) unready() {
	for i := range r.slots {
		r.slots[i].ready = r.quick
	}
}

// agreed reports whether the match can start.
func (r *room) agreed() bool {
	waiting := slices.ContainsFunc(r.slots, func(s slot) bool { return s.member != nil && !s.ready })
	return r.match == nil && len(r.people()) > 0 && !waiting && (!r.quick || r.vacancy() == nil)
}

// full reports whether every start of the map has a slot.
func (r *room) full() bool { return len(r.setup().Teams) >= len(r.board.Starts) }

// setup returns the match that the room describes.
func (r *room) setup() game.Setup {
	setup := game.Setup{Map: r.board}
	for _, s := range r.slots {
		if s.fill != wire.Closed {
			setup.Teams = append(setup.Teams, s.team)
		}
	}
	return setup
}

// fault returns why the room cannot start as it is, or "".
func (r *room) fault() string {
	setup := r.setup()
	if err := setup.Check(); err != nil {
		return wire.CleanText(err.Error(), wire.MaxChat)
	}
	return ""
}

// skirmish numbers the room's players, and returns its match. The room must have no fault.
func (r *room) skirmish(options *Options) plan {
	p := skirmishPlan{setup: r.setup()}
	p.setup.SupplyCap = options.Setup.SupplyCap
	for i := range r.slots {
		s := &r.slots[i]
		if s.player = 0; s.fill != wire.Closed {
			level, chosen := fillLevels[s.fill]
			if !chosen {
				level = options.Bots
			}
			p.levels = append(p.levels, level)
			s.player = game.Player(len(p.levels))
		}
	}
	return p
}

func (r *room) summary() wire.Room {
	s := wire.Room{
		ID: r.id, Name: r.name, Map: mapName(r.board), People: int64(len(r.people())), Playing: r.match != nil, Watchable: r.canWatch(),
		Quick: r.quick,
	}
	for _, slot := range r.slots {
		if r.match == nil && slot.fill == wire.Open && slot.member == nil {
			s.Free++
		}
	}
	return s
}

func (r *room) inFull() *wire.Room {
	full := r.summary()
	full.Watchable, full.Starts, full.Fault = r.watchable, int64(min(len(r.board.Starts), len(r.slots))), r.fault()
	for _, s := range r.slots {
		shown := wire.Slot{Fill: s.fill, Team: int64(s.team), Name: s.name}
		if m := s.member; m != nil {
			shown.Name, shown.Ping, shown.Ready, shown.Owner = m.name, m.ping, s.ready, m == r.owner
		}
		full.Slots = append(full.Slots, shown)
	}
	for _, m := range r.watchers {
		full.Watchers = append(full.Watchers, m.name)
	}
	return &full
}
