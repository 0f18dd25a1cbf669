package endtoend

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/link"
)

// pair is one unit for each of two players, far apart and with no orders.
const pair = `group = [
  { name = "scout", player = 1, kind = "dart", at = [10.5, 20.5] },
  { name = "rival", player = 2, kind = "dart", at = [10.5, 90.5] },
]
`

// The units of pair.
const (
	scout game.UnitID = 1
	rival game.UnitID = 2
)

// race sends both of pair due east, from the first second to the 25th.
const race = pair + `order = [
  { time = 1, group = "scout", do = "move", to = [120.5, 20.5] },
  { time = 1, group = "rival", do = "move", to = [120.5, 90.5] },
]`

// dartSpeed is in tiles a second.
var dartSpeed = game.BuiltinKinds().Stats(game.Dart).Speed.Tiles()

// clean is a link that does nothing but delay.
func clean(rtt time.Duration) setup { return setup{link: link.Conditions{RTT: rtt}} }

// rough is a link with a little jitter and loss.
func rough(rtt time.Duration) setup {
	return setup{link: link.Conditions{RTT: rtt, Jitter: 10 * ms, Loss: 0.01}}
}
