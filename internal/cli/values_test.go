package cli

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestSecondsTakesABareNumberOrAUnit(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"20": 20 * time.Second, "0.5": 500 * time.Millisecond, "0": 0, "1M30S": 90 * time.Second,
	} {
		var s Seconds
		if err := s.Set(text); err != nil || time.Duration(s) != want {
			t.Errorf("%q gave %v, %v; want %v", text, s, err, want)
		}
	}
}

func TestSecondsRefusesWhatIsNoDuration(t *testing.T) {
	for _, text := range []string{"", "-1", "-1s", "NaN", "inf", "1e10", "soon"} {
		var s Seconds
		if s.Set(text) == nil {
			t.Errorf("%q was taken as %v", text, s)
		}
	}
}

func TestSecondsReadsWhatItPrints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, got := Seconds(rapid.Int64Min(0).Draw(t, "nanoseconds")), Seconds(-1)
		if err := got.Set(want.String()); err != nil || got != want {
			t.Fatalf("%v came back as %v, %v", want, got, err)
		}
	})
}

func FuzzAValueIsSoundOrLeftAlone(f *testing.F) {
	for _, seed := range []string{"on", " OFF", "20", "1h2m", "-0", "9223372036.854775807"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		seconds := Seconds(1)
		if err := seconds.Set(text); seconds < 0 || err != nil && seconds != 1 {
			t.Errorf("Seconds took %q as %v, %v", text, seconds, err)
		}
		s := OneOf("on", "off")
		if err := s.Set(text); (err == nil) != (s.String() == fold(text)) {
			t.Errorf("Choice took %q as %v, %v", text, s, err)
		}
	})
}
