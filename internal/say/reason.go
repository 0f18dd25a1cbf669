package say

import "example.com/headstart/net/lobby"

// Reason returns what a host has said. Bots are the names of its bots, as in [lobby.State].
func Reason(r lobby.Reason, bots []string) string {
	switch {
	case r.IsZero():
		return ""
	case r.Code >= lobby.FirstGameCode:
		return Text("reason.game_code", r.Code)
	case int(r.Code) >= len(reasons):
		return Text("reason.unknown_code", r.Code)
	}
	name, bot := r.Name, Text("names.a_bot")
	switch r.Code {
	case lobby.NoMoreSeats, lobby.ChoiceTooSmall, lobby.NoSuchChoice:
		if name == "map" { // the one setting that the game has
			name = Text("names.map")
		}
	case lobby.BadMessage, lobby.LineWithdrawn, lobby.RoomUnreachable, lobby.RoomMoved,
		lobby.VenueNearest, lobby.VenueEmptiest, lobby.VenueOnly, lobby.VenueUnmoved:
	default:
		name = Name(name)
	}
	if int(r.Bot) < len(bots) {
		bot = Name(bots[r.Bot])
	}
	return Text(reasons[r.Code], name, bot, r.Numbers[0], r.Numbers[1], r.Numbers[2])
}

// Message returns the text of a line of chat, which is as it was typed, or of a notice.
func Message(m lobby.Message, bots []string) string {
	if m.Reason.IsZero() {
		return m.Text
	}
	return Reason(m.Reason, bots)
}

var reasons = [...]ID{
	lobby.HostFull:          "reason.host_full",
	lobby.AddressFull:       "reason.address_full",
	lobby.MatchFull:         "reason.match_full",
	lobby.PasswordNeeded:    "reason.password_needed",
	lobby.WrongPassword:     "reason.wrong_password",
	lobby.TooManyGuesses:    "reason.too_many_guesses",
	lobby.OtherProtocol:     "reason.other_protocol",
	lobby.NoGreeting:        "reason.no_greeting",
	lobby.ProbeAnswered:     "reason.probe_answered",
	lobby.BadMessage:        "reason.bad_message",
	lobby.DatagramsTooFast:  "reason.datagrams_too_fast",
	lobby.RequestsTooFast:   "reason.requests_too_fast",
	lobby.SeatTakenBack:     "reason.seat_taken_back",
	lobby.SeatGone:          "reason.seat_gone",
	lobby.Draining:          "reason.draining",
	lobby.ShuttingDown:      "reason.shutting_down",
	lobby.Restarting:        "reason.restarting",
	lobby.TryElsewhere:      "reason.try_elsewhere",
	lobby.OrdersTooFast:     "reason.orders_too_fast",
	lobby.ChatTooFast:       "reason.chat_too_fast",
	lobby.RoomsTooFast:      "reason.rooms_too_fast",
	lobby.ReadyTooFast:      "reason.ready_too_fast",
	lobby.NoLobby:           "reason.no_lobby",
	lobby.NoSeatKept:        "reason.no_seat_kept",
	lobby.TooManyRooms:      "reason.too_many_rooms",
	lobby.TooManyOwnRooms:   "reason.too_many_own_rooms",
	lobby.NotInRoom:         "reason.not_in_room",
	lobby.AlreadyInRoom:     "reason.already_in_room",
	lobby.RoomClosed:        "reason.room_closed",
	lobby.RoomFull:          "reason.room_full",
	lobby.RoomMoving:        "reason.room_moving",
	lobby.RoomUnreachable:   "reason.room_unreachable",
	lobby.HostUnwatchable:   "reason.host_unwatchable",
	lobby.RoomUnwatchable:   "reason.room_unwatchable",
	lobby.TooManySpectators: "reason.too_many_spectators",
	lobby.SeatedThere:       "reason.seated_there",
	lobby.NowWatchable:      "reason.now_watchable",
	lobby.OnlyWatching:      "reason.only_watching",
	lobby.NotOwner:          "reason.not_owner",
	lobby.SlotNotOpen:       "reason.slot_not_open",
	lobby.NoMoreSeats:       "reason.no_more_seats",
	lobby.ChoiceTooSmall:    "reason.choice_too_small",
	lobby.NoSuchChoice:      "reason.no_such_choice",
	lobby.CannotSet:         "reason.cannot_set",
	lobby.MatchStarted:      "reason.match_started",
	lobby.MatchNotOver:      "reason.match_not_over",
	lobby.NotPlaying:        "reason.not_playing",
	lobby.MatchEndless:      "reason.match_endless",
	lobby.NoPauses:          "reason.no_pauses",
	lobby.PausesSpent:       "reason.pauses_spent",
	lobby.NoSuchInvite:      "reason.no_such_invite",
	lobby.InviteChanged:     "reason.invite_changed",
	lobby.TooManyInvites:    "reason.too_many_invites",
	lobby.InviteNeeded:      "reason.invite_needed",
	lobby.NoSeatFree:        "reason.no_seat_free",
	lobby.BegunUnwatchable:  "reason.begun_unwatchable",
	lobby.NobodyToRemove:    "reason.nobody_to_remove",
	lobby.RemovalTooLate:    "reason.removal_too_late",
	lobby.PlayerCount:       "reason.player_count",
	lobby.OneTeam:           "reason.one_team",
	lobby.NoLongerWatchable: "reason.no_longer_watchable",
	lobby.MatchDeserted:     "reason.match_deserted",
	lobby.MatchFailed:       "reason.match_failed",
	lobby.MatchReopened:     "reason.match_reopened",
	lobby.Removed:           "reason.removed",
	lobby.InviteOver:        "reason.invite_over",
	lobby.PlayerLeft:        "reason.player_left",
	lobby.PlayerRemoved:     "reason.player_removed",
	lobby.BotTakesOver:      "reason.bot_takes_over",
	lobby.BotInRematch:      "reason.bot_in_rematch",
	lobby.PlayerAway:        "reason.player_away",
	lobby.BotStandsIn:       "reason.bot_stands_in",
	lobby.PlayerBack:        "reason.player_back",
	lobby.PlayerResigned:    "reason.player_resigned",
	lobby.PlayerPaused:      "reason.player_paused",
	lobby.PlayerResumed:     "reason.player_resumed",
	lobby.RematchWanted:     "reason.rematch_wanted",
	lobby.RoomReopened:      "reason.room_reopened",
	lobby.TickRateChanged:   "reason.tick_rate_changed",
	lobby.StoppingSoon:      "reason.stopping_soon",
	lobby.RoomMoved:         "reason.room_moved",
	lobby.VenueNearest:      "reason.venue_nearest",
	lobby.VenueEmptiest:     "reason.venue_emptiest",
	lobby.VenueOnly:         "reason.venue_only",
	lobby.VenueUnmoved:      "reason.venue_unmoved",
	lobby.Reconnected:       "reason.reconnected",
	lobby.OnWebSocket:       "reason.on_web_socket",
	lobby.LineWithdrawn:     "reason.line_withdrawn",
}
