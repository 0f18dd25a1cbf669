package online

import (
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/net/sim"
)

// The rules cannot import the netcode, so each has the constant.
func TestAScriptIsRationedAsAClientIs(t *testing.T) {
	if game.Ration != sim.Ration {
		t.Errorf("a script gets %v of a step, and a client %v", game.Ration, sim.Ration)
	}
}
