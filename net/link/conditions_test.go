package link

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestValidateNamesWhatIsOutOfRangeAndNewRepairsIt(t *testing.T) {
	for want, c := range map[string]Conditions{
		"round trip must be from 0s to 10s, not -1ms":       {RTT: -ms},
		"jitter must be from 0s to 5s, not 1m0s":            {Jitter: time.Minute},
		"loss must be from 0% to 100%, not NaN%":            {Loss: Share(math.NaN())},
		"reordering must be from 0% to 100%, not 150%":      {Reorder: 1.5},
		"duplication must be from 0% to 100%, not -10%":     {Duplicate: -0.1},
		"burst must be from 1 to 1000, not 0.5":             {Burst: 0.5},
		"burst must be from 1 to 1000, not +Inf":            {Burst: math.Inf(1)},
		"bandwidth must be from 8kbit to 100gbit, not 9bit": {Bandwidth: 9},
		"the trace is empty":                                {Trace: &Trace{}},
	} {
		if err := c.Check(); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
		if err := New(c, 1).Conditions().Check(); err != nil {
			t.Errorf("New kept bad conditions: %v", err)
		}
	}
}

func TestPresetsAreValidAndKnownInAnyCase(t *testing.T) {
	for _, name := range PresetNames() {
		c, err := Preset(strings.ToUpper(name))
		if err != nil || c.Check() != nil || c.RTT == 0 || New(c, 1).Conditions() != c {
			t.Errorf("Preset(%q) = %+v, %v", name, c, err)
		}
	}
}

func TestAnUnknownPresetListsTheKnownOnes(t *testing.T) {
	_, err := Preset("dialup")
	if err == nil || !strings.Contains(err.Error(), "lan, broadband, wifi, mobile, overseas, awful") {
		t.Errorf("got %v", err)
	}
}
