// Package fleet gives hosts a memory on NATS JetStream, so that rooms and matches outlive them.
//
// [Embed] is for a host by itself, and [Connect] for hosts that act as one:
//
//	f, err := fleet.Connect(ctx, game.Name, "nats://a,nats://b,nats://c", fleet.CredentialsFromEnv())
//	if err != nil {
//		return err
//	}
//	defer f.Close() // after Serve has returned, since a host stores its rooms as it stops
//	options.Fleet = &f.Fleet
//
// The package holds a whole NATS server, so a game's client should not import it.
package fleet

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"

	"github.com/nats-io/nats.go"

	"example.com/headstart/net/host"
)

// Fleet is an open [host.Fleet].
type Fleet struct {
	host.Fleet
	close func() error
}

// Close ends the use of NATS. Call it once, after [host.Host.Serve] has returned.
func (f *Fleet) Close() error { return f.close() }

// Embed runs a NATS server in this process, with no port, and keeps its data in dir.
// The Fleet has no Bus, and its values do not expire. If another host has dir, the
// error is [ErrInUse]. Data that cannot be read is set aside in dir, and log is told.
func Embed(game, dir string, log *slog.Logger) (*Fleet, error) {
	name := scopeOf(game)
	server, err := openEmbedded(dir, name.stream(), log)
	if err != nil {
		return nil, err
	}
	return server.fleet(name)
}

func (e *embedded) fleet(name scope) (*Fleet, error) {
	c, err := connect("", nats.InProcessServer(e))
	if err != nil {
		return nil, errors.Join(err, e.close())
	}
	s := newStream(c, name, 0, e.mend)
	return &Fleet{host.Fleet{Store: store{s}}, func() error {
		s.close()
		c.close()
		return e.close()
	}}, nil
}

// Connect uses the NATS at urls, which has commas between its nodes. The hosts of each
// game have a stream and subjects of their own there, and create the stream when it is missing.
//
// It fails only for what waiting would not mend: a wrong URL, or credentials or TLS that
// NATS refuses. While NATS is down, the Fleet's calls fail and it keeps dialling.
// No error of this package holds a credential.
func Connect(ctx context.Context, game, urls string, credentials Credentials) (*Fleet, error) {
	c, err := dial(ctx, urls, credentials)
	if err != nil {
		return nil, err
	}
	name := scopeOf(game)
	s := newStream(c, name, host.StoreLife, func() error { return nil })
	return &Fleet{host.Fleet{Store: store{s}, Bus: bus{c, name}}, func() error {
		s.close()
		c.close()
		return nil
	}}, nil
}

// scope is a game's name as one word, which begins all of its names in NATS.
type scope string

var notInAWord = regexp.MustCompile(`[^A-Za-z0-9]`)

func scopeOf(game string) scope {
	return scope(notInAWord.ReplaceAllStringFunc(game, func(s string) string { return fmt.Sprintf("_%x", s) }))
}

func (s scope) stream() string            { return string(s) + "-store" }
func (s scope) key(key string) string     { return string(s) + ".store." + key }
func (s scope) topic(topic string) string { return string(s) + ".bus." + topic }

// checkKey keeps out what NATS would take for a wildcard, and the dash that marks a part of a value.
func checkKey(key string) error {
	for word := range strings.SplitSeq(key, ".") {
		if word == "" || notInAWord.MatchString(word) {
			return fmt.Errorf("%q is not words of letters and digits with dots between them", key)
		}
	}
	return nil
}
