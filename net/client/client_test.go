package client

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestABadSnapshotEndsTheConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := join(t, newPond(1), 50*time.Millisecond)
		c.inbox.put(arrival{datagram: []byte{0xc1}})
		for range 10 {
			drawn := 0
			for range Figures(c.Frame(), boats) {
				drawn++
			}
			if drawn != 2 {
				t.Fatalf("%d boats are drawn, want the two that were last known", drawn)
			}
			time.Sleep(20 * time.Millisecond)
		}
		if err := c.Err(); err == nil || !strings.Contains(err.Error(), "bad snapshot") {
			t.Errorf("Err() = %v, want a bad snapshot", err)
		}
	})
}
