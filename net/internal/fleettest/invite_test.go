package fleettest

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
)

// withInvite follows a code, and asGuest does so with no password.
func withInvite(invite lobby.Invite) func(*client.Options) {
	return func(o *client.Options) { o.Invite = string(invite) }
}

func asGuest(invite lobby.Invite) func(*client.Options) {
	return func(o *client.Options) { o.Invite, o.Password = string(invite), "" }
}

func watchable(s *server) { s.options.Spectators = true }

// onOneAndMany runs a test on a host alone, and in a fleet where the room is on another host than the one that newcomers dial.
func onOneAndMany(t *testing.T, run func(w *world, owner *player, door *server)) {
	t.Helper()
	for _, hosts := range []int{1, 3} {
		if hosts == 1 && testing.Short() {
			continue
		}
		t.Run(fmt.Sprint(hosts, " hosts"), func(t *testing.T) {
			test(t, hosts, func(w *world) {
				owner := w.servers[0].join("Ada")
				owner.Lobby().CreateRoom("")
				w.await("a room", time.Second, owner.inRoom)
				run(w, owner, w.servers[hosts-1])
			}, watchable)
		})
	}
}

func (p *player) inRoom() bool         { return p.Lobby().Room != nil }
func (p *player) invite() lobby.Invite { return p.Lobby().Room.Invite }

func closedFor(err error) lobby.Code {
	if closed, ok := errors.AsType[*client.ClosedError](err); ok {
		return closed.Reason.Code
	}
	return 0
}

// wantTurnedAway fails unless a code is refused for a reason, whether it is typed, or followed with the password or without.
func (s *server) wantTurnedAway(invite lobby.Invite, want lobby.Code) {
	w := s.world
	w.t.Helper()
	if _, err := s.dial("Guest", asGuest(invite)); closedFor(err) != want {
		w.t.Errorf("a guest is told %v, want %q", err, want.With())
	}
	follower, typist := s.join("Follower", withInvite(invite)), s.join("Typist")
	w.check(typist.Lobby().JoinByInvite(string(invite)))
	w.wantRefused(want, follower, typist)
}

func (w *world) wantRefused(want lobby.Code, players ...*player) {
	w.t.Helper()
	for _, p := range players {
		w.await(want.With().String(), 3*time.Second, func() bool { return p.told(want) && !p.inRoom() })
		p.Lobby().Messages = nil
	}
}

func TestALinkLeadsIntoItsRoomWithNoNameOrPassword(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		guest := door.join("", func(o *client.Options) { o.Address, o.Password = owner.invite().Link(o.Address), "" })
		equal(t, "in the room once dialled", guest.inRoom() && guest.Lobby().Room.ID == owner.Lobby().Room.ID, true)
		w.begin(owner, guest)
		w.wantOnce(owner, guest)
	})
}

func TestTheLinkOfAHostWithNoPageCanBePasted(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		link := owner.Lobby().InviteLink()
		equal(t, "the link", link, w.servers[0].JoinString(w.servers[0].address.String())+"?room="+string(owner.invite()))
		w.check(client.CheckAddress(link))
		equal(t, "in the room", door.join("Bo", func(o *client.Options) { o.Address = link }).inRoom(), true)
	})
}

func TestAnInviteSaysWhyItLeadsNowhere(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		invite := owner.invite()
		door.wantTurnedAway("000-000-000", lobby.NoSuchInvite)
		if _, err := door.dial("Bo", withInvite("12345")); err == nil || !strings.Contains(err.Error(), "not a room's code") {
			t.Errorf("half a code: %v", err)
		}
		guest := door.join("Bo", withInvite(invite))
		door.wantTurnedAway(invite, lobby.NoSeatFree)
		w.begin(owner, guest)
		door.wantTurnedAway(invite, lobby.BegunUnwatchable)
		owner.Lobby().LeaveRoom()
		guest.Lobby().LeaveRoom()
		w.run(time.Second)
		door.wantTurnedAway(invite, lobby.RoomClosed)
	})
}

func TestAGuestHasOnlyTheRoomThatTheyWereInvitedTo(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		guest := door.join("Bo", asGuest(owner.invite()))
		guest.Lobby().LeaveRoom()
		guest.Lobby().CreateRoom("")
		w.run(time.Second)
		equal(t, "why it ended", closedFor(guest.Err()), lobby.InviteOver)
		equal(t, "rooms shown", len(guest.Lobby().Rooms), 0)
		equal(t, "rooms", w.servers[0].Stats().Rooms, 1)
	})
}

func TestOnlyItsCodeLeadsIntoAPrivateRoom(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		stranger, id := door.join("Cy"), owner.Lobby().Room.ID
		w.await("its listing", time.Second, func() bool { return len(stranger.Lobby().Rooms) == 1 })
		equal(t, "the code in the list", stranger.Lobby().Rooms[0].Invite, "")
		owner.Lobby().SetWatchable(true)
		owner.Lobby().SetPrivate(true)
		w.await("it to go", time.Second, func() bool { return len(stranger.Lobby().Rooms) == 0 })
		for _, enter := range []func(lobby.RoomID){stranger.Lobby().JoinRoom, stranger.Lobby().WatchRoom} {
			enter(id)
			w.wantRefused(lobby.RoomClosed, stranger)
			equal(t, "the stranger's host", stranger.on(), door)
		}

		w.check(stranger.Lobby().JoinByInvite(strings.ToLower(strings.ReplaceAll(string(owner.invite()), "-", " "))))
		w.await("a seat", 2*time.Second, stranger.inRoom)
		stranger.Lobby().SetPrivate(false)
		stranger.Lobby().Remove("Ada")
		w.run(time.Second)
		equal(t, "only the owner decides", stranger.told(lobby.NotOwner) && owner.Lobby().Room.Private, true)
	})
}

func TestAQuickRoomThatIsMadePrivateIsOutOfTheQueue(t *testing.T) {
	test(t, 2, func(w *world) {
		a := w.servers[0].join("Ada")
		a.Lobby().QuickMatch()
		a.Lobby().SetPrivate(true)
		w.run(time.Second)
		for _, s := range w.servers {
			s.join("Bo").Lobby().QuickMatch()
		}
		w.run(10 * time.Second)
		equal(t, "people with her", a.Lobby().Room.People, 1)
	})
}

func TestACodeAndPrivacyOutliveTheHostAndSoDoGuests(t *testing.T) {
	for _, how := range []string{"killed", "stopped"} {
		t.Run(how, func(t *testing.T) {
			onOneAndMany(t, func(w *world, owner *player, door *server) {
				invite := owner.invite()
				owner.Lobby().SetWatchable(true)
				owner.Lobby().SetPrivate(true)
				guest := door.join("Bo", asGuest(invite))
				w.run(time.Second)
				w.begin(owner, guest)
				watcher := door.join("Cy", asGuest(invite))
				w.awaitPlay(2*time.Second, watcher)
				w.run(2 * time.Second)

				old := owner.on()
				if how == "killed" {
					old.kill()
				} else {
					old.terminate(3 * time.Second)
				}
				if w.alone {
					old.start()
				} else if door == old {
					door = w.servers[0]
				}
				w.run(time.Second)
				w.awaitPlay(12*time.Second, owner, guest, watcher)
				equal(t, "the code", owner.invite(), invite)
				equal(t, "rooms listed", len(door.join("Di").Lobby().Rooms), 0)
				w.awaitPlay(2*time.Second, door.join("Ed", asGuest(invite)))
				w.wantOnce(owner, guest)
			})
		})
	}
}

func TestFollowingALinkAgainTakesTheSeatBackThoughTheCodeHasChanged(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		invite := owner.invite()
		owner.Lobby().SetWatchable(true)
		guest := door.join("Bo", asGuest(invite))
		w.run(time.Second)
		w.begin(owner, guest)
		for _, changed := range []bool{false, true} {
			if changed {
				door.join("Cy", withInvite(invite))
				owner.Lobby().Remove("Cy")
				w.await("a new code", time.Second, func() bool { return owner.invite() != invite })
			}
			guest.vanish()
			w.run(2 * time.Second)
			guest = door.join("Bo", asGuest(invite))
			w.wantOnce(owner, guest)
		}
	})
}

func TestSomebodyWhoIsRemovedCannotComeStraightBackButTheirClassCan(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		invite, id := owner.invite(), owner.Lobby().Room.ID
		classmate, pest := w.servers[0].join("Cy"), door.join("Bo", withInvite(invite))
		owner.Lobby().Remove("Bo")
		w.wantRefused(lobby.Removed, pest)
		w.run(time.Second)
		pest.Lobby().Rename("Not Bo")
		pest.Lobby().JoinRoom(id)
		w.wantRefused(lobby.Removed, pest)
		door.wantTurnedAway(invite, lobby.InviteChanged)
		disguised := door.join("Zed")
		disguised.Lobby().JoinRoom(id)
		w.wantRefused(lobby.InviteNeeded, disguised)

		classmate.Lobby().JoinRoom(id)
		w.await("the classmate", time.Second, classmate.inRoom)
		classmate.Lobby().LeaveRoom()
		w.run(time.Second)
		guest := door.join("Di", asGuest(owner.invite()))
		owner.Lobby().Remove("Di")
		w.run(time.Second)
		equal(t, "why the guest is out", closedFor(guest.Err()), lobby.Removed)

		w.run(2 * time.Minute)
		again := door.join("Bo")
		again.Lobby().JoinRoom(id)
		w.wantRefused(lobby.InviteNeeded, again)
		disguised.Lobby().JoinRoom(id)
		w.await("anyone else, by now", 2*time.Second, disguised.inRoom)
	})
}

func TestSomebodyWhoIsRemovedWhileCutOffLosesTheirSeatAndIsTold(t *testing.T) {
	test(t, 1, func(w *world) {
		a, b := w.servers[0].join("Ada"), w.servers[0].join("Bo")
		w.gather(a, b)
		b.link.Cut(time.Hour)
		w.servers[0].terminate(5 * time.Second)
		w.servers[0].start()
		w.run(3 * time.Second)
		a.Lobby().Remove("Bo")
		w.await("a free seat", time.Second, func() bool { return a.Lobby().Room.Free == 1 })
		b.link.Cut(0)
		w.run(5 * time.Second)
		w.wantRefused(lobby.Removed, b)
	})
}

func TestAnOwnerCannotWinByRemovingAnOpponent(t *testing.T) {
	test(t, 1, func(w *world) {
		a, b := w.duel()
		a.Lobby().Remove(b.Lobby().Name)
		a.Lobby().Remove(a.Lobby().Name)
		w.wantOnce(a, b)
		equal(t, "told why", a.told(lobby.RemovalTooLate) && a.told(lobby.NobodyToRemove), true)
		w.finish(a, b)
		a.Lobby().Remove(b.Lobby().Name)
		w.wantRefused(lobby.Removed, b)
	})
}

func TestDiallingAgainBuysNoMoreGuesses(t *testing.T) {
	test(t, 1, func(w *world) {
		began := time.Now()
		for i := range 30 {
			_, err := w.servers[0].dial("Eve", instant, asGuest(lobby.Invite(fmt.Sprintf("%09d", i))))
			equal(t, "the answer", closedFor(err), lobby.NoSuchInvite)
		}
		atMost(t, "the least that 30 take", 10*time.Second, time.Since(began))
	})
}

func TestARoomThatTurnsPrivateShutsOutAStrangerWhoHasSeenItsCode(t *testing.T) {
	onOneAndMany(t, func(w *world, a *player, s *server) {
		b := s.join("Bo")
		w.run(time.Second)
		b.Lobby().JoinRoom(a.Lobby().Room.ID)
		w.await("the stranger", 2*time.Second, b.inRoom)
		seen := b.invite()
		b.Lobby().LeaveRoom()
		w.run(time.Second)
		a.Lobby().SetPrivate(true)
		w.run(time.Second)
		if _, err := s.dial("Eve", asGuest(seen)); err == nil {
			t.Error("the old code leads in")
		}
	})
}

func TestRenamingIsNoWayToDodgeRemoval(t *testing.T) {
	onOneAndMany(t, func(w *world, a *player, s *server) {
		b := s.join("Bo", asGuest(a.invite()))
		for i := range 30 {
			if b.Lobby().Rename(fmt.Sprint("Bo ", i)); i == 15 {
				a.Lobby().Remove(a.Lobby().Room.Slots[1].Name)
			}
			w.run(60 * ms)
		}
		equal(t, "people in the room", a.Lobby().Room.People, 1)
	})
}
