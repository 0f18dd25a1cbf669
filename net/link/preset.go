package link

import (
	"fmt"
	"strings"
	"time"
)

const (
	ms            = time.Millisecond
	percent Share = 0.01
)

// presets are illustrations of each kind of link, not measurements of one.
var presets = []struct {
	name       string
	conditions Conditions
}{
	{"lan", Conditions{RTT: 2 * ms}},
	{"broadband", Conditions{RTT: 30 * ms, Jitter: 2 * ms, Loss: 0.1 * percent}},
	{"wifi", Conditions{RTT: 50 * ms, Jitter: 15 * ms, Loss: 1 * percent, Burst: 2}},
	{"mobile", Conditions{
		RTT: 120 * ms, Jitter: 30 * ms, Loss: 2 * percent, Burst: 3,
		Reorder: 0.5 * percent, Bandwidth: 5 * megabit,
	}},
	{"overseas", Conditions{RTT: 250 * ms, Jitter: 10 * ms, Loss: 1 * percent}},
	{"awful", Conditions{
		RTT: 400 * ms, Jitter: 60 * ms, Loss: 10 * percent, Burst: 3,
		Reorder: 2 * percent, Duplicate: 1 * percent, Bandwidth: 256 * kilobit,
	}},
}

// Preset returns the conditions of a kind of link: lan, broadband, wifi, mobile,
// overseas or awful, in any letter case.
func Preset(name string) (Conditions, error) {
	for _, p := range presets {
		if strings.EqualFold(name, p.name) {
			return p.conditions, nil
		}
	}
	return Conditions{}, fmt.Errorf("no link is called %q: choose from %s", name, strings.Join(PresetNames(), ", "))
}

// PresetNames returns the names that [Preset] knows, shortest round trip first.
func PresetNames() []string {
	names := make([]string, len(presets))
	for i, p := range presets {
		names[i] = p.name
	}
	return names
}
