// Command host serves Headstart without a window.
package main

import (
	"github.com/spf13/pflag"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch"
	"example.com/headstart/net/certs"
	"example.com/headstart/net/host"
	"example.com/headstart/net/record"
)

const megabyte = 1_000_000

type flags struct {
	given    *pflag.FlagSet
	listen   cli.ListenAddress
	scenario string
	lessons  cli.LessonsFlag
	match    cli.MatchFlags
	link     cli.LinkFlags

	password   string
	cert, key  string
	spectators *cli.Choice
	delay      cli.Seconds
	limits     host.Limits

	data, nats string
	advertise  cli.PublicAddress

	http cli.ListenAddress
	web  string

	domain, acmeDirectory string
	publicURL             string
	trustedProxies        []string

	announce, mapPort bool

	metrics   cli.ListenAddress
	logFormat *cli.Choice
	drain     cli.Seconds
	tickLog   string
	record    string
	recordMB  uint32
}

func main() {
	f := flags{listen: ":7777", spectators: cli.OneOf("off", "on"), delay: cli.Seconds(online.DefaultSpectatorDelay), logFormat: cli.OneOf("text", "json")}
	cli.Main(cli.Command{
		Name:    "host",
		Summary: "Serves a lobby and many matches of Headstart on one UDP port, without a window.",
		Examples: `host
host --password swordfish --spectators on --metrics 127.0.0.1:9090
host --nats nats://10.0.0.1,nats://10.0.0.2,nats://10.0.0.3 --advertise eu1.example.com:7777
host --http :8080 --web bin/web
host --http :7777 --announce --map-port
host --domain play.example.com
host --http 127.0.0.1:8080 --public-url https://example.com/play/ --trusted-proxy 127.0.0.1
host --players 4 --teams 1,2,1,2 --bots hard --supply 250
host --listen 127.0.0.1:9000 --rtt 150 --jitter 10 --loss 1
host --tick-rate 60 --snapshot-rate 10 --lag-comp off
host --http :7777 --lessons week3 --scenario 1-prediction
host --scenario my.toml --tick-log ticks.jsonl`,
		Flags: f.register,
		Run:   f.run,
	})
}

func (f *flags) register(set *pflag.FlagSet) {
	f.given = set
	set.Var(&f.listen, "listen", "the UDP `address` to serve on")
	set.StringVar(&f.password, "password", "", "ask every client for this `password` (or set "+cli.PasswordVariable+")")
	set.StringVar(&f.cert, "cert", "", "use the certificate chain in this PEM `file`, in place of the host's own key, and whatever it is renewed to")
	set.StringVar(&f.key, "key", "", "the PEM `file` with that certificate's private key")
	set.Var(f.spectators, "spectators", "whether a room's owner may allow spectators, who see through the fog")
	set.Var(&f.delay, "spectator-delay", "how far behind they watch; with 0 they can tell a player what the fog hides")
	limits := host.DefaultLimits()
	set.IntVar(&f.limits.Connections, "max-clients", limits.Connections, "take at most `N` clients")
	set.IntVar(&f.limits.PerAddress, "max-per-address", limits.PerAddress, "take at most `N` clients, and as many rooms, from one address, loopback apart")
	set.IntVar(&f.limits.Rooms, "max-rooms", limits.Rooms, "hold at most `N` rooms, up to 1000")

	set.StringVar(&f.data, "data", "", "keep rooms and matches in this `folder` (default: one for the port, beside the host's key)")
	set.StringVar(&f.nats, "nats", "", "keep them in the NATS at these `URLs` instead, as one with its other hosts; credentials may be in NATS_USER, NATS_PASSWORD and the like")
	set.Var(&f.advertise, "advertise", "the `address` at which players reach this host (default: where it listens)")

	set.BoolVar(&f.announce, "announce", false, "list this host on the local network, by mDNS")
	set.BoolVar(&f.mapPort, "map-port", false, "ask the home router, by UPnP or NAT-PMP, to forward the game's port and the page's until the host exits")

	set.Var(&f.http, "http", "serve the page and WebSockets at this TCP `address`; with --cert or --domain, over HTTPS")
	set.StringVar(&f.web, "web", "", "the page's `folder`, as scripts/build-web made it (default: the page that a release has built in)")
	set.StringVar(&f.domain, "domain", "", "get and renew a certificate for this `name`, agreeing to the authority's terms, and serve the page on port 443")
	set.StringVar(&f.acmeDirectory, "acme-directory", certs.LetsEncrypt, "the `URL` of the authority that --domain asks")
	set.StringVar(&f.publicURL, "public-url", "", "the page's `URL` as browsers see it, in front of a proxy")
	set.StringSliceVar(&f.trustedProxies, "trusted-proxy", nil, "believe X-Forwarded-For from these `addresses`, such as 127.0.0.1 or 10.0.0.0/8")

	set.Var(&f.metrics, "metrics", "serve /metrics, /healthz and /readyz over HTTP at this `address`")
	set.Var(f.logFormat, "log-format", "how to write the log, which goes to standard error")
	set.Var(&f.drain, "drain", "on a signal, give the matches that no other host takes this long to finish")
	set.StringVar(&f.tickLog, "tick-log", "", "write every tick of one match at a time to this `file`, as JSON Lines")
	set.StringVar(&f.record, "record", "", "write a replay of every match to this `folder`, as it is played")
	set.Uint32Var(&f.recordMB, "record-limit", record.DefaultLimit/megabyte, "remove that folder's oldest automatic replays past so many `MB`")

	set.StringVar(&f.scenario, "scenario", "", "in place of a lobby, play this built-in scenario's `name`, or this file; of a lesson, each window that joins plays its own copy")
	f.lessons.Register(set, "hand the lessons in this `folder` to whoever joins")
	f.match.Register(set)
	launch.RegisterSync(set)
	f.link.Register(set)
}
