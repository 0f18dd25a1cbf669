package fleet

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/headstart/net/host"
)

func noise(size int) []byte {
	value := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(value) // it never fails
	return value
}

func jetStreamOf(f *Fleet) jetstream.JetStream { return f.Store.(store).stream.conn.jetStream }

func streamInfo(t *testing.T, f *Fleet) (info *jetstream.StreamInfo) {
	t.Helper()
	eventually(t, func(ctx context.Context) error {
		s, err := jetStreamOf(f).Stream(ctx, scopeOf(game).stream())
		if err == nil {
			info = s.CachedInfo()
		}
		return err
	})
	return info
}

func TestAStoreComparesAndSetsListsAndRemoves(t *testing.T) {
	embedded, err := Embed(game, t.TempDir(), quiet)
	check(t, err)
	defer embedded.Close()
	for life, f := range map[time.Duration]*Fleet{0: embedded, host.StoreLife: join(t, serve(t, server.Options{}).ClientURL())} {
		wantValue(t, f, "room.1", nil, 0)
		first := put(t, f, "room.1", []byte("first"), 0)
		second := put(t, f, "room.1", []byte("second"), first)
		for _, stale := range []host.Revision{0, first, second + 1} {
			if _, err := f.Store.Put(t.Context(), "room.1", nil, stale); !errors.Is(err, host.ErrConflict) {
				t.Errorf("a write over revision %d: %v, want a conflict", stale, err)
			}
		}
		wantValue(t, f, "room.1", []byte("second"), second)

		for _, key := range []string{"room", "room.1.a", "room.12", "rooms.1"} {
			put(t, f, key, nil, 0)
		}
		wantKeys := func(want ...string) {
			if keys, err := f.Store.Keys(t.Context(), "room"); err != nil || !slices.Equal(keys, want) {
				t.Errorf("the keys are %q, %v; want %q", keys, err, want)
			}
		}
		wantKeys("room.1", "room.1.a", "room.12")
		check(t, f.Store.Remove(t.Context(), "room.1"))
		wantKeys("room.12")
		put(t, f, "room.1", nil, 0)

		for _, key := range []string{"", "room.*", ">", "room..1", "a b"} {
			wantError(t, f.Store.Remove(t.Context(), key), "letters and digits")
		}
		if c := streamInfo(t, f).Config; c.MaxAge != life || c.AllowDirect || c.Replicas != 1 || (f.Bus == nil) != (f == embedded) {
			t.Errorf("the stream is %+v, and the bus %v", c, f.Bus)
		}
	}
}

func TestAValueLargerThanAMessageIsKeptWholeAndItsOldPartsGo(t *testing.T) {
	f := join(t, serve(t, server.Options{}).ClientURL())
	var revision host.Revision
	for _, size := range []int{1<<20 - headroom, 1 << 20, 10, 3<<20 + 1, 2<<20 + 2} {
		revision = put(t, f, "room.1", noise(size), revision)
		wantValue(t, f, "room.1", noise(size), revision)
	}
	eventually(t, func(context.Context) error {
		if n := streamInfo(t, f).State.Msgs; n != 3 {
			return fmt.Errorf("the stream has %d messages, want the last value's 3", n)
		}
		return nil
	})
	if _, err := f.Store.Put(t.Context(), "room.1", noise(2<<20), revision-1); !errors.Is(err, host.ErrConflict) {
		t.Errorf("a stale write: %v, want a conflict", err)
	}
	wantValue(t, f, "room.1", noise(2<<20+2), revision)
	if keys, err := f.Store.Keys(t.Context(), "room"); err != nil || len(keys) != 1 {
		t.Errorf("the keys are %q, %v", keys, err)
	}
}

func TestGamesThatShareANATSDoNotMeet(t *testing.T) {
	url := serve(t, server.Options{}).ClientURL()
	for _, name := range []string{"a b", "a.b", "a_20b", "a", "象棋 *"} {
		f, err := Connect(t.Context(), name, url, Credentials{})
		check(t, err)
		put(t, f, "room.1", nil, 0)
		check(t, f.Close())
	}
}

func TestAFullStoreSaysSoAndWorksOnceItHasRoom(t *testing.T) {
	f := join(t, serve(t, server.Options{JetStreamMaxStore: 1 << 20, JetStreamMaxMemory: 1}).ClientURL())
	var err error
	for i := 0; err == nil && i < 10; i++ {
		_, err = f.Store.Put(t.Context(), fmt.Sprint("tape.", i), noise(300_000), 0)
	}
	wantError(t, err, "NATS is full")
	check(t, f.Store.Remove(t.Context(), "tape"))
	eventually(t, overwrite(f, "room.1"))
}

func TestAStreamThatIsDeletedIsCreatedAgain(t *testing.T) {
	f := join(t, serve(t, server.Options{}).ClientURL())
	put(t, f, "room.1", nil, 0)
	check(t, jetStreamOf(f).DeleteStream(t.Context(), scopeOf(game).stream()))
	put(t, f, "room.1", nil, 0)
	check(t, jetStreamOf(f).DeleteStream(t.Context(), scopeOf(game).stream()))
	wantValue(t, f, "room.1", nil, 0)
}

func TestHostsThatStartWithAClusterShareThreeReplicasAndOutliveItsLeader(t *testing.T) {
	t.Parallel()
	var urls, routes []string
	options := make([]server.Options, 3)
	for i := range options {
		o := server.Options{ServerName: fmt.Sprint("n", i), Port: freePort(t), Cluster: server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: freePort(t)}}
		options[i], urls, routes = o, append(urls, urlAt(o.Port)), append(routes, urlAt(o.Cluster.Port))
	}
	var hosts []*Fleet
	for range 6 {
		hosts = append(hosts, join(t, strings.Join(urls, ",")))
	}
	nodes := map[string]*server.Server{}
	for _, o := range options {
		o.Routes = server.RoutesFromStr(strings.Join(routes, ","))
		nodes[o.ServerName] = serve(t, o)
	}
	for _, f := range hosts {
		eventually(t, overwrite(f, "pulse.1"))
	}

	var winners atomic.Int32
	var race sync.WaitGroup
	for _, f := range hosts {
		race.Go(func() {
			if _, err := f.Store.Put(t.Context(), "room.1", nil, 0); err == nil {
				winners.Add(1)
			} else if !errors.Is(err, host.ErrConflict) {
				t.Error(err)
			}
		})
	}
	race.Wait()
	info := streamInfo(t, hosts[0])
	if winners.Load() != 1 || info.Config.Replicas != 3 {
		t.Fatalf("%d hosts made the key, on %d replicas", winners.Load(), info.Config.Replicas)
	}
	var revision host.Revision
	for i := range 30 {
		revision = put(t, hosts[i%6], "room.2", noise(i), revision)
		wantValue(t, hosts[(i+1)%6], "room.2", noise(i), revision)
	}
	revision = put(t, hosts[0], "room.2", noise(2<<20), revision)

	nodes[info.Cluster.Leader].Shutdown()
	for _, f := range hosts {
		eventually(t, overwrite(f, "pulse.1"))
		wantValue(t, f, "room.2", noise(2<<20), revision)
	}
	late, err := Connect(t.Context(), "a game that starts with a node down", strings.Join(urls, ","), Credentials{})
	check(t, err)
	defer late.Close()
	eventually(t, overwrite(late, "pulse.1"))
}
