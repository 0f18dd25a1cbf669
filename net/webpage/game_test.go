package webpage

import (
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
)

type counter struct{ Ticks int }

var counting = &sim.Game[counter, sim.None, sim.None]{
	Name: "counting", Lobby: lobby.Rules{Players: 1},
	Parts: []replicate.Part[counter]{&replicate.Value[counter, counter]{Of: func(c *counter) *counter { return c }}},
	Step:  func(c *counter, _ *sim.Step[sim.None, sim.None]) { c.Ticks++ },
}
