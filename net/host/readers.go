package host

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/headstart/net/internal/wire"
)

// listen reads the client until its connection ends or it sends something bad.
func (s *seat) listen(ctx context.Context) error {
	readers, ctx := errgroup.WithContext(ctx)
	readers.Go(func() error { return s.readInputs(ctx) })
	readers.Go(func() error { return s.readRequests(ctx) })
	return readers.Wait()
}

func (s *seat) readInputs(ctx context.Context) error {
	var codec wire.Codec
	var input wire.Input
	for {
		datagram, err := s.conn.ReceiveDatagram(ctx)
		if err != nil {
			return err
		}
		arrived := time.Now()
		if err := codec.Decode(datagram, &input); err != nil {
			return err
		}
		if err := s.inbox.file(&input, s.player, arrived); err != nil {
			return err
		}
	}
}

func (s *seat) readRequests(ctx context.Context) error {
	var codec wire.Codec
	var request wire.Request
	for {
		message, err := s.conn.Receive(ctx)
		if err != nil {
			return err
		}
		if err := codec.Decode(message, &request); err != nil {
			return err
		}
		if request.Rematch != 0 {
			s.rematch.Store(int64(request.Rematch))
		}
	}
}
