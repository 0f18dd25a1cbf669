package link

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxTraceSize   = 16 << 20 // bytes
	maxTraceLength = 24 * time.Hour

	slotSize byteCount = 1500
)

// Trace is the capacity of a real link, recorded as the moments at which it
// could deliver 1,500 bytes of IP packets. It loops, and says nothing of delay or
// loss. A Trace never changes, so links may share one.
type Trace struct {
	slots []time.Duration // ascending; the last is positive, and is the length of the loop
}

// ReadTrace reads a trace in Mahimahi's format: on each line a whole number of
// milliseconds, none less than the one before. Blank lines are ignored. A trace
// may take up to 16 MiB and last up to 24 hours.
func ReadTrace(r io.Reader) (*Trace, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxTraceSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxTraceSize {
		return nil, fmt.Errorf("the trace is over the limit of %d MiB", maxTraceSize>>20)
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, err
	}

	var t Trace
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if err := t.add(bytes.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if t.empty() {
		return nil, errors.New("the trace is empty: it needs a time later than 0 ms")
	}
	return &t, nil
}

func (t *Trace) add(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	n, err := strconv.ParseUint(string(line), 10, 32)
	at := time.Duration(n) * ms
	if err != nil || at > maxTraceLength {
		return fmt.Errorf("%.20q is not a whole number of milliseconds from 0 to %d", line, maxTraceLength.Milliseconds())
	}
	if at < t.length() {
		return fmt.Errorf("time goes backward, from %d to %d ms", t.length().Milliseconds(), n)
	}
	t.slots = append(t.slots, at)
	return nil
}

func (t *Trace) empty() bool { return t.length() == 0 }

func (t *Trace) length() time.Duration {
	if len(t.slots) == 0 {
		return 0
	}
	return t.slots[len(t.slots)-1]
}

// offered returns how many bytes the link could have delivered before now.
func (t *Trace) offered(now time.Duration) byteCount {
	loops := int64(max(now-1, 0) / t.length()) // a loop's last slot falls on its very end
	slots, _ := slices.BinarySearch(t.slots, now-time.Duration(loops)*t.length())
	return (byteCount(loops)*byteCount(len(t.slots)) + byteCount(slots)) * slotSize
}

// reaches returns when the link's capacity first adds up to total, which is positive.
func (t *Trace) reaches(total byteCount) time.Duration {
	slot, perLoop := int64((total-1)/slotSize), int64(len(t.slots))
	return time.Duration(slot/perLoop)*t.length() + t.slots[slot%perLoop]
}
