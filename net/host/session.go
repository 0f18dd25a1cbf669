package host

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// handleConn serves one connection from its greeting to its end.
func (h *Host) handleConn(ctx context.Context, conn *transport.Conn) {
	defer h.counters.track(conn)()
	log := h.lobby.options.Logger.With("address", conn.RemoteAddr().String())
	name, err := h.runSession(ctx, conn, log)

	hangUp(conn, err)
	reason := explain(err)
	cause, refused := causeOf(err)
	if refused {
		h.counters.refused(cause)
	}
	if name != "" {
		log.Info("client left", "name", name, "reason", reason)
	} else if refused {
		log.Info("client refused", "reason", reason)
	}
}

// runSession takes a connection through admission and serves it. It returns why that
// ended, and the client's name if it was let in.
func (h *Host) runSession(ctx context.Context, conn *transport.Conn, log *slog.Logger) (name string, err error) {
	from := transport.Origin(conn.RemoteAddr())
	leave, err := h.admission.count(&h.admission.connected, from, true)
	if err != nil {
		return "", err
	}
	defer leave()

	greeting, cancel := context.WithTimeout(ctx, helloTimeout)
	defer cancel()
	hello, err := readHello(greeting, conn, h.lobby.options.protocol)
	if err != nil {
		return "", err
	}
	hasSeat := !hello.Probe && h.lobby.keeps(hello.Tokens, true)
	vacate, err := h.admission.count(&h.admission.admitted, from, hasSeat)
	if err != nil {
		return "", err
	}
	if hello.Probe {
		vacate()
		return "", h.answerProbe(greeting, conn, hello.Echoes)
	}
	defer vacate()
	guest, err := h.checkEntry(greeting, from, hello)
	if err != nil {
		return "", err
	}
	wrong := h.lobby.vet(ctx, from, hello.Then)
	if wrong == errInviteChanged {
		var move *wire.Move
		if move, wrong = h.lobby.readmit(hello.Then, hello.Ticket); move != nil {
			return "", refer(ctx, conn, move)
		}
	}
	if guest && wrong != nil && len(hello.Tokens) == 0 {
		return "", wrong
	}
	if f := h.lobby.fleet; fleets && f != nil {
		if move, err := f.route(ctx, hello); move != nil {
			return "", refer(ctx, conn, move)
		} else if err != nil {
			return "", err
		}
	}
	if o := h.lobby.options; o.Briefing != nil && hello.Briefing && !hello.Resume && (!guest || wrong == nil) {
		if err := h.brief(conn); err != nil {
			return "", err
		} else if o.BriefingOnly {
			log.Info("client briefed", "name", lobby.CleanText(hello.Name, lobby.MaxName))
			return "", awaitHangUp(ctx, conn, briefingWait)
		}
	}
	if hasSeat && !hello.Resume && !h.lobby.keeps(hello.Tokens, false) {
		// The seat is in use, or was until a moment ago. Waiting shows which.
		pause(ctx, h.lobby.callHolders(hello.Tokens))
	}

	m := newMember(conn, from)
	defer close(m.gone)
	m.replays, m.handouts = hello.Replays, make(chan handout, 1)
	m.invited, m.guest, m.ownsTokens, m.ticket = hello.Invited, guest, hello.OwnsTokens, hello.Ticket
	if name, err = h.lobby.addMember(m, hello, wrong); err != nil {
		return "", err
	}
	if conn.WebSocket() {
		log = log.With("by", "websocket")
	}
	log.Info("client joined", "name", name)
	err = h.serve(ctx, m)
	h.lobby.removeMember(m, transport.ClosedWith(err, transport.Farewell))
	return name, err
}

// checkEntry refuses a client that lacks the host's password, unless it has a code or a seat that may make it a guest.
func (h *Host) checkEntry(ctx context.Context, from netip.Prefix, hello *wire.Hello) (guest bool, err error) {
	if err = h.admission.checkPassword(from, hello.Password); err == nil {
		return false, nil
	}
	if hello.Password != "" {
		pause(ctx, guessDelay)
	}
	if hello.Invited && h.lobby.options.Lobby && (hello.Resume || hello.Then != nil && hello.Then.Invite != "") {
		return true, nil
	}
	return false, err
}

// hangUp closes a connection that err has ended, and tells the client why.
func hangUp(conn *transport.Conn, err error) {
	switch r, refused := errors.AsType[*refusal](err); {
	case errors.Is(err, context.Canceled):
		closeFor(conn, lobby.ShuttingDown.With())
	case refused && r.reason.Code == lobby.OtherProtocol:
		conn.CloseWith(transport.Incompatible, err.Error())
	case refused:
		closeFor(conn, r.reason)
	default: // the connection has ended already
		conn.Close(err.Error())
	}
}

// closeFor closes a connection with a reason, and waits for that.
func closeFor(conn *transport.Conn, why lobby.Reason) {
	code, phrase := wire.Closing(why)
	conn.CloseWith(transport.CloseCode(code), phrase)
}

// explain says why a connection ended, for the log. It goes by
// the error alone, so a shutdown is not blamed for what happened just before it.
func explain(err error) string {
	if errors.Is(err, context.Canceled) {
		return lobby.ShuttingDown.With().String()
	}
	if errors.Is(err, net.ErrClosed) {
		return "the host closed the connection: its room has left, or its seat was taken back"
	}
	if closed, ok := errors.AsType[*transport.ClosedError](err); ok {
		return cmp.Or(closed.Reason, "the client closed the connection")
	}
	return err.Error()
}

// answerProbe tells a client that is choosing among hosts whether it could join this one.
func (h *Host) answerProbe(ctx context.Context, conn *transport.Conn, echoes int64) error {
	answer := wire.Welcome{HasRoom: h.lobby.hasRoom(), Locked: h.admission.password != ""}
	if err := conn.Send(new(wire.Codec).Encode(&wire.Notice{Welcome: &answer})); err != nil {
		return err
	}
	for range echoes {
		message, err := conn.Receive(ctx)
		if err = cmp.Or(err, conn.Send(message[:min(len(message), 1)])); err != nil {
			return err
		}
	}
	// Closing now would drop the answer, so that is left to the client.
	if _, err := conn.Receive(ctx); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return refuse(causeProtocol, lobby.ProbeAnswered)
}

// refer sends a client to another host before it has been let in.
func refer(ctx context.Context, conn *transport.Conn, move *wire.Move) error {
	if err := conn.Send(new(wire.Codec).Encode(&wire.Notice{Move: move})); err != nil {
		return err
	}
	return awaitHangUp(ctx, conn, hangUpWait)
}

// awaitHangUp gives a client time to read the host's last message, which closing the connection would drop.
func awaitHangUp(ctx context.Context, conn *transport.Conn, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		if _, err := conn.Receive(ctx); ctx.Err() != nil {
			return errTryElsewhere
		} else if err != nil {
			return err
		}
	}
}

func readHello(ctx context.Context, conn *transport.Conn, protocol int64) (*wire.Hello, error) {
	message, err := conn.Receive(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, refuse(causeProtocol, lobby.NoGreeting, int(helloTimeout.Seconds()))
	}
	if err != nil {
		return nil, err
	}
	var hello wire.Hello
	err = new(wire.Codec).Decode(message, &hello)
	if err != nil && (hello.Protocol == 0 || hello.Protocol == protocol) {
		return nil, malformed(err)
	}
	if hello.Protocol != protocol {
		return nil, &refusal{causeProtocol, lobby.Reason{Code: lobby.OtherProtocol, Numbers: [3]int64{protocol, hello.Protocol}}}
	}
	return &hello, nil
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
