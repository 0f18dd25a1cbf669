package portmap

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

var home = route{gateway: netip.MustParseAddr("192.168.1.1"), own: netip.MustParseAddr("192.168.1.5")}

// table is a router in memory.
type table struct {
	mu      sync.Mutex
	outside string
	longest time.Duration        // lease, if it has a limit
	ends    map[string]time.Time // of each mapping, such as "UDP 7777"
	others  []string             // that other machines hold
	refuses protocol
	silent  bool

	news []Status
}

func (r *table) String() string { return "a table" }

func (r *table) find(context.Context, route) (router, error) {
	_, err := r.address()
	return r, err
}

func (r *table) address() (address netip.Addr, err error) {
	r.with(func() {
		if address, _ = netip.ParseAddr(r.outside); r.silent {
			err = errors.New("no answer")
		}
	})
	return address, err
}

func (r *table) add(m mapping) (_ mapping, err error) {
	r.with(func() {
		switch name := fmt.Sprint(m.protocol, " ", m.outside); {
		case m.protocol == r.refuses:
			err = errors.New("no")
		case slices.Contains(r.others, name):
			err = errTaken
		default:
			if r.longest != 0 {
				m.life = r.longest
			}
			r.ends[name] = time.Now().Add(m.life)
		}
	})
	return m, err
}

func (r *table) remove(m mapping) {
	r.with(func() { delete(r.ends, fmt.Sprint(m.protocol, " ", m.outside)) })
}

func (r *table) with(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

func (r *table) start(options Options) *Mapper {
	r.ends = map[string]time.Time{}
	options.Changed = func(s Status) { r.with(func() { r.news = append(r.news, s) }) }
	absent := &table{silent: true}
	m := &Mapper{options: options, route: func() (route, error) { return home, nil }, finders: []finder{absent.find, r.find}, renew: renewTime}
	return m.start()
}

// want checks the mappings that are in force, and returns the last status.
func (r *table) want(t *testing.T, want ...string) (last Status) {
	t.Helper()
	synctest.Wait()
	r.with(func() {
		maps.DeleteFunc(r.ends, func(_ string, end time.Time) bool { return end.Before(time.Now()) })
		if got := slices.Sorted(maps.Keys(r.ends)); !slices.Equal(got, want) {
			t.Errorf("the router has %q, want %q", got, want)
		}
		last = r.news[len(r.news)-1]
	})
	return last
}

var both = Options{Ports: Ports{7777, 7777}}

func TestMappingsAreRenewedBeforeTheyEndAndRemovedAtTheClose(t *testing.T) {
	for _, longest := range []time.Duration{0, 10 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			r := &table{outside: "203.0.113.9", longest: longest}
			m := r.start(both)
			for range 500 {
				r.want(t, "TCP 7777", "UDP 7777")
				time.Sleep(7 * time.Second)
			}
			m.Close()
			if last := r.want(t); len(r.news) != 1 || last != (Status{netip.MustParseAddr("203.0.113.9"), both.Ports, "a table", nil}) {
				t.Errorf("the news was %v", r.news)
			}
		})
	}
}

func TestTakenPortsArePassedOverAndARestartKeepsTheLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &table{outside: "203.0.113.9", others: []string{"UDP 7777", "TCP 7778"}}
		defer r.start(both).Close()
		r.want(t, "TCP 7779", "UDP 7779")

		r.with(func() { r.silent, r.others, r.ends = true, nil, map[string]time.Time{} })
		time.Sleep(time.Hour)
		if last := r.want(t); !errors.Is(last.Err, ErrNoRouter) {
			t.Errorf("while it is down: %v", last)
		}
		r.with(func() { r.silent, r.outside = false, "203.0.113.10" })
		time.Sleep(renewTime)
		if last := r.want(t, "TCP 7779", "UDP 7779"); last.Address.String() != "203.0.113.10" || len(r.news) != 3 {
			t.Errorf("the news was %v", r.news)
		}
	})
}

func TestARenewalThatFailsHalfWayLeavesTheGamesPort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &table{outside: "203.0.113.9"}
		defer r.start(Options{Ports: Ports{7777, 8080}}).Close()
		r.want(t, "TCP 8080", "UDP 7777")
		r.with(func() { r.refuses = tcp })
		time.Sleep(renewTime)
		r.want(t, "TCP 8080", "UDP 7777")
	})
}

func TestAFailureLeavesNothingAndSaysWhatToDo(t *testing.T) {
	const byHand, twice = "at http://192.168.1.1, allow UPnP or forward UDP and TCP port 7777 to 192.168.1.5", "forward UDP and TCP port 7777 on both"
	for _, c := range []struct {
		router *table
		is     error
		advice string
	}{
		{&table{silent: true}, ErrNoRouter, byHand},
		{&table{outside: "203.0.113.9", refuses: udp}, ErrRefused, byHand},
		{&table{outside: "203.0.113.9", refuses: tcp}, ErrRefused, byHand},
		{&table{outside: "10.1.2.3"}, ErrBehindNAT, twice},
		{&table{outside: "100.127.0.1"}, ErrBehindNAT, "it has 100.127.0.1"},
		{&table{outside: "0.0.0.0"}, ErrBehindNAT, twice},
		{&table{outside: "127.0.0.1"}, ErrBehindNAT, twice},
		{&table{outside: "2001:db8::1%<b>"}, ErrBehindNAT, twice},
		{&table{}, ErrBehindNAT, twice},
	} {
		synctest.Test(t, func(t *testing.T) {
			defer c.router.start(both).Close()
			if err := c.router.want(t).Err; !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.advice) {
				t.Errorf("with the address %q: %v", c.router.outside, err)
			}
		})
	}
}

func TestNothingIsForwardedToAHostThatListensElsewhere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &table{outside: "203.0.113.9"}
		defer r.start(Options{Ports: both.Ports, Listening: netip.MustParseAddr("127.0.0.1")}).Close()
		if err := r.want(t).Err; err == nil || !strings.Contains(err.Error(), "listen on 192.168.1.5") {
			t.Error(err)
		}
	})
}
