package main

import (
	"context"
	"log/slog"
	"runtime"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/local"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/share"
	"example.com/headstart/net/sim"
	"example.com/headstart/net/webpage"
)

// The parts of a World that clients are sent. The tags on their fields say how.
var (
	ships   = &replicate.Tracked[World, Ship]{Of: func(w *World) *[]Ship { return &w.Ships }}
	bullets = &replicate.Tracked[World, Bullet]{Of: func(w *World) *[]Bullet { return &w.Bullets }}
	hits    = &replicate.Events[World, Hit]{Of: func(w *World) *[]Hit { return &w.Hits }}
)

var game = &sim.Game[World, Controls, Rail]{
	Name: "arena", Version: "1",
	Lobby: lobby.Rules{Players: players, Bots: []string{"Bot"}, Endless: true},
	Parts: []replicate.Part[World]{ships, bullets, hits},
	New:   newWorld, Step: (*World).step, Rewind: ships,
}

// run hosts, joins a host, watches a replay, or plays in this process alone. In a browser, it joins the host that served the page.
func run(ctx context.Context) error {
	switch {
	case *listen != "":
		sharing := share.Options{Page: webpage.Options{Dir: *page}, Announce: *announce, MapPort: *mapPort}
		return share.Serve(ctx, game, host.Options{Address: *listen, Logger: slog.Default(), Record: *record}, sharing)
	case *join != "" || runtime.GOOS == "js":
		c, err := client.Dial(ctx, game, client.Options{Address: *join, Name: *name})
		if err != nil {
			return err
		}
		defer c.Close()
		return play(c)
	case *replay != "":
		return playAlone(local.Watch(ctx, game, *replay))
	}
	return playAlone(local.Play(ctx, game, link.Conditions{RTT: *ping}))
}
