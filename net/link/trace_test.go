package link

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

func TestAnUntidyTraceReadsLikeACleanOne(t *testing.T) {
	want := []time.Duration{0, 5 * ms, 5 * ms, 9 * ms}
	for _, text := range []string{
		"0\n5\n5\n9\n",
		"\ufeff0\r\n5\r\n\r\n 5\t\r\n9",
		"\xff\xfe0\x00\n\x005\x00\n\x005\x00\n\x009\x00", // UTF-16, as PowerShell writes
	} {
		if trace, err := ReadTrace(strings.NewReader(text)); err != nil || !slices.Equal(trace.slots, want) {
			t.Errorf("ReadTrace(%q) = %v, %v", text, trace, err)
		}
	}
}

func TestABadTraceIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"1\n\nsoon\n": `line 3: "soon" is not`,
		"-1\n":        "line 1:",
		"1.5\n":       "line 1:",
		"86400001\n":  "line 1:",
		"5\r\n4\r\n":  "line 2: time goes backward",
		"":            "empty",
		"0\n0\n":      "later than 0",
	} {
		if _, err := ReadTrace(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ReadTrace(%q): got %v, want %q", text, err, want)
		}
	}
}

func TestAnEndlessTraceIsRefusedAtTheSizeLimit(t *testing.T) {
	if _, err := ReadTrace(rand.NewChaCha8([32]byte{})); err == nil || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("got %v", err)
	}
}

// The reference walks the looping trace slot by slot, as Mahimahi does.
func TestReplayAgreesWithWalkingTheTrace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var trace Trace
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 20), 0, 8).Draw(t, "slots") {
			trace.slots = append(trace.slots, time.Duration(n)*ms)
		}
		trace.slots = append(trace.slots, 20*ms)
		slices.Sort(trace.slots)

		slot, room := 0, slotSize
		at := func() time.Duration {
			return time.Duration(slot/len(trace.slots))*20*ms + trace.slots[slot%len(trace.slots)]
		}
		var r replay
		var now time.Duration
		for range 40 {
			now += time.Duration(rapid.IntRange(0, 45).Draw(t, "gap")) * ms
			size := byteCount(rapid.IntRange(1, mtu).Draw(t, "size"))
			for at() < now {
				slot, room = slot+1, slotSize
			}
			if room -= size; room < 0 {
				slot, room = slot+1, room+slotSize
			}
			if got, ok := r.pass(&trace, now, size); !ok || got != at() {
				t.Fatalf("%d bytes at %v pass at %v (%v), want %v", size, now, got, ok, at())
			}
		}
	})
}

func TestATraceIsChargedTheWholeIPPacket(t *testing.T) {
	for _, c := range []struct {
		peer    string
		payload int
		perSlot int
	}{{"192.0.2.1", 72, 15}, {"192.0.2.1", 1472, 1}, {"::ffff:192.0.2.1", 22, 30}, {"2001:db8::1", 52, 15}, {"2001:db8::1", 2, 30}} {
		synctest.Test(t, func(t *testing.T) {
			p := newPipe(New(Conditions{Trace: &Trace{slots: []time.Duration{time.Second}}}, 1), 1)
			for range 40 {
				p.send(make([]byte, c.payload), &net.UDPAddr{IP: net.ParseIP(c.peer), Port: 1})
			}
			first := slices.IndexFunc(p.queue.packets, func(p *packet) bool { return time.Until(p.due) > time.Second })
			if first != c.perSlot {
				t.Errorf("a slot carried %d packets of %d bytes to %s, want %d", first, c.payload, c.peer, c.perSlot)
			}
		})
	}
}

func TestAGapInATraceQueuesOnlySoMuch(t *testing.T) {
	carried := 0
	for _, f := range fates(Conditions{Trace: &Trace{slots: []time.Duration{time.Hour}}}, 1, 1000, ms, slotSize-headers) {
		carried += f.copies
	}
	if want := int(maxTraceBacklog / slotSize); carried != want {
		t.Errorf("%d packets were queued, want %d", carried, want)
	}
}

func TestARecordedUplinkHoldsPacketsThroughItsLongestGap(t *testing.T) {
	file, err := os.Open("../../../shared/data/mahimahi/ATT-LTE-driving-2016.up")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the recorded traces are not part of the project, and are not beside it")
	}
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	trace, err := ReadTrace(file)
	if err != nil {
		t.Fatal(err)
	}
	const gap = 33 * ms
	var longest time.Duration
	for i, f := range fates(Conditions{Trace: trace}, 1, int(2*trace.length()/gap), gap, 100-headers) {
		if f.copies != 1 {
			t.Fatalf("packet %d was lost", i)
		}
		longest = max(longest, f.arrival-time.Duration(i)*gap)
	}
	assertNear(t, "longest wait in seconds", longest.Seconds(), 4.1)
}

func FuzzAnyTraceThatReadsCanBeReplayed(f *testing.F) {
	for _, seed := range []string{"1\n", "\ufeff0\r\n\r\n7", "0\n0\n", "3\n2\n", "86400000", "\xff\xfe1\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		trace, err := ReadTrace(strings.NewReader(text))
		if err != nil {
			return
		}
		c := Conditions{Trace: trace}
		if err := c.Check(); err != nil {
			t.Fatal(err)
		}
		for i, f := range fates(c, 1, 20, 7*ms, 1000) {
			if sent := time.Duration(i) * 7 * ms; f.copies != 1 || f.arrival < sent {
				t.Fatalf("a packet sent at %v has fate %+v", sent, f)
			}
		}
	})
}
