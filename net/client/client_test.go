package client

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestABadSnapshotEndsTheConnection(t *testing.T) {
	s := load(t, `group = [{ player = 1, kind = "dart", at = [20, 20] }]`)
	synctest.Test(t, func(t *testing.T) {
		c := serve(t, s, 50*time.Millisecond)()
		c.inbox.put(arrival{datagram: []byte{0xc1}})
		for range 10 {
			if view := c.Frame(); len(view.Units) != 1 {
				t.Fatalf("%d units are drawn, want the last that was known", len(view.Units))
			}
			time.Sleep(20 * time.Millisecond)
		}
		if err := c.Err(); err == nil || !strings.Contains(err.Error(), "bad snapshot") {
			t.Errorf("Err() = %v, want a bad snapshot", err)
		}
	})
}
