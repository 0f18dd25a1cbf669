package client

import (
	"testing"
	"time"

	"example.com/headstart/predict"
)

func TestLateWordOfATeleportIsDrawnAsAJump(t *testing.T) {
	for _, own := range []bool{false, true} {
		var p presentation
		smoother, to := DefaultTuning().Smoother, predict.Vec{Y: 2}
		p.figures = []Figure{{ID: 1, Own: own, jumps: 28}}
		p.settle(smoother, 0, time.Second/60, false)
		p.mark()
		p.figures = []Figure{{ID: 1, Own: own, Pos: to, jumps: 90}}
		if p.settle(smoother, 0, time.Second/60, true); p.figures[0].Pos != to || !p.figures[0].Jumped {
			t.Errorf("it is drawn as %+v", p.figures[0])
		}
	}
}
