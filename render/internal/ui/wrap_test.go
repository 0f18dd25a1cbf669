package ui

import (
	"slices"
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

func TestChineseIsWrappedBetweenCharacters(t *testing.T) {
	p := NewPen(nil)
	for _, c := range []struct {
		words      string
		characters float64 // to a line
		want       []string
	}{
		{"客户端预测与回滚", 5, []string{"客户端预测", "与回滚"}},
		{"客户端预测，回滚。", 5, []string{"客户端预", "测，回滚。"}},
		{"主机校正（回滚）", 5, []string{"主机校正", "（回滚）"}},
		{"主机发出“快照”了", 5, []string{"主机发出", "“快照”了"}},
		{"主机改用WebSocket连接", 7, []string{"主机改用", "WebSocket连", "接"}},
		{"请加上 --no-mapping 再试", 7.5, []string{"请加上", "--no-mapping", "再试"}},
		{"主机发出\r\n  快照。\n\nP 键\nQUIC\n连接", 30, []string{"主机发出快照。P 键 QUIC 连接"}},
		{"你好 世界", 30, []string{"你好 世界"}},
		{"快照", 0.5, []string{"快", "照"}},
		{"", 5, []string{""}},
	} {
		for _, s := range []Style{Body, Value} {
			if got := p.Wrap(c.words, c.characters*s.Size+0.1, s); !slices.Equal(got, c.want) {
				t.Errorf("%q is wrapped as %q, want %q", c.words, got, c.want)
			}
		}
	}
}
