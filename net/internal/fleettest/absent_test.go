package fleettest

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/net/lobby"
)

func TestAPlayerWhoHasDroppedCanBeRemovedOnceTheMatchHasAResult(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		invite := owner.invite()
		guest := door.join("Bo", asGuest(invite))
		w.run(time.Second)
		w.begin(owner, guest)
		guest.vanish()
		w.run(20 * time.Second)
		owner.Lobby().Remove("Bo")
		w.await("a refusal", time.Second, func() bool { return owner.told(lobby.RemovalTooLate) })

		w.finish(owner)
		owner.Lobby().Messages = nil
		owner.Lobby().Remove("Bo")
		w.await("the removal", time.Second, func() bool { return owner.told(lobby.PlayerRemoved) })
		w.run(time.Second)
		_, err := door.dial("Bo", asGuest(invite))
		equal(w.t, "what his link says", closedFor(err), lobby.InviteChanged)

		before := owner.match
		owner.Rematch()
		w.await("a rematch", 3*time.Second, func() bool { return owner.match != before })
		equal(w.t, "who has his side", owner.frame.Seats[1].Name, "Bot")
	})
}

func TestGuestsWhoAreCutOffDuringARemovalWatchOnOrAreToldThatItWasThem(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		owner.Lobby().SetWatchable(true)
		w.run(time.Second)
		w.begin(owner)
		invite := owner.invite()
		pest, bystander := door.join("Bo", asGuest(invite)), door.join("Cy", asGuest(invite))
		w.awaitPlay(2*time.Second, pest, bystander)
		pest.link.Cut(20 * time.Second)
		bystander.link.Cut(20 * time.Second)
		owner.Lobby().Remove("Bo")
		w.run(25 * time.Second)

		if closedFor(pest.Err()) != lobby.Removed {
			w.t.Errorf("the one who was removed is told: %v", pest.Err())
		}
		w.check(bystander.Err())
		w.awaitPlay(time.Second, bystander)
		equal(w.t, "only she watches", slices.Equal(owner.Lobby().Room.Watchers, []string{"Cy"}), true)
		_, err := door.dial("Cy", asGuest(invite))
		equal(w.t, "what the old code says to anyone else", closedFor(err), lobby.InviteChanged)
	})
}

func TestAGuestWhoseGameHasCrashedGetsTheirSeatBackAtOnceButASecondWindowDoesNot(t *testing.T) {
	onOneAndMany(t, func(w *world, owner *player, door *server) {
		guest := door.join("Bo", asGuest(owner.invite()))
		w.run(time.Second)
		_, err := door.dial("Bo", asGuest(owner.invite()))
		equal(w.t, "what a second window is told", closedFor(err), lobby.NoSeatFree)
		w.run(time.Second)
		w.check(guest.Err())

		guest.vanish()
		began := time.Now()
		guest = door.join("Bo", asGuest(owner.invite()))
		atMost(w.t, "the wait", time.Since(began), 3*time.Second)
		equal(w.t, "his name", guest.Lobby().Name, "Bo")
		w.begin(owner, guest)
		w.wantOnce(owner, guest)
	})
}
