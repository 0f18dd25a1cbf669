package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/net/fleet"
)

// store is where the host keeps its rooms.
type store struct {
	*fleet.Fleet
	// passing is the folder, if it is for a port that the system chose and that nobody may ask for again.
	passing string
}

func (f *flags) checkStore() error {
	data, nats := f.given.Changed("data"), f.given.Changed("nats")
	switch {
	case f.scenario != "" && (data || nats):
		return errors.New("a host with --scenario stores nothing, so it takes neither --data nor --nats")
	case data && nats:
		return errors.New("--nats keeps rooms in that NATS, so it takes no --data")
	case data && f.data == "":
		return errors.New("--data needs a folder")
	case nats && f.nats == "":
		return errors.New("--nats needs a URL, such as nats://host:4222")
	}
	return nil
}

// openStore returns nil for a host that stores nothing.
func (f *flags) openStore(ctx context.Context, listening net.Addr) (s *store, err error) {
	s = new(store)
	switch {
	case f.scenario != "":
		return nil, nil
	case f.nats != "":
		if s.Fleet, err = fleet.Connect(ctx, online.Name, f.nats, fleet.CredentialsFromEnv()); err != nil {
			return nil, cli.BadInput(fmt.Errorf("--nats: %w", err))
		}
		return s, nil
	}

	dir := f.data
	if dir == "" {
		config, err := cli.ConfigDir()
		if err != nil {
			return nil, err
		}
		dir = filepath.Join(config, "data", strconv.Itoa(listening.(*net.UDPAddr).Port))
		if strings.HasSuffix(string(f.listen), ":0") {
			s.passing = dir
		}
	}
	switch s.Fleet, err = fleet.Embed(online.Name, dir, slog.Default()); {
	case err == nil:
		return s, nil
	case errors.Is(err, fleet.ErrInUse):
		return nil, fmt.Errorf("%w; give each its own with --data", err)
	case f.data != "":
		return nil, cli.BadInput(fmt.Errorf("--data %s: %w", f.data, err))
	}
	// Nobody asked for this folder, so a host whose settings are read-only still serves.
	slog.Warn("matches will not outlive this host: give --data a folder that it can write to", "cause", err)
	return nil, nil
}

// close leaves no passing folder behind, unless it holds a room that players may come back to.
func (s *store) close() error {
	if s.passing == "" {
		return s.Close()
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if rooms, err := s.Store.Keys(ctx, "room"); err != nil || len(rooms) > 0 {
		return s.Close()
	}
	return errors.Join(s.Close(), os.RemoveAll(s.passing))
}
