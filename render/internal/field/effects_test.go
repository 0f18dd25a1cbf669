package field

import (
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

func TestATeleportShowsAtBothEndsForAWhile(t *testing.T) {
	var e Effects
	now, from, to := time.Unix(1, 0), predict.Vec{X: 1, Y: 2}, predict.Vec{X: 9, Y: 2}
	e.Update(&client.View{Events: []client.Event{{Kind: client.Teleported, Unit: 1, From: from, To: to}}}, now)
	for range 100 {
		e.Update(&client.View{}, now.Add(100*time.Millisecond))
	}
	if len(e.playing) != 2 || e.playing[0].at != from || e.playing[1].at != to {
		t.Errorf("playing %+v, want one effect at each end", e.playing)
	}
	if e.Update(&client.View{}, now.Add(time.Second)); len(e.playing) != 0 {
		t.Errorf("still playing %+v", e.playing)
	}
}

func TestAMarkerNeedsNoPrediction(t *testing.T) {
	var e Effects
	e.Order(game.Order{Verb: game.Move, To: game.At(3, 4)}, &client.View{Predicting: false}, time.Unix(1, 0))
	if len(e.playing) != 1 || e.playing[0].kind != marker || e.playing[0].at != (predict.Vec{X: 3, Y: 4}) {
		t.Errorf("playing %+v, want a marker at (3, 4)", e.playing)
	}
}
