// Package wire defines the messages between host and client, and their msgpack form.
//
// No counter on the wire wraps. Ticks and sequence numbers are sent whole, as
// msgpack integers that grow by a byte or two in a long match.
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

// Codec turns messages into bytes and back. It reuses its memory, so it serves
// one goroutine. The zero value is ready to use.
type Codec struct {
	out     bytes.Buffer
	in      bytes.Reader
	encoder *msgpack.Encoder
	decoder *msgpack.Decoder
}

// Encode returns m's bytes, which are valid until the next Encode.
func (c *Codec) Encode(m Message) []byte {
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

// Decode fills m from bytes that anyone may have sent.
func (c *Codec) Decode(data []byte, m Message) error {
	if err := guard(data); err != nil {
		return fmt.Errorf("malformed message: %w", err)
	}
	if c.decoder == nil {
		c.decoder = msgpack.NewDecoder(&c.in)
	}
	c.in.Reset(data)
	m.reset()
	if err := c.decoder.Decode(m); err != nil {
		return fmt.Errorf("malformed message: %w", err)
	}
	if err := m.check(); err != nil {
		return fmt.Errorf("invalid message: %w", err)
	}
	return nil
}
