package cli

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"pgregory.net/rapid"

	"example.com/headstart/net/link"
	_ "example.com/headstart/net/nettest/seeded"
)

const ms = time.Millisecond

var fallback = link.Conditions{RTT: 150 * ms, Duplicate: 0.5}

func parseLink(args ...string) (c link.Conditions, given bool, err error) {
	var f LinkFlags
	flags := pflag.NewFlagSet("test", pflag.ContinueOnError)
	f.Register(flags)
	if err := flags.Parse(args); err != nil {
		return link.Conditions{}, false, BadInput(err)
	}
	return f.Conditions(fallback), f.Given(), nil
}

func TestFlagsOverrideAPresetWhichReplacesTheFallback(t *testing.T) {
	for line, want := range map[string]link.Conditions{
		"":                                 fallback,
		"--rtt 0":                          {Duplicate: 0.5},
		"--link LAN":                       {RTT: 2 * ms},
		"--link lan --rtt 0.25S":           {RTT: 250 * ms},
		"--rtt=80 --link lan":              {RTT: 80 * ms},
		"--rtt 1 --rtt 2ms --duplicate 0":  {RTT: 2 * ms},
		"--link lan --jitter 1.5":          {RTT: 2 * ms, Jitter: 1500 * time.Microsecond},
		"--link lan --loss 2% --burst 2.5": {RTT: 2 * ms, Loss: 0.02, Burst: 2.5},
		"--reorder 0.5 --duplicate 100":    {RTT: 150 * ms, Reorder: 0.005, Duplicate: 1},
		"--link lan --bandwidth 256kbit":   {RTT: 2 * ms, Bandwidth: 256_000},
		"--link lan --bandwidth 1.1Mbit":   {RTT: 2 * ms, Bandwidth: 1_100_000},
		"--link lan --bandwidth 0":         {RTT: 2 * ms},
	} {
		got, given, err := parseLink(strings.Fields(line)...)
		if err != nil || got != want || given != (line != "") {
			t.Errorf("%q gave %+v, given %v, %v; want %+v", line, got, given, err, want)
		}
	}
}

func TestABadLinkFlagIsNamedAlongWithWhatItShouldBe(t *testing.T) {
	for line, want := range map[string]string{
		"--rtt -5":           "0 or more",
		"--rtt 1e300":        "such as 150ms",
		"--rtt 11s":          "from 0s to 10s",
		"--jitter NaN":       "milliseconds",
		"--loss nan%":        "percentage",
		"--loss 101":         "from 0% to 100%",
		"--reorder -1%":      "percentage",
		"--duplicate inf":    "percentage",
		"--burst 0.5":        "from 1 to 1000",
		"--bandwidth 256":    "from 8kbit",
		"--bandwidth 0.1bit": "from 8kbit",
		"--bandwidth 2mb":    "such as 256kbit",
		"--link dialup":      "lan, broadband",
	} {
		args := strings.Fields(line)
		if _, _, err := parseLink(args...); err == nil || !strings.Contains(err.Error(), args[0]) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestATraceFileIsLoadedOrBlamedByNameAndLine(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"good": "1\n2\n", "bad": "1\nx\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if c, given, err := parseLink("--link-trace", "good"); err != nil || !given || c.Trace == nil {
		t.Errorf("got %+v, given %v, %v", c, given, err)
	}
	for name, want := range map[string]string{"bad": "bad: line 2", "missing": "open missing"} {
		_, _, err := parseLink("--link-trace", name)
		if exitCodeOf(err) != ExitBadInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want bad input and %q", name, err, want)
		}
	}
}

func TestABitRateReadsBackFromItsString(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unit := rapid.SampledFrom([]link.BitRate{1, 1e3, 1e6, 1e9}).Draw(t, "unit")
		want := link.BitRate(rapid.IntRange(1, 1e5).Draw(t, "count")) * unit
		if got, err := parseBitRate(want.String()); err != nil || got != want {
			t.Fatalf("%v came back as %v, %v", want, got, err)
		}
	})
}

func FuzzLinkFlagsYieldValidConditionsOrAnError(f *testing.F) {
	for _, seed := range []string{"150", "2%", "1.5S", "256kbit", "wifi", "NaN", "-0", "1e18", "0x1p-2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for flag := range strings.FieldsSeq("--link --rtt --jitter --loss --burst --reorder --duplicate --bandwidth") {
			if c, _, err := parseLink(flag, text); err == nil && c.Check() != nil {
				t.Errorf("%s %q was taken as %+v", flag, text, c)
			}
		}
	})
}
