package ui

import (
	"strings"
	"testing"
)

func TestALongReasonIsWrappedWhole(t *testing.T) {
	p := NewPen(nil)
	p.Scale = 1.5
	reason := "the host's key has changed:\nit is now " + strings.Repeat("0123456789abcdef", 6) + " and was something else"
	lines := p.Wrap(reason, 200, Body)
	for _, line := range lines {
		if width := p.Width(line, Body); width > 205 {
			t.Errorf("%q is %.0f wide", line, width)
		}
	}
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	if squeeze(strings.Join(lines, "")) != squeeze(reason) {
		t.Errorf("text was lost: %q", lines)
	}
}
