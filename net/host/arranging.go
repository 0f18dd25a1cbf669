package host

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

// arrange handles the requests of a member whose room has yet to start.
func (l *lobby) arrange(m *member, r *room, q *wire.Request) *refusal {
	own, named := r.slotOf(m), &r.slots[q.Slot]
	switch {
	case q.Action < wire.Ready:
		return refuse(causeRequest, "you are in a room already")
	case own == nil:
		return refuse(causeRequest, "a spectator changes nothing")
	case q.Action == wire.Ready:
		return r.setReady(m, q)
	case q.Action == wire.TakeSlot && (named.fill != wire.Open || named.member != nil):
		return refuse(causeRequest, "that slot is not open")
	case q.Action == wire.TakeSlot:
		own.member, named.member = nil, m
	case m != r.owner && (q.Action != wire.SetTeam || named != own):
		return refuse(causeRequest, "only the room's owner can change that")
	case q.Action == wire.SetTeam && q.Value >= 1 && q.Value <= int64(game.MaxPlayers):
		named.team = game.Team(q.Value)
	case q.Action == wire.SetFill && wire.Fill(q.Value) != wire.Closed && named.fill == wire.Closed && r.full():
		return refuseAt(causeRequest, "the map has starts for only %d players", len(r.board.Starts))
	case q.Action == wire.SetFill && wire.Fill(q.Value).Valid() && named.member == nil:
		named.fill = wire.Fill(q.Value)
	case q.Action == wire.SetWatch && !l.options.Spectators:
		return refuse(causeRequest, "this host allows no spectators")
	case q.Action == wire.SetWatch:
		r.watchable = q.Value != 0
		for !r.watchable && len(r.watchers) > 0 {
			l.expel(r.watchers[0], "the room no longer allows spectators")
		}
	case q.Action == wire.SetMap:
		i := slices.IndexFunc(l.options.maps, func(board *game.Map) bool { return mapName(board) == q.Text })
		if i < 0 {
			return refuse(causeRequest, "the host has no such map")
		}
		if no := r.setMap(l.options.maps[i]); no != nil {
			return no
		}
	default:
		return refuse(causeRequest, "that cannot be set so")
	}
	r.quick = false
	r.unready()
	return nil
}

// setReady takes a player's word on the room. A quick room stops waiting for an
// opponent, so that whoever is ready there alone gets a bot.
func (r *room) setReady(m *member, q *wire.Request) *refusal {
	ready := q.Value != 0
	switch fault := r.fault(); {
	case !ready:
	case !m.starts.Allow():
		return refuse(causeRate, "you are changing your mind too fast")
	case fault != "":
		return refuse(causeRequest, fault)
	case r.watchable && !q.Watchable && m != r.owner:
		return refuse(causeRequest, "the room now allows spectators: get ready again if you agree")
	}
	r.quick, r.slotOf(m).ready = false, ready
	return nil
}

// setMap changes the map, and closes the last empty slots that it has no start for.
func (r *room) setMap(board *game.Map) *refusal {
	if len(r.people()) > len(board.Starts) {
		return refuseAt(causeRequest, "that map has starts for only %d players", len(board.Starts))
	}
	r.board = board
	for i := len(r.slots) - 1; len(r.setup().Teams) > len(board.Starts); i-- {
		if s := &r.slots[i]; s.member == nil {
			s.fill = wire.Closed
		}
	}
	return nil
}
