package host

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/headstart/net/internal/wire"
)

// uniqueName returns what a member asked to be called, cleaned, and numbered if
// somebody else has that name or a seat is being kept under it.
func (l *lobby) uniqueName(m *member, wanted string) string {
	taken := map[string]bool{}
	for other := range l.members {
		if other != m {
			taken[likeness(other.name)] = true
		}
	}
	for _, r := range l.rooms {
		for i := range r.slots {
			if s := &r.slots[i]; s.kept() {
				taken[likeness(s.name)] = true
			}
		}
	}
	wanted = cmp.Or(wire.CleanText(wanted, wire.MaxName), "Player")
	name := wanted
	for n := 2; taken[likeness(name)]; n++ {
		suffix := fmt.Sprint(" ", n)
		name = wire.CleanText(wanted, wire.MaxName-len(suffix)) + suffix
	}
	return name
}

// likeness is the same for names that differ only in case, width, or how an accent is coded.
func likeness(name string) string { return strings.ToLower(norm.NFKC.String(name)) }
