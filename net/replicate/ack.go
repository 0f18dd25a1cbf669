package replicate

// Seq numbers the blocks that an [Encoder] makes, from 1.
type Seq int64

// Ack says which blocks a client has decoded. A client skips any that arrive
// out of order, so what it says here is final.
type Ack struct {
	Newest Seq
	// Missed has bit n set if block Newest-1-n was not decoded. It is
	// zero on a clean link, and then takes one byte.
	Missed int64
}

const ackBits = 32

// add records that seq, which must be the newest yet, was decoded.
func (a *Ack) add(seq Seq) {
	gap := min(seq-a.Newest, ackBits+1)
	a.Newest, a.Missed = seq, (a.Missed<<gap|(1<<(gap-1)-1))&(1<<ackBits-1)
}

// Has reports whether seq is known to have been decoded.
func (a Ack) Has(seq Seq) bool {
	age := a.Newest - seq
	return age == 0 || age > 0 && age <= ackBits && a.Missed>>(age-1)&1 == 0
}
