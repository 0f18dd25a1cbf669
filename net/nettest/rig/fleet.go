package rig

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/headstart/net/host"
)

// Memory is a store and a bus in this process, for hosts to share. The zero value is empty.
type Memory struct {
	// Down makes every call to the store fail, as an election does. The bus goes on working.
	Down atomic.Bool
	// Deaf makes each write succeed, and then report that it has not.
	Deaf atomic.Bool
	// Delay is the time.Duration that each call to the store takes.
	Delay atomic.Int64

	mu        sync.Mutex
	values    map[string]stored
	last      host.Revision
	listeners []*listener
}

type stored struct {
	value    []byte
	revision host.Revision
}

type listener struct {
	plug  *Plug
	topic string
	queue chan func()
	hear  func([]byte, func([]byte))
}

// Values returns all that is stored, by key.
func (m *Memory) Values() map[string][]byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	values := map[string][]byte{}
	for key, s := range m.values {
		values[key] = s.value
	}
	return values
}

// Set stores a value, whatever was there.
func (m *Memory) Set(key string, value []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.set(key, value)
}

func (m *Memory) set(key string, value []byte) host.Revision {
	if m.last++; m.values == nil {
		m.values = map[string]stored{}
	}
	m.values[key] = stored{value, m.last}
	return m.last
}

// Plug is one host's way to a [Memory]: its [host.Store] and its [host.Bus].
type Plug struct {
	// Pulled makes the host's calls hang, and keeps messages from it.
	Pulled atomic.Bool

	memory *Memory
}

// Plug returns a new way to m.
func (m *Memory) Plug() *Plug { return &Plug{memory: m} }

var errDown = errors.New("the store is down")

// reach returns once a call has got to the store, which is then locked.
func (p *Plug) reach(ctx context.Context) error {
	var arrived <-chan time.Time
	if !p.Pulled.Load() {
		arrived = time.After(time.Millisecond + time.Duration(p.memory.Delay.Load()))
	}
	select {
	case <-arrived:
	case <-ctx.Done():
		return ctx.Err()
	}
	if p.memory.Down.Load() {
		return errDown
	}
	p.memory.mu.Lock()
	return nil
}

// Put implements [host.Store].
func (p *Plug) Put(ctx context.Context, key string, value []byte, over host.Revision) (host.Revision, error) {
	if err := p.reach(ctx); err != nil {
		return 0, err
	}
	m := p.memory
	defer m.mu.Unlock()
	if m.values[key].revision != over {
		return 0, host.ErrConflict
	}
	if revision := m.set(key, value); !m.Deaf.Load() {
		return revision, nil
	}
	return 0, errDown
}

// Get implements [host.Store].
func (p *Plug) Get(ctx context.Context, key string) ([]byte, host.Revision, error) {
	if err := p.reach(ctx); err != nil {
		return nil, 0, err
	}
	defer p.memory.mu.Unlock()
	s := p.memory.values[key]
	return s.value, s.revision, nil
}

// Keys implements [host.Store].
func (p *Plug) Keys(ctx context.Context, prefix string) ([]string, error) {
	if err := p.reach(ctx); err != nil {
		return nil, err
	}
	defer p.memory.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Keys(p.memory.values)), func(key string) bool { return !strings.HasPrefix(key, prefix+".") }), nil
}

// Remove implements [host.Store].
func (p *Plug) Remove(ctx context.Context, prefix string) error {
	if err := p.reach(ctx); err != nil {
		return err
	}
	defer p.memory.mu.Unlock()
	maps.DeleteFunc(p.memory.values, func(key string, _ stored) bool { return strings.HasPrefix(key+".", prefix+".") })
	return nil
}

// Publish implements [host.Bus].
func (p *Plug) Publish(topic string, message []byte) error {
	p.send(topic, message, func([]byte) {})
	return nil
}

func (p *Plug) send(topic string, message []byte, answer func([]byte)) {
	p.memory.mu.Lock()
	defer p.memory.mu.Unlock()
	for _, l := range p.memory.listeners {
		if l.topic == topic && l.plug != p && !l.plug.Pulled.Load() && !p.Pulled.Load() {
			l.queue <- func() { l.hear(message, answer) }
		}
	}
}

// Ask implements [host.Bus].
func (p *Plug) Ask(ctx context.Context, topic string, message []byte) ([]byte, error) {
	answers := make(chan []byte, 1)
	p.send(topic, message, func(answer []byte) { answers <- answer })
	select {
	case answer := <-answers:
		return answer, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Listen implements [host.Bus].
func (p *Plug) Listen(topic string, hear func([]byte, func([]byte))) (stop func(), err error) {
	m, l := p.memory, &listener{p, topic, make(chan func(), 1<<12), hear}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.listeners = append(m.listeners, l)
	go func() {
		for deliver := range l.queue {
			deliver()
		}
	}()
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.listeners = slices.DeleteFunc(m.listeners, func(other *listener) bool { return other == l })
		close(l.queue)
	}, nil
}
