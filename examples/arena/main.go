// Command arena is a top-down shooter, built on Headstart's netcode. net.go is where the two meet.
package main

import (
	"context"
	"flag"
	"log"
	"time"
)

//go:generate go run example.com/headstart/net/webpage/build page

var (
	ping     = flag.Duration("ping", 150*time.Millisecond, "the round trip to imitate, when playing alone")
	listen   = flag.String("host", "", "host at this `address`, such as localhost:7777, with no window")
	page     = flag.String("page", "", "as host, also serve browsers the page in this `folder`, which go generate makes")
	announce = flag.Bool("announce", false, "as host, be listed on the local network")
	mapPort  = flag.Bool("map-port", false, "as host, ask the home router to forward the port")
	record   = flag.String("record", "", "as host, also write a replay to this `folder`")
	replay   = flag.String("replay", "", "watch the replay in this `file`")
	join     = flag.String("join", "", "join the host at this `address` or link")
	name     = flag.String("name", "", "your name on the host that you join")
)

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
