package game

import "testing"

func TestEveryWalkerIsSmallAndSlowEnoughForTheGrids(t *testing.T) {
	for kind := range Core {
		if s := builtin.Stats(kind); s.Radius > widestWalker || s.Speed > dashSpeed {
			t.Errorf("a %v has a radius of %v and a speed of %v", kind, s.Radius.Tiles(), s.Speed.Tiles())
		}
	}
}
