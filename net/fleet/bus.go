package fleet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

// bus is a [host.Bus] on plain NATS subjects, which keep nothing.
type bus struct {
	conn  *conn
	scope scope
}

func (b bus) Publish(topic string, message []byte) error {
	if err := checkKey(topic); err != nil {
		return err
	}
	return b.send(b.scope.topic(topic), message)
}

func (b bus) send(subject string, message []byte) error {
	message, queued := bytes.Clone(message), time.Now()
	return b.conn.offer(func() {
		if time.Since(queued) < patience { // or it has waited out a frozen node
			_ = b.conn.nats.Publish(subject, message) // a bus may drop a message
		}
	})
}

func (b bus) Ask(ctx context.Context, topic string, message []byte) ([]byte, error) {
	if err := checkKey(topic); err != nil {
		return nil, err
	}
	message = bytes.Clone(message) // the request may outlast this call
	answer, err := call(ctx, b.conn, func() (*nats.Msg, error) {
		return b.conn.nats.RequestWithContext(ctx, b.scope.topic(topic), message)
	})
	if errors.Is(err, nats.ErrNoResponders) {
		return nil, fmt.Errorf("no host listens to %s", topic)
	} else if err != nil {
		return nil, err
	}
	return answer.Data, nil
}

func (b bus) Listen(topic string, hear func(message []byte, answer func([]byte))) (stop func(), err error) {
	if err := checkKey(topic); err != nil {
		return nil, err
	}
	var stopped atomic.Bool
	deliver := func(m *nats.Msg) {
		if stopped.Load() {
			return
		}
		hear(m.Data, func(answer []byte) {
			if m.Reply != "" {
				_ = b.send(m.Reply, answer) // the asker has a deadline
			}
		})
	}
	// With a sound subject, these fail only once the connection is closed.
	var subscription *nats.Subscription
	b.conn.queue(func() { subscription, _ = b.conn.nats.Subscribe(b.scope.topic(topic), deliver) })
	return func() {
		stopped.Store(true)
		b.conn.queue(func() { _ = subscription.Unsubscribe() })
	}, nil
}
