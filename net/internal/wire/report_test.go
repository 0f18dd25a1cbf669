package wire

import (
	"math"
	"testing"
	"time"

	"example.com/headstart/predict"
)

func TestAReportOfWhatIsDrawnIsBounded(t *testing.T) {
	var codec Codec
	for name, c := range map[string]struct {
		drawn Drawn
		taken bool
	}{
		"usual":        {Drawn{Lead: time.Second, Correction: &Correction{Entity: 1, Tick: 9, To: predict.Vec{X: 3}}}, true},
		"far ahead":    {Drawn{Lead: time.Minute}, false},
		"far behind":   {Drawn{Delay: time.Minute}, false},
		"not a number": {Drawn{Correction: &Correction{From: predict.Vec{Y: math.NaN()}}}, false},
		"no such ID":   {Drawn{Correction: &Correction{Entity: 1 << 40}}, false},
		"no such tick": {Drawn{Correction: &Correction{Tick: -1}}, false},
	} {
		var got Request
		if err := codec.Decode(codec.Encode(&Request{Action: Report, Drawn: &c.drawn}), &got); (err == nil) != c.taken {
			t.Errorf("%s: %v", name, err)
		}
	}
}
