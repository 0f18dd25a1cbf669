package replicate

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// role is what a field is to the library, besides data.
type role uint8

const (
	plain role = iota
	skipped
	identity
	position
	velocity
	steady
	angle
	motion
	constant
	jump
	ownership
	membership
	stored
)

var roleNames = [...]string{
	skipped: "-", identity: "id", position: "position", velocity: "velocity", steady: "steady",
	angle: "angle", motion: "motion", constant: "constant", jump: "jump", ownership: "owner", membership: "set", stored: "stored",
}

const (
	defaultMaxString = 255
	longestString    = 1 << 20
)

// tag is what a field's tag says, and those of the fields that it is in.
type tag struct {
	role               role
	private, confirmed bool
	group              string
	max                int
	// step is zero for a number that is not rounded. rough is the moving step of
	// a position, or the coarse one of a velocity.
	step, rough float64
	unit        float64
}

// with returns t as changed by the text of a tag.
func (t tag) with(text string) (tag, error) {
	for word := range strings.SplitSeq(text, ",") {
		key, value, _ := strings.Cut(strings.TrimSpace(word), "=")
		number, _ := strconv.ParseFloat(value, 64)
		positive := number > 0 && !math.IsInf(number, 0)
		switch named := slices.Index(roleNames[:], key); {
		case key == "":
		case named > 0 && value == "":
			t.role = role(named)
		case key == "private" && value == "":
			t.private = true
		case key == "confirmed" && value == "":
			t.confirmed = true
		case key == "unit" && positive:
			t.unit = number
		case key == "group" && value != "":
			t.group = value
		case key == "max" && positive && number == math.Trunc(number) && number <= longestString:
			t.max = int(number)
		case key == "step" && positive:
			t.step = number
		case (key == "moving" || key == "coarse") && positive:
			t.rough = number
		default:
			return t, fmt.Errorf("its tag has %q, which is unknown or out of range; see go doc replicate", word)
		}
	}
	return t, nil
}
