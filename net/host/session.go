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

// helloTimeout is how long a connection may stay open without saying what it wants.
const helloTimeout = 10 * time.Second

// attend serves one connection from its greeting to its end.
func (h *Host) attend(ctx context.Context, conn *transport.Conn) {
	log := h.log.With("address", conn.RemoteAddr().String())
	s, err := h.admit(ctx, conn)
	if err == nil {
		log = log.With("player", int(s.player))
		log.Info("client joined")
		err = s.listen(ctx)
		h.match.leave(s)
	}

	reason := explain(err)
	conn.Close(reason)
	if s == nil {
		log.Info("client refused", "reason", reason)
	} else {
		log.Info("client left", "reason", reason)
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

// admit reads a client's Hello and seats it.
func (h *Host) admit(ctx context.Context, conn *transport.Conn) (*seat, error) {
	ctx, cancel := context.WithTimeout(ctx, helloTimeout)
	defer cancel()
	message, err := conn.Receive(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("no greeting within %v", helloTimeout)
	}
	if err != nil {
		return nil, err
	}
	var hello wire.Hello
	if err := new(wire.Codec).Decode(message, &hello); err != nil {
		return nil, err
	}
	if hello.Protocol != wire.Protocol {
		return nil, fmt.Errorf("the host speaks protocol %d and this client %d: update whichever is older",
			wire.Protocol, hello.Protocol)
	}
	return h.match.join(conn)
}
