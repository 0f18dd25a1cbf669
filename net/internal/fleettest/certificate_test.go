package fleettest

import (
	"testing"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/internal/certtest"
)

// renew gives the host a certificate for a new key. No client trusts its authority.
func (s *server) renew() {
	s.options.Certificate = certtest.New(s.world.t).Issue("a.test", 0, time.Hour).Certificate
	s.SetCertificate(s.options.Certificate)
}

func TestPlayersComeBackToAHostWhoseKeyWasRenewed(t *testing.T) {
	test(t, 1, func(w *world) {
		s := w.servers[0]
		joinString := func(o *client.Options) { o.Address = s.JoinString(o.Address) }
		a, b := s.join("Ada", joinString), s.join("Bob")
		w.gather(a, b)
		w.begin(a, b)
		old := s.JoinString(s.address.String())
		s.renew()
		w.run(time.Second)
		equal(t, "the join string has changed", a.Lobby().JoinString != old, true)
		equal(t, "the join string", a.Lobby().JoinString, s.JoinString(s.address.String()))

		s.terminate(time.Second)
		s.start()
		w.run(time.Second)
		w.awaitPlay(5*time.Second, a, b)
		w.wantOnce(a, b)
		s.join("Newcomer", joinString)
	})
}

func TestAMatchMovesToAHostWhoseKeyWasRenewed(t *testing.T) {
	test(t, 3, func(w *world) {
		a, b := w.duel()
		for _, s := range w.servers {
			s.renew()
		}
		w.run(3 * time.Second)
		a.on().kill()
		w.run(time.Second)
		w.awaitPlay(4*time.Second, a, b)
		w.wantOnce(a, b)
	})
}
