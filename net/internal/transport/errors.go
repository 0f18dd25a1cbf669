package transport

import (
	"errors"
	"strings"
	"unicode"

	"example.com/headstart/net/fault"
)

// maxReason is the most bytes in a reason for closing, which must fit a packet.
const maxReason = 512

var (
	// ErrSilent means that nothing was heard from the peer for too long.
	ErrSilent = fault.Errorf("transport.silent", "no answer")
	// ErrRestarted means that the host is running but has no memory of this
	// connection. Dialling again is likely to work at once.
	ErrRestarted = fault.Errorf("transport.restarted", "the host has restarted, or has forgotten this connection")
	// ErrNotReading means that the peer let too many messages wait for it.
	ErrNotReading = errors.New("too many messages were left unread")
	// ErrTooLong means that the peer announced a message that is too long.
	ErrTooLong = errors.New("over the limit")
	// ErrForeignPage means that a browser came from some other page than the host's own.
	ErrForeignPage = errors.New("only the host's own page may connect")
	// ErrNotPlaying means that a browser asked for something other than its one session.
	ErrNotPlaying = errors.New("this port serves one WebTransport session to a connection, and nothing else")

	errBusy        = fault.Errorf("transport.busy", "the host has too many newcomers just now: try again in a moment")
	errNoSocket    = fault.Errorf("transport.no_socket", "cannot open a UDP socket")
	errStreamEnded = fault.Errorf("transport.stream_ended", "the message stream ended")
)

// printable makes text safe for a terminal or a log: one line of valid UTF-8,
// free of control characters, and at most maxReason bytes long.
func printable(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
	// The cut may fall inside a character.
	return strings.ToValidUTF8(text[:min(len(text), maxReason)], "")
}
