package fleet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// dial connects to NATS, or begins to if it is down.
func dial(ctx context.Context, urls string, credentials Credentials) (*conn, error) {
	nodes, err := parseURLs(urls)
	if err != nil {
		return nil, err
	}
	options, err := credentials.options()
	if err != nil {
		return nil, err
	}
	d := new(dialer)
	options = slices.Clip(append(options, nats.SetCustomDialer(d), nats.SkipHostLookup()))
	first, err := findNode(ctx, nodes, options)
	if err != nil {
		return nil, err
	}
	var list []string
	for i := range nodes {
		list = append(list, format(nodes[(max(first, 0)+i)%len(nodes)]))
	}
	d.skip.Store(first < 0) // so as not to wait for each of them again
	defer d.skip.Store(false)
	return connect(strings.Join(list, ","), append(options, nats.DontRandomize())...)
}

// parseURLs never quotes what it cannot parse, since any piece of that may be a password.
func parseURLs(list string) (nodes []*url.URL, err error) {
	for text := range strings.SplitSeq(list, ",") {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		bare := !strings.Contains(text, "://")
		if bare {
			text = "nats://" + text
		}
		u, err := url.Parse(text)
		if err != nil || !wellFormed(u) || bare && u.User != nil && len(nodes) > 0 && nodes[len(nodes)-1].User == nil { // a comma in a token
			return nil, fmt.Errorf("URL number %d is not like nats://host:4222 or tls://user:password@host; "+
				"in a password, write , / ? # %% as %%2C %%2F %%3F %%23 %%25", len(nodes)+1)
		}
		nodes = append(nodes, u)
	}
	if len(nodes) == 0 {
		return nil, errors.New("no URL is given; one is like nats://host:4222")
	}
	return nodes, nil
}

// format writes a URL for a list, in which a password's commas must not pass for the list's.
func format(u *url.URL) string { return strings.ReplaceAll(u.String(), ",", "%2C") }

func wellFormed(u *url.URL) bool {
	port, err := strconv.ParseUint(u.Port(), 10, 16)
	return slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) && u.Hostname() != "" &&
		(u.Port() == "" || err == nil && port != 0) && strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment == ""
}

// findNode tries every node at once, and returns the index of the first that lets this
// host in, or -1 if NATS is down. It fails if they refuse the host, or none of their names exists.
func findNode(ctx context.Context, nodes []*url.URL, options []nats.Option) (int, error) {
	type answer struct {
		node int
		err  error
	}
	answers := make(chan answer, len(nodes))
	for i, node := range nodes {
		go func() { answers <- answer{i, try(ctx, node, options)} }()
	}
	var refusal error
	var unknown []string
	for range nodes {
		a := <-answers
		if a.err == nil {
			return a.node, nil
		}
		if dns, ok := errors.AsType[*net.DNSError](a.err); ok && dns.IsNotFound {
			unknown = append(unknown, dns.Name)
		} else if !isOutage(a.err) {
			refusal = fmt.Errorf("%s: %w", nodes[a.node].Host, a.err)
		}
	}
	if len(unknown) == len(nodes) {
		return -1, fmt.Errorf("no machine has the name %s", strings.Join(unknown, " or "))
	}
	return -1, refusal
}

func try(ctx context.Context, node *url.URL, options []nats.Option) error {
	nc, err := nats.Connect(format(node), append(options, nats.Timeout(patience), nats.NoReconnect())...)
	if errors.Is(err, nats.ErrAuthorization) {
		return errors.New("NATS wants other credentials: give them in the URL, or in NATS_USER and NATS_PASSWORD, NATS_TOKEN, NATS_CREDS or NATS_NKEY")
	} else if err != nil {
		return err
	}
	defer nc.Close()
	if has, _ := nc.ConnectedServerJetStream(); has || nc.ConnectedClusterName() != "" {
		return nil
	}
	js, err := jetstream.New(nc)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// A leaf node has the JetStream of its hub.
	if _, err := js.AccountInfo(ctx); errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return errors.New("this NATS has no JetStream: start it with --jetstream")
	}
	return nil
}

// isOutage tells a node that is away or busy from one that has refused.
func isOutage(err error) bool {
	if failed, ok := errors.AsType[net.Error](err); ok && failed.Timeout() {
		return true
	}
	if errors.Is(err, nats.ErrTLS) {
		return false
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return failed.Op != "remote error" // which is a TLS alert
	}
	text := strings.ToLower(err.Error()) // what a node says in a handshake has no type
	return errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) ||
		strings.Contains(text, nats.MAX_CONNECTIONS_ERR) || strings.Contains(text, "authentication timeout")
}

// dialer makes sockets that give up on a frozen node.
type dialer struct{ skip atomic.Bool }

func (d *dialer) Dial(network, address string) (net.Conn, error) {
	if d.skip.Load() {
		return nil, nats.ErrNoServers
	}
	socket, err := net.DialTimeout(network, address, patience)
	if err != nil {
		return nil, err
	}
	return impatient{socket}, nil
}

// impatient closes a socket that stays full. Left open, it would make each
// writer wait in turn, and the pings that find a frozen node would wait behind them.
type impatient struct{ net.Conn }

func (s impatient) Write(p []byte) (int, error) {
	defer time.AfterFunc(patience, func() { s.Close() }).Stop()
	return s.Conn.Write(p)
}
