package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/net/link"
)

// LinkFlags are the flags that set up the artificial link. The zero value is
// ready to register.
type LinkFlags struct {
	preset *link.Conditions
	// Overrides are kept for later, so that they beat a preset named after them.
	overrides []func(*link.Conditions)
}

// Register declares the flags. Each refuses a bad value as it is parsed.
func (f *LinkFlags) Register(flags *pflag.FlagSet) {
	flags.Func("link", "imitate the link called `NAME`, which the flags below override: "+strings.Join(link.PresetNames(), ", "),
		func(name string) error {
			preset, err := link.Preset(name)
			f.preset = &preset
			return err
		})
	flags.Func("rtt", "add `TIME` to the round trip, half each way; a bare number is milliseconds",
		override(f, parseDelay, func(c *link.Conditions, d time.Duration) { c.RTT = d }))
	flags.Func("jitter", "vary the delay by plus or minus `TIME` each way, keeping packet order",
		override(f, parseDelay, func(c *link.Conditions, d time.Duration) { c.Jitter = d }))
	flags.Func("loss", "lose `PERCENT` of packets each way",
		override(f, parseShare, func(c *link.Conditions, s link.Share) { c.Loss = s }))
	flags.Func("burst", "lose packets in runs of `N` on average; 0 makes losses independent",
		override(f, parseBurst, func(c *link.Conditions, n float64) { c.Burst = n }))
	flags.BoolFunc("tcp", "mend loss as TCP does: a lost packet is sent again, and all behind it wait",
		override(f, strconv.ParseBool, func(c *link.Conditions, on bool) { c.TCP = on }))
	flags.Func("reorder", "deliver `PERCENT` of packets late, behind newer ones",
		override(f, parseShare, func(c *link.Conditions, s link.Share) { c.Reorder = s }))
	flags.Func("duplicate", "deliver `PERCENT` of packets twice",
		override(f, parseShare, func(c *link.Conditions, s link.Share) { c.Duplicate = s }))
	flags.Func("bandwidth", "limit each way to `RATE`, such as 256kbit or 2mbit; 0 is no limit",
		override(f, parseBitRate, func(c *link.Conditions, r link.BitRate) { c.Bandwidth = r }))
	flags.Func("link-trace", "replay the capacity recorded in a Mahimahi trace `FILE`, each way",
		override(f, loadTrace, func(c *link.Conditions, t *link.Trace) { c.Trace = t }))
}

// override returns the handler for a flag that sets one field of the conditions.
func override[T bool | time.Duration | float64 | link.Share | link.BitRate | *link.Trace](
	f *LinkFlags, parse func(string) (T, error), set func(*link.Conditions, T),
) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		if err != nil {
			return err
		}
		var alone link.Conditions
		set(&alone, value)
		if err := alone.Check(); err != nil {
			return err
		}
		f.overrides = append(f.overrides, func(c *link.Conditions) { set(c, value) })
		return nil
	}
}

// Given reports whether any link flag was used, even if only to say zero.
func (f *LinkFlags) Given() bool { return f.preset != nil || len(f.overrides) > 0 }

// Conditions returns the preset, or else fallback, with the other flags applied.
func (f *LinkFlags) Conditions(fallback link.Conditions) link.Conditions {
	c := fallback
	if f.preset != nil {
		c = *f.preset
	}
	for _, apply := range f.overrides {
		apply(&c)
	}
	return c
}

func loadTrace(path string) (*link.Trace, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	trace, err := link.ReadTrace(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return trace, nil
}
