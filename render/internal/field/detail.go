package field

// detail is how much is drawn of each unit. A crowd hides its own shadows and
// legs, so they are the first things to give up for speed.
type detail uint8

const (
	full   detail = iota
	plain         // no shadow or exhaust
	sparse        // one quad a unit
)

// fineFrom is the size of a tile, in thinnest lines, under which small marks are only noise.
const fineFrom = 20

// crowds is how many units on screen it takes to leave each detail for the next.
var crowds = [...]int{full: 120, plain: 320}

// suit returns the detail for so many units. It goes back up only well under the
// limit, so that a crowd near one does not flicker.
func (d detail) suit(units int) detail {
	for d < sparse && units > crowds[d] {
		d++
	}
	for d > full && units < crowds[d-1]*3/4 {
		d--
	}
	return d
}
