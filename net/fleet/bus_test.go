package fleet

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// echo listens to a topic, and answers each message with itself. It returns those that were not "ping".
func echo(t *testing.T, f *Fleet, topic string) (heard chan string, stop func()) {
	t.Helper()
	heard = make(chan string, 100)
	stop, err := f.Bus.Listen(topic, func(message []byte, answer func([]byte)) {
		if string(message) != "ping" {
			heard <- string(message)
		}
		answer(message)
	})
	check(t, err)
	return heard, stop
}

func ping(f *Fleet, topic string) func(context.Context) error {
	return func(ctx context.Context) error {
		answer, err := f.Bus.Ask(ctx, topic, []byte("ping"))
		if err == nil && string(answer) != "ping" {
			return errors.New("the answer is wrong")
		}
		return err
	}
}

func TestABusReachesOtherHostsInOrderUntilTheyStop(t *testing.T) {
	url := serve(t, server.Options{}).ClientURL()
	a, b := join(t, url), join(t, url)
	own, _ := echo(t, a, "chat")
	heard, stop := echo(t, b, "chat")
	eventually(t, ping(a, "chat"))
	message := []byte("1")
	check(t, a.Bus.Publish("chat", message))
	message[0] = '2'
	check(t, a.Bus.Publish("chat", message))
	check(t, ping(a, "chat")(t.Context()))
	if len(heard) != 2 || <-heard != "1" || <-heard != "2" || len(own) != 0 {
		t.Error("the other host, and it alone, should have heard 1 and 2")
	}

	leaving, err := Connect(t.Context(), game, url, Credentials{})
	check(t, err)
	check(t, leaving.Bus.Publish("chat", []byte("goodbye")))
	check(t, leaving.Close())
	if last := <-heard; last != "goodbye" {
		t.Errorf("a host's last message was heard as %q", last)
	}

	stop()
	wantError(t, ping(a, "nobody")(t.Context()), "no host listens")
	if ping(a, "chat")(within(t, 200*time.Millisecond)) == nil {
		t.Error("a listener answered after it had stopped")
	}
}

func TestAHostStartsWhileNATSIsDownAndKeepsNothingForLater(t *testing.T) {
	t.Parallel()
	port := freePort(t)
	a, b := join(t, urlAt(port)), join(t, urlAt(port))
	heard, _ := echo(t, b, "chat")
	for range 2 { // the second time, NATS comes back with no data
		_ = a.Bus.Publish("chat", []byte("stale")) // it may not know yet that NATS is down
		_, err := a.Store.Put(within(t, time.Second), "room.1", nil, 0)
		wantError(t, err, "NATS")

		node := serve(t, server.Options{Port: port})
		eventually(t, ping(a, "chat"))
		wantValue(t, a, "room.1", nil, 0)
		put(t, a, "room.1", nil, 0)
		if len(heard) != 0 {
			t.Error("a message from the outage arrived after it")
		}
		node.Shutdown()
	}
}

// freezer stands before a node. Once frozen it still takes connections, as a stopped process does, but reads nothing.
type freezer struct {
	net.Listener
	frozen atomic.Bool
}

func newFreezer(t *testing.T, node net.Addr) *freezer {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { l.Close() })
	f := &freezer{Listener: l}
	relay := func(to, from net.Conn) {
		defer to.Close()
		for {
			data := make([]byte, 32<<10)
			n, err := from.Read(data)
			if f.frozen.Load() {
				<-t.Context().Done()
				err = io.EOF
			}
			if _, failed := to.Write(data[:n]); err != nil || failed != nil {
				return
			}
		}
	}
	go func() {
		for {
			client, err := l.Accept()
			if err != nil {
				return
			}
			if behind, err := net.Dial("tcp", node.String()); err == nil {
				go relay(client, behind)
				go relay(behind, client)
			}
		}
	}()
	return f
}

func TestAFrozenNodeHoldsUpNoCallAndIsLeft(t *testing.T) {
	t.Parallel()
	for name, writers := range map[string]int{"idle": 0, "with its socket full": 40} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			node := serve(t, server.Options{})
			first, second := newFreezer(t, node.Addr()), newFreezer(t, node.Addr())
			second.frozen.Store(true)
			f := join(t, second.Addr().String()+","+first.Addr().String())
			put(t, f, "room.1", nil, 0)
			first.frozen.Store(true)
			second.frozen.Store(false)

			var calls sync.WaitGroup
			value := noise(500_000)
			for range writers {
				calls.Go(func() {
					if _, err := f.Store.Put(within(t, 100*time.Millisecond), "room.2", value, 0); !errors.Is(err, context.DeadlineExceeded) {
						t.Errorf("a write to a frozen node: %v, want its own deadline", err)
					}
				})
			}
			calls.Wait()
			// Had any of those waited for the socket, the node would have been left by now, and this would be refused or answered.
			check(t, f.Bus.Publish("chat", nil))
			wantError(t, ping(f, "chat")(within(t, 10*time.Millisecond)), "did not answer in time")
			eventually(t, overwrite(f, "room.1"))
		})
	}
}
