package link

import (
	"fmt"
	"time"
)

// Share is a part of all packets, from 0 to 1.
type Share float64

// String returns s as a percentage, such as "2.5%".
func (s Share) String() string { return fmt.Sprintf("%.6g%%", float64(s)*100) }

// BitRate is a number of bits a second.
type BitRate int64

const (
	kilobit BitRate = 1000
	megabit         = 1000 * kilobit
	gigabit         = 1000 * megabit
)

// String returns r in the largest unit that keeps it whole, such as "256kbit".
func (r BitRate) String() string {
	switch {
	case r == 0:
		return "unlimited"
	case r%gigabit == 0:
		return fmt.Sprintf("%dgbit", r/gigabit)
	case r%megabit == 0:
		return fmt.Sprintf("%dmbit", r/megabit)
	case r%kilobit == 0:
		return fmt.Sprintf("%dkbit", r/kilobit)
	default:
		return fmt.Sprintf("%dbit", r)
	}
}

// byteCount is a size on the wire.
type byteCount int64

// timeFor returns how long a wire of rate r is busy with size bytes.
func (r BitRate) timeFor(size byteCount) time.Duration {
	return time.Duration(int64(size) * 8 * int64(time.Second) / int64(r))
}
