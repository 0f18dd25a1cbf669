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
	case q.Action == wire.Ready && q.Value != 0 && !m.starts.Allow():
		return refuse(causeRate, "you are changing your mind too fast")
	case q.Action == wire.Ready:
		own.ready = q.Value != 0
		return nil
	case q.Action == wire.TakeSlot && (named.fill != wire.Open || named.member != nil):
		return refuse(causeRequest, "that slot is not open")
	case q.Action == wire.TakeSlot:
		own.member, named.member = nil, m
	case m != r.owner && (q.Action != wire.SetTeam || named != own):
		return refuse(causeRequest, "only the room's owner can change that")
	case q.Action == wire.SetTeam && q.Value >= 1 && q.Value <= int64(game.MaxPlayers):
		named.team = game.Team(q.Value)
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
		r.board = l.options.maps[i]
	default:
		return refuse(causeRequest, "that cannot be set so")
	}
	r.quick = false
	r.unready()
	return nil
}
