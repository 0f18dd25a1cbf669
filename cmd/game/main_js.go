package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"example.com/headstart/assets"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/browser"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/webapi"
	"example.com/headstart/render"
)

// parameters are the flags that the page's address may set. A password is not
// among them, since addresses are kept in histories and logs.
var parameters = []string{"link", "rtt", "jitter", "loss", "prediction", "remote", "name", "scenario", "join", "frame-log", "websocket", lobby.InviteParameter}

func main() {
	browser.Tell(playInPage(context.Background()))
	select {} // the browser may yet call back, which it cannot do into a program that has ended
}

// playInPage is the whole life of the game in a tab. It returns what the page is to explain.
func playInPage(ctx context.Context) (browser.Stage, error) {
	var f flags
	f.register(pflag.NewFlagSet("page", pflag.ContinueOnError))
	join := cli.OneOf("on", "off")
	f.Set.Var(join, "join", "whether to join the page's host at once")
	f.Set.String(lobby.InviteParameter, "", "the code of a room, which the client reads for itself")
	if err := cli.SetFromQuery(f.Set, browser.Query(), parameters...); err != nil {
		return browser.BadLink, err
	}
	f.scenario = strings.ToLower(strings.TrimSpace(f.scenario))
	if names := assets.ScenarioNames(); f.scenario != "" && !slices.Contains(names, f.scenario) {
		return browser.BadLink, fmt.Errorf("there is no scenario called %.40q: choose from %s", f.scenario, strings.Join(names, ", "))
	}
	options, launcher, err := f.open(link.Conditions{RTT: localRoundTrip})
	if err != nil {
		return browser.BadLink, err
	}
	defer launcher.Close() // the console cannot fail

	options.Home = webapi.Server()
	switch {
	case options.Preset.Scenario != nil:
		_, options.Preset.AsWritten = options.Preset.Scenario.Lesson()
		if options.Session, err = options.Host.Start(ctx, options.Preset); err != nil {
			return browser.Ended, err
		}
	case join.String() == "on":
		browser.Tell(browser.Joining, nil)
		options.Session, err = options.Host.Join(ctx, render.Login{Address: options.Home, Name: f.Name})
		if options.Refusal = err; err != nil && !errors.Is(err, client.ErrPassword) {
			return browser.Unjoined, err
		}
	}
	browser.Tell(browser.Playing, nil)
	return browser.Ended, render.Run(ctx, options)
}
