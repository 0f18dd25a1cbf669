// Package endtoend holds the tests that play whole matches of the RTS: a real host and real
// clients, over real QUIC, on a simulated network in virtual time. A minute of
// play takes a fraction of a second.
//
// A test reads like this:
//
//	synctest.Test(parallel(t), func(t *testing.T) {
//		m := newMatch(t, scenarioText)
//		p := m.join(setup{link: link.Conditions{RTT: 150 * time.Millisecond}})
//		scout := p.film(1)
//		p.move(40, 20, 1)
//		m.run(10 * time.Second)
//		atMost(t, "error", scout.errors().percentile(95), 0.1)
//		p.wantExact()
//	})
//
// The parts are in the files named harness_*_test.go. QUIC does not send the same
// packets twice, so assert on bounds. Every match is also a test for leaks: it
// fails if a goroutine outlives it.
package endtoend
