package link

import (
	"net"
	"slices"
)

// segment is the most bytes of a stream that travel as one packet.
const segment = 1400

// WrapStream returns a TCP connection as seen through the link, in both directions. Its bytes meet
// the link's conditions as [Conditions.TCP] says, and wait out a cut. The result owns stream, and its Write never blocks.
func (l *Link) WrapStream(stream net.Conn) net.Conn {
	in, out := l.newPipes()
	in.stream, out.stream = true, true
	return &streamConn{conn: newConn(segments{stream}, in, out), remote: stream.RemoteAddr()}
}

// segments is a stream as a socket, each of whose packets is the stream's next bytes.
type segments struct{ net.Conn }

var streamPeer = &net.UDPAddr{IP: net.IPv4zero}

func (s segments) ReadFrom(b []byte) (int, net.Addr, error) {
	n, err := s.Read(b[:segment])
	return n, streamPeer, err
}

func (s segments) WriteTo(b []byte, _ net.Addr) (int, error) { return s.Write(b) }

// streamConn undoes segments.
type streamConn struct {
	*conn
	remote net.Addr
	buffer [segment]byte
	unread []byte
}

func (s *streamConn) Read(b []byte) (int, error) {
	for len(s.unread) == 0 {
		n, _, err := s.ReadFrom(s.buffer[:])
		if err != nil {
			return 0, err
		}
		s.unread = s.buffer[:n]
	}
	n := copy(b, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *streamConn) Write(b []byte) (int, error) {
	for part := range slices.Chunk(b, segment) {
		if _, err := s.WriteTo(part, streamPeer); err != nil {
			return 0, err
		}
	}
	return len(b), nil
}

func (s *streamConn) RemoteAddr() net.Addr { return s.remote }
