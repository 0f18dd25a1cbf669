package host

import (
	"slices"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// configure handles the requests of a member whose room has yet to start.
func (l *lobbyServer) configure(m *member, r *room, q *wire.Request) *refusal {
	if q.Slot >= int64(len(r.slots)) {
		return refuse(causeRequest, lobby.CannotSet)
	}
	own, named := r.slotOf(m), &r.slots[q.Slot]
	switch {
	case q.Action < wire.Ready:
		return refuse(causeRequest, lobby.AlreadyInRoom)
	case own == nil:
		return refuse(causeRequest, lobby.OnlyWatching)
	case q.Action == wire.Ready:
		return r.setReady(m, q)
	case q.Action == wire.TakeSlot && !named.free():
		return refuse(causeRequest, lobby.SlotNotOpen)
	case q.Action == wire.TakeSlot:
		own.member, own.occupant, named.member, named.occupant = nil, nil, m, own.occupant
	case m != r.owner && (q.Action != wire.SetTeam || named != own):
		return refuse(causeRequest, lobby.NotOwner)
	case q.Action == wire.SetTeam && r.rules.Teams && q.Value >= 1 && q.Value <= int64(r.rules.Players):
		named.team = lobby.Team(q.Value)
	case q.Action == wire.SetFill && q.Value >= 0 && q.Value < int64(lobby.BotFill(lobby.Bot(len(r.rules.Bots)))) && named.member == nil && !named.kept():
		if no := r.setFill(named, lobby.Fill(q.Value)); no != nil {
			return no
		}
	case q.Action == wire.SetWatch && !l.options.Spectators:
		return refuse(causeRequest, lobby.HostUnwatchable)
	case q.Action == wire.SetWatch:
		r.watchable = q.On
		for !r.watchable && len(r.watchers) > 0 {
			l.expel(r.watchers[0], lobby.NoLongerWatchable)
		}
	case q.Action == wire.SetChoice && q.Setting < int64(len(r.choices)):
		if no := r.setChoice(int(q.Setting), q.Value); no != nil {
			return no
		}
	default:
		return refuse(causeRequest, lobby.CannotSet)
	}
	r.quick = false
	r.unready()
	return nil
}

// setReady takes a player's word on the room. A quick room stops waiting for an
// opponent, so that whoever is ready there alone gets a bot.
func (r *room) setReady(m *member, q *wire.Request) *refusal {
	switch fault := r.fault(); {
	case !q.On:
	case !m.starts.Allow():
		return refuse(causeRate, lobby.ReadyTooFast)
	case !fault.IsZero():
		return &refusal{causeRequest, fault}
	case r.watchable && !q.Watchable && m != r.owner:
		return refuse(causeRequest, lobby.NowWatchable)
	}
	r.quick, r.slotOf(m).ready = false, q.On
	return nil
}

// setFill says who plays an empty slot. A closed one opens only if the room has the capacity.
func (r *room) setFill(s *slot, fill lobby.Fill) *refusal {
	if fill != lobby.Closed && s.fill == lobby.Closed && r.size() >= r.capacity() {
		limiting := "room"
		if len(r.rules.Settings) > 0 {
			limiting = r.rules.Settings[0].Name
		}
		return &refusal{causeRequest, lobby.NoMoreSeats.About(limiting, r.capacity())}
	}
	s.fill = fill
	return nil
}

// setChoice changes a setting, and closes the last empty slots that the room then has no capacity for.
func (r *room) setChoice(index int, choice int64) *refusal {
	setting := r.rules.Settings[index]
	if choice < 0 || choice >= int64(len(setting.Choices)) {
		return &refusal{causeRequest, lobby.NoSuchChoice.About(setting.Name)}
	}
	choices := slices.Clone(r.choices)
	choices[index] = int(choice)
	capacity := r.rules.Seats(choices)
	taken := func(s slot) bool { return s.member != nil || s.kept() }
	if len(r.slots)-len(slices.DeleteFunc(slices.Clone(r.slots), taken)) > capacity {
		return &refusal{causeRequest, lobby.ChoiceTooSmall.About(setting.Name, capacity)}
	}
	r.choices = choices
	for i := len(r.slots) - 1; r.size() > capacity; i-- {
		if s := &r.slots[i]; !taken(*s) {
			s.fill = lobby.Closed
		}
	}
	return nil
}
