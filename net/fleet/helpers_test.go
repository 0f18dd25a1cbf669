package fleet

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"example.com/headstart/net/host"
)

const game = "Test game"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("the error is %v, want one that says %q", err, words)
	}
}

// within returns a context that ends after limit.
func within(t *testing.T, limit time.Duration) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	t.Cleanup(cancel)
	return ctx
}

// eventually repeats try, with the deadline that a host would give it, until it succeeds.
func eventually(t *testing.T, try func(context.Context) error) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if err := try(within(t, 2*time.Second)); err == nil {
			return
		} else if time.Since(start) > time.Minute {
			t.Fatal(err)
		}
	}
}

// serve runs a NATS node on loopback. Its port is a free one, unless the options name it.
func serve(t *testing.T, o server.Options) *server.Server {
	t.Helper()
	o.Host, o.NoSigs, o.JetStream = "127.0.0.1", true, true
	if o.Port == 0 {
		o.Port = server.RANDOM_PORT
	}
	if o.StoreDir == "" {
		o.StoreDir = t.TempDir()
	}
	return run(t, &o)
}

func run(t *testing.T, o *server.Options) *server.Server {
	t.Helper()
	s, err := server.NewServer(o)
	check(t, err)
	s.Start()
	t.Cleanup(func() {
		s.Shutdown()
		s.WaitForShutdown()
	})
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return s
}

func freePort(t *testing.T) int {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer l.Close()
	return l.Addr().(*net.TCPAddr).Port
}

func urlAt(port int) string { return fmt.Sprintf("nats://127.0.0.1:%d", port) }

func join(t *testing.T, urls string) *Fleet {
	t.Helper()
	f, err := Connect(t.Context(), game, urls, Credentials{})
	check(t, err)
	t.Cleanup(func() { check(t, f.Close()) })
	return f
}

var quiet = slog.New(slog.DiscardHandler)

func put(t *testing.T, f *Fleet, key string, value []byte, over host.Revision) host.Revision {
	t.Helper()
	revision, err := f.Store.Put(within(t, time.Minute), key, value, over)
	check(t, err)
	return revision
}

// overwrite writes a key at whatever revision it has.
func overwrite(f *Fleet, key string) func(context.Context) error {
	return func(ctx context.Context) error {
		_, revision, err := f.Store.Get(ctx, key)
		if err == nil {
			_, err = f.Store.Put(ctx, key, []byte(key), revision)
		}
		return err
	}
}

func wantValue(t *testing.T, f *Fleet, key string, want []byte, at host.Revision) {
	t.Helper()
	value, revision, err := f.Store.Get(within(t, time.Minute), key)
	if err != nil || revision != at || !bytes.Equal(value, want) {
		t.Fatalf("%s has %d bytes at revision %d, %v; want %d at %d", key, len(value), revision, err, len(want), at)
	}
}
