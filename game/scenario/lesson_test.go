package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/headstart/assets"
)

func TestTheEndOfALineIsNoSpaceInChinese(t *testing.T) {
	file, _ := assets.Scenario("snap")
	text := strings.Replace(string(file), `text = """`, "text = \"\"\"\n主机发出\r\n  快照。\nP 键 开关\nQUIC\n", 1)
	path := filepath.Join(t.TempDir(), "lesson.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if l, _ := s.Lesson(); !strings.HasPrefix(l.Text, "主机发出快照。P 键 开关 QUIC Your") {
		t.Errorf("the text is %q", l.Text)
	}
}
