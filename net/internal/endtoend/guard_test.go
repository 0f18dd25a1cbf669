package endtoend

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/host"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/nettest/rig"
	"example.com/headstart/predict"
)

// rogue is a seat in a match, and whatever the test makes it send.
type rogue struct {
	bare
	*match
	t     *testing.T
	start *wire.Start
	input wire.Input
}

func (r *rogue) post(orders ...order) {
	r.input.Match, r.input.Seq, r.input.First = r.start.Match, r.input.Seq+1, r.input.First+predict.Seq(len(r.input.Orders))
	r.input.First, r.input.Orders = max(r.input.First, 1), nil
	for _, o := range orders {
		r.input.Orders = append(r.input.Orders, encoded(wire.AtOnce, o))
	}
	r.Post(new(wire.Codec).Encode(&r.input))
}

// misdeeds are things that no client of ours does. Each checks the host's answer, which counts under a cause, or none.
var misdeeds = map[string]struct {
	cause host.Cause
	do    func(*rogue)
}{
	"junk packets": {"", func(r *rogue) {
		socket, random := r.network.ClientSocket(), rand.NewChaCha8([32]byte{})
		defer socket.Close()
		go discard(func() error { _, _, err := socket.ReadFrom(nil); return err })
		for i := range 3000 {
			packet := make([]byte, 1+i%1400)
			_, _ = random.Read(packet) // it cannot fail
			if i%4 == 0 {
				copy(packet, fmt.Sprintf("\xc3\x00\x00\x00\x01\x08%08d\x00\x00\x44\x00", i)) // as a handshake begins
			}
			_, err := socket.WriteTo(packet, rig.HostAddress)
			check(r.t, err)
			time.Sleep(ms)
		}
		equal(r.t, "clients", r.host.Stats().Clients, 2)
	}},
	"a malformed hello": {"malformed", func(r *rogue) {
		b := bare{r.connect(), r.t}
		check(r.t, b.Send([]byte("\xdf\xff\xff\xff\xff")))
		b.wantEnd("malformed")
	}},
	"a malformed request": {"malformed", func(r *rogue) {
		check(r.t, r.Send([]byte(strings.Repeat("\x91", 4000))))
		r.wantEnd("nested too deeply")
	}},
	"a slot out of range": {"malformed", func(r *rogue) {
		r.say(&wire.Request{Action: wire.TakeSlot, Slot: -1})
		r.wantEnd("slot is -1")
	}},
	"an oversized message": {"malformed", func(r *rogue) {
		wantError(r.t, r.sendRaw([]byte{0, 0x10, 0, 0}), "1048576 bytes", "limit of 4096")
	}},
	"a flood of datagrams": {"rate", func(r *rogue) {
		for range 3000 {
			r.post()
			time.Sleep(ms / 4)
		}
		r.wantEnd("more than 400 datagrams a second")
	}},
	"a flood of requests": {"rate", func(r *rogue) {
		for range 200 {
			r.say(&wire.Request{Action: wire.Rematch})
		}
		r.wantEnd("more than 20 requests a second")
	}},
	"a flood of orders": {"rate", func(r *rogue) {
		for range 20 {
			r.post(order{Verb: move, Pawns: span(1, maxPawns)})
			time.Sleep(30 * ms)
			r.input.Orders = r.input.Orders[:min(int(r.received()-r.input.First+1), 1)]
		}
		r.wantRefusal("more than 60 orders a second")
	}},
	"a flood of chat": {"rate", func(r *rogue) {
		for range 50 {
			r.say(&wire.Request{Action: wire.Say, Text: "spam"})
		}
		time.Sleep(time.Second)
		r.say(&wire.Request{Action: wire.Say, Text: "sorry"})
		lines, refusals := 0, 0
		r.bare.await(func(n *wire.Notice) bool {
			if !n.Refusal.IsZero() {
				refusals++
			} else if n.Chat != nil {
				lines++
			}
			return n.Chat != nil && n.Chat.Text == "sorry"
		})
		equal(r.t, "lines passed on and refused", [...]int{lines, refusals}, [...]int{6, 45})
	}},
	"a flood of rooms": {"rate", func(r *rogue) {
		b := r.greet(wire.Hello{})
		for range 40 {
			b.say(&wire.Request{Action: wire.Create})
			b.say(&wire.Request{Action: wire.Leave})
		}
		b.wantRefusal("changing rooms too fast")
		equal(r.t, "rooms", r.host.Stats().Rooms, 1)
	}},
	"a stolen name": {"token", func(r *rogue) {
		b := r.greet(wire.Hello{Name: "Ada"})
		shown := b.await(func(n *wire.Notice) bool { return n.Lobby != nil }).Lobby
		equal(r.t, "name and offer", [...]string{shown.Name, shown.Offer}, [...]string{"Ada 2", ""})
		b.say(&wire.Request{Action: wire.Reclaim})
		b.wantRefusal("no seat is being kept")
	}},
	"a wrong token": {"token", func(r *rogue) {
		b := r.greet(wire.Hello{Name: "Ada", Resume: true, Tokens: []wire.Token{"", r.start.Token[1:], r.start.Token + "A"}})
		equal(r.t, "seated", b.await(func(n *wire.Notice) bool { return n.Welcome != nil }).Welcome.Seated, false)
		b.wantRefusal("the match that you were in is over")
	}},
	"never reading": {"unread", func(r *rogue) {
		deaf := r.greet(wire.Hello{})
		var talkers []bare
		for range 24 {
			b := r.greet(wire.Hello{})
			talkers = append(talkers, b)
			go discard(func() error { _, err := b.Receive(context.Background()); return err })
		}
		for range 35 { // 700 kB, of which the deaf client's own QUIC holds 512 KiB
			for _, b := range talkers {
				b.say(&wire.Request{Action: wire.Say, Text: strings.Repeat("𝄞", lobby.MaxChat)})
			}
			time.Sleep(time.Second)
		}
		deaf.wantEnd("left unread")
		equal(r.t, "clients", r.host.Stats().Clients, 2+len(talkers))
	}},
}

// discard reads until that fails, so that what the host sends does not back up.
func discard(read func() error) {
	for {
		if read() != nil {
			return
		}
	}
}

// received returns the last order that the host says it has, in the snapshots that are waiting.
func (r *rogue) received() (last predict.Seq) {
	ctx, cancel := context.WithTimeout(context.Background(), 40*ms)
	defer cancel()
	for {
		var s wire.Snapshot
		datagram, err := r.ReceiveDatagram(ctx)
		if err != nil {
			return last
		}
		check(r.t, new(wire.Codec).Decode(datagram, &s))
		last = max(last, s.Received)
	}
}

func TestAMisdeedIsAnsweredAndTheOtherPlayerNoticesNothing(t *testing.T) {
	for name, misdeed := range misdeeds {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newLobby(t)
				ada := m.join(person("Ada"))
				ada.Lobby().QuickMatch()
				m.settle()
				r := &rogue{bare: m.greet(wire.Hello{}), match: m, t: t}
				r.say(&wire.Request{Action: wire.Quick})
				r.start = r.awaitStart()
				m.settle()

				ada.undisturbed(func() { misdeed.do(r) })
				for cause, n := range m.host.Stats().Refusals {
					equal(t, "refused for "+string(cause), n > 0, cause == misdeed.cause)
				}
				m.join(person("Bo"))
			})
		})
	}
}
