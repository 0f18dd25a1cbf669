// Package wire defines the messages between host and client, and their bytes:
// msgpack on the stream, and varints in datagrams.
//
// No counter on the wire wraps. Ticks and sequence numbers are sent whole, and
// grow by a byte in a long match.
package wire

import (
	"bytes"
	"fmt"

	"github.com/vmihailenco/msgpack/v5"
)

// Message is a pointer to one of this package's messages.
type Message interface {
	// reset empties the message, since decoding leaves absent fields as they were.
	reset()
	// check refuses values that the types allow and the protocol does not.
	check() error
}

// Check reports why the other end would refuse a message.
func Check(m Message) error { return m.check() }

// Codec turns messages into bytes and back. It reuses its memory, so it serves
// one goroutine. The zero value is ready to use.
type Codec struct {
	packed  []byte
	out     bytes.Buffer
	in      bytes.Reader
	encoder *msgpack.Encoder
	decoder *msgpack.Decoder
}

// Encode returns m's bytes, which are valid until the next Encode.
func (c *Codec) Encode(m Message) []byte {
	if p, ok := m.(packed); ok {
		c.packed = p.pack(c.packed[:0])
		return c.packed
	}
	if c.encoder == nil {
		c.encoder = msgpack.NewEncoder(&c.out)
		c.encoder.UseCompactInts(true)
		c.encoder.SetOmitEmpty(true)
	}
	c.out.Reset()
	if err := c.encoder.Encode(m); err != nil {
		panic(err) // every Message is encodable, and a bytes.Buffer takes any write
	}
	return c.out.Bytes()
}

// Decode fills m from bytes that anyone may have sent. A datagram's message shares their memory.
func (c *Codec) Decode(data []byte, m Message) error {
	m.reset()
	if err := c.read(data, m); err != nil {
		return fmt.Errorf("malformed message: %w", err)
	}
	if err := m.check(); err != nil {
		return fmt.Errorf("invalid message: %w", err)
	}
	return nil
}

func (c *Codec) read(data []byte, m Message) error {
	if p, ok := m.(packed); ok {
		return p.unpack(data)
	}
	if err := guard(data); err != nil {
		return err
	}
	if c.decoder == nil {
		c.decoder = msgpack.NewDecoder(&c.in)
	}
	c.in.Reset(data)
	return c.decoder.Decode(m)
}
