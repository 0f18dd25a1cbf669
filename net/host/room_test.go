package host

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// roomOf returns a new room with a person in each of some slots. The first owns it.
func roomOf(rules lobby.Rules, taken ...int) *room {
	r := newRoom(&rules, rules.Layout)
	for _, i := range taken {
		r.slots[i].member = newMember(nil, netip.Prefix{})
	}
	r.owner = r.slots[taken[0]].member
	return r
}

// wantAnswer has a room's owner ask for something. The zero Reason means that it is granted.
func wantAnswer(t *testing.T, r *room, q wire.Request, want lobby.Reason) {
	t.Helper()
	var got lobby.Reason
	if no := new(lobbyServer).configure(r.owner, r, &q); no != nil {
		got = no.reason
	}
	if got != want {
		t.Errorf("%+v is answered %q, want %q", q, got, want)
	}
}

func wantSetup(t *testing.T, r *room, choices []int, seats ...lobby.Seat) {
	t.Helper()
	if d := cmp.Diff(lobby.Setup{Choices: choices, Players: seats}, r.setup()); d != "" {
		t.Error(d)
	}
}

func TestThePlainestRulesStartAMatchOfWhoeverIsThere(t *testing.T) {
	r := roomOf(lobby.Rules{Players: 4}, 1, 3)
	if free := r.summary().Free; free != 2 {
		t.Errorf("%d slots are free, want 2", free)
	}
	for _, q := range []wire.Request{
		{Action: wire.SetTeam, Slot: 1, Value: 4}, {Action: wire.SetFill, Value: int64(lobby.BotFill(0))}, {Action: wire.SetChoice}, {Action: wire.TakeSlot, Slot: 4},
	} {
		wantAnswer(t, r, q, lobby.CannotSet.With())
	}
	if wantAnswer(t, r, wire.Request{Action: wire.Ready, On: true}, lobby.Reason{}); r.agreed() {
		t.Error("it starts before all are ready")
	}
	if r.slots[3].ready = true; !r.agreed() {
		t.Error("it does not start")
	}
	wantSetup(t, r, []int{}, lobby.Seat{Player: 1, Team: 1, Bot: lobby.NoBot}, lobby.Seat{Player: 2, Team: 2, Bot: lobby.NoBot})
}

func TestAGamesOwnSettingsBotsAndCheckShapeItsRoom(t *testing.T) {
	const notAtNight = lobby.FirstGameCode
	r := roomOf(lobby.Rules{
		Players: lobby.MaxPlayers, Teams: true, Bots: []string{"Rookie", "Ace"}, DefaultBot: 1,
		Settings: []lobby.Setting{{Name: "arena", Choices: []string{"field", "pit"}}, {Name: "time", Choices: []string{"day", "night"}}},
		Capacity: func(choices []int) int { return []int{99, 3}[choices[0]] },
		Check: func(s lobby.Setup) (fault lobby.Reason) {
			if s.Choices[1] == 1 && len(s.Players) > 3 {
				fault = notAtNight.With(len(s.Players))
			}
			return fault
		},
	}, 0)
	wantAnswer(t, r, wire.Request{Action: wire.SetChoice, Setting: 1, Value: 2}, lobby.NoSuchChoice.About("time"))
	wantAnswer(t, r, wire.Request{Action: wire.SetChoice, Setting: 1, Value: 1}, lobby.Reason{})
	wantAnswer(t, r, wire.Request{Action: wire.Ready, On: true}, notAtNight.With(lobby.MaxPlayers))
	wantAnswer(t, r, wire.Request{Action: wire.SetChoice, Value: 1}, lobby.Reason{})
	wantAnswer(t, r, wire.Request{Action: wire.SetFill, Slot: 15}, lobby.NoMoreSeats.About("arena", 3))
	wantAnswer(t, r, wire.Request{Action: wire.SetFill, Slot: 1, Value: int64(lobby.BotFill(0))}, lobby.Reason{})
	wantAnswer(t, r, wire.Request{Action: wire.SetTeam, Slot: 2, Value: 1}, lobby.Reason{})
	wantSetup(t, r, []int{1, 1}, lobby.Seat{Player: 1, Team: 1, Bot: 1}, lobby.Seat{Player: 2, Team: 2, Bot: 0}, lobby.Seat{Player: 3, Team: 1, Bot: 1})
}

func TestARoomToDropIntoStartsAtOnceWithASeatForEachOpenSlot(t *testing.T) {
	r := roomOf(lobby.Rules{Players: 4, Layout: []lobby.Team{1, 0, 3}}, 0)
	if r.dropIn = true; !r.agreed() {
		t.Error("it waits for its first player to get ready")
	}
	wantSetup(t, r, []int{}, lobby.Seat{Player: 1, Team: 1, Bot: lobby.NoBot}, lobby.Seat{Player: 3, Team: 3, Bot: lobby.NoBot})
}

func TestAFaultThatNobodyCouldMendIsAMistakeInTheRules(t *testing.T) {
	rules := &lobby.Rules{Players: 2, Check: func(lobby.Setup) lobby.Reason { return lobby.OneTeam.With() }}
	if err := checkRules(rules, true); err != nil {
		t.Errorf("with a lobby: %v", err)
	}
	if err := checkRules(rules, false); err == nil || !strings.Contains(err.Error(), "two teams") {
		t.Errorf("with no lobby: %v", err)
	}
}

func TestOnlyABotsNameOfSeveralWordsReservesWhatStartsLikeIt(t *testing.T) {
	rules := &lobby.Rules{Bots: []string{"Bot", "Hard bot"}}
	for name, want := range map[string]bool{"bot": true, "Botond": false, "Hard bot 2": true, "Hardy": false} {
		if got := reserved(rules, name); got != want {
			t.Errorf("%q is reserved: %t", name, got)
		}
	}
}
