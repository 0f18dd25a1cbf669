// Command lab plays and measures Headstart without a window.
package main

import "example.com/headstart/internal/cli"

func main() {
	cli.Main(cli.Command{
		Name:    "lab",
		Summary: "Plays and measures Headstart without a window.",
		Examples: `lab run --scenario blocked
lab report --out report
lab play --connect localhost --scenario blocked --duration 10s`,
		Subcommands: []cli.Command{runCommand(), reportCommand(), playCommand(), botsCommand(), loadCommand(), replayCommand()},
	})
}
