package fleet

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/headstart/net/host"
)

// store is a [host.Store] on a stream that keeps one message for each subject. A key is
// a subject, and a revision is its message's sequence number.
//
// A value that is too large for one message is written in parts, on subjects of their own
// under the key's. The key's message goes last and names them, so the value changes all at once.
type store struct{ stream *stream }

const (
	partHeader = "Part"    // once for each earlier part, in order: the last word of its subject
	partMark   = ".-part." // which no key can hold
	headroom   = 16 << 10  // of a message, for its headers
)

func (s store) Put(ctx context.Context, key string, value []byte, over host.Revision) (host.Revision, error) {
	if err := checkKey(key); err != nil {
		return 0, err
	}
	value = bytes.Clone(value) // the request may outlast this call
	subject, js := s.stream.scope.key(key), s.stream.conn.jetStream
	revision, err := use(ctx, s.stream, func(stream jetstream.Stream) (host.Revision, error) {
		last := &nats.Msg{Subject: subject, Header: nats.Header{}, Data: value}
		limit := int(js.Conn().MaxPayload())
		for size := max(limit-headroom, limit/2); len(last.Data) > size; last.Data = last.Data[size:] {
			part := rand.Text()
			if _, err := js.Publish(ctx, subject+partMark+part, last.Data[:size], jetstream.WithRetryAttempts(0)); err != nil {
				return 0, err
			}
			last.Header.Add(partHeader, part)
		}
		ack, err := js.PublishMsg(ctx, last, jetstream.WithExpectLastSequencePerSubject(uint64(over)), jetstream.WithRetryAttempts(0))
		if err != nil {
			return 0, err
		}
		s.stream.setDiskFault(nil)
		if over != 0 && last.Header.Get(partHeader) != "" {
			// Parts from before the revision that this replaces are of no use now. Any that are missed expire, or go with the key.
			go stream.Purge(context.WithoutCancel(ctx), jetstream.WithPurgeSubject(subject+partMark+"*"), jetstream.WithPurgeSequence(uint64(over))) //nolint:errcheck // see above
		}
		return host.Revision(ack.Sequence), nil
	})
	if codeOf(err) == codeWrongLast {
		return 0, host.ErrConflict
	}
	return revision, err
}

func (s store) Get(ctx context.Context, key string) ([]byte, host.Revision, error) {
	if err := checkKey(key); err != nil {
		return nil, 0, err
	}
	subject := s.stream.scope.key(key)
	m, err := use(ctx, s.stream, func(stream jetstream.Stream) (*jetstream.RawStreamMsg, error) {
		last, err := stream.GetLastMsgForSubject(ctx, subject)
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return new(jetstream.RawStreamMsg), nil
		} else if err != nil {
			return nil, err
		}
		var value []byte
		for _, name := range last.Header.Values(partHeader) {
			part, err := stream.GetLastMsgForSubject(ctx, subject+partMark+name)
			if err != nil {
				return nil, err
			}
			value = append(value, part.Data...)
		}
		last.Data = append(value, last.Data...)
		return last, nil
	})
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		if pause(ctx) { // a part has gone, since the value was being replaced or is expiring
			return s.Get(ctx, key)
		}
		return nil, 0, fmt.Errorf("NATS has lost a part of %s", key)
	} else if err != nil {
		return nil, 0, err
	}
	return m.Data, host.Revision(m.Sequence), nil
}

func (s store) Keys(ctx context.Context, prefix string) ([]string, error) {
	if err := checkKey(prefix); err != nil {
		return nil, err
	}
	name := s.stream.scope
	return use(ctx, s.stream, func(stream jetstream.Stream) (keys []string, _ error) {
		info, err := stream.Info(ctx, jetstream.WithSubjectFilter(name.key(prefix+".>")))
		if err != nil {
			return nil, err
		}
		for subject := range info.State.Subjects {
			if !strings.Contains(subject, partMark) {
				keys = append(keys, strings.TrimPrefix(subject, name.key("")))
			}
		}
		slices.Sort(keys)
		return keys, nil
	})
}

func (s store) Remove(ctx context.Context, prefix string) error {
	if err := checkKey(prefix); err != nil {
		return err
	}
	subject := s.stream.scope.key(prefix)
	_, err := use(ctx, s.stream, func(stream jetstream.Stream) (none struct{}, _ error) {
		if err := stream.Purge(ctx, jetstream.WithPurgeSubject(subject)); err != nil {
			return none, err
		}
		return none, stream.Purge(ctx, jetstream.WithPurgeSubject(subject+".>"))
	})
	return err
}
