package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// attend serves one connection from its greeting to its end.
func (h *Host) attend(ctx context.Context, conn *transport.Conn) {
	defer h.counters.track(conn)()
	log := h.log.With("address", conn.RemoteAddr().String())
	var m *member
	pass, err := h.door.enter(transport.Origin(conn.RemoteAddr()))
	if err == nil {
		defer h.door.leave(pass)
		m, err = h.greet(ctx, conn, pass)
	}
	if m != nil {
		log = log.With("name", h.lobby.nameOf(m))
		log.Info("client joined")
		err = h.serve(ctx, m)
		h.lobby.depart(m, explain(err) == wire.Farewell)
	}

	reason := explain(err)
	conn.Close(reason)
	cause, refused := causeOf(err)
	if refused {
		h.counters.refused(cause)
	}
	if m != nil {
		log.Info("client left", "reason", reason)
	} else if refused {
		log.Info("client refused", "reason", reason)
	}
}

// explain says why a connection ended, for the log and for the client. It goes by
// the error alone, so a shutdown is not blamed for what happened just before it.
func explain(err error) string {
	if errors.Is(err, context.Canceled) {
		return "the host is shutting down"
	}
	if closed, ok := errors.AsType[*transport.ClosedError](err); ok {
		return cmp.Or(closed.Reason, "the client closed the connection")
	}
	return err.Error()
}

// greet reads a client's Hello and lets it into the lobby. It returns a member or an error.
func (h *Host) greet(ctx context.Context, conn *transport.Conn, p pass) (*member, error) {
	ctx, cancel := context.WithTimeout(ctx, helloTimeout)
	defer cancel()
	hello, err := readHello(ctx, conn)
	if err != nil {
		return nil, err
	}
	hasSeat := h.lobby.keeps(hello.Tokens, true)
	if p.crowded != nil && (!hasSeat || hello.Probe) {
		return nil, p.crowded
	}
	if err := h.door.challenge(p.from, hello.Password); err != nil {
		if hello.Password != "" {
			pause(ctx, guessDelay)
		}
		return nil, err
	}

	m := newMember(conn, p.from)
	if hello.Probe {
		m.notify(&wire.Notice{Welcome: &wire.Welcome{HasRoom: h.lobby.hasRoom()}})
		// Closing now would drop the answer, so that is left to the client.
		if _, err := conn.Receive(ctx); err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return nil, err
		}
		return nil, refuse(causeProtocol, "a probe asks one thing, and goes")
	}
	if hasSeat && !hello.Resume && !h.lobby.keeps(hello.Tokens, false) {
		// The seat is in use, or was until a moment ago. Waiting shows which.
		pause(ctx, liveTime)
	}
	return h.lobby.arrive(m, hello)
}

func readHello(ctx context.Context, conn *transport.Conn) (*wire.Hello, error) {
	message, err := conn.Receive(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, refuse(causeProtocol, fmt.Sprintf("no greeting within %v", helloTimeout))
	}
	if err != nil {
		return nil, err
	}
	var hello wire.Hello
	if err := new(wire.Codec).Decode(message, &hello); err != nil {
		return nil, malformed(err)
	}
	if hello.Protocol != wire.Protocol {
		return nil, refuse(causeProtocol, fmt.Sprintf("the host speaks protocol %d and this client %d: update whichever is older",
			wire.Protocol, hello.Protocol))
	}
	return &hello, nil
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
