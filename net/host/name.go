package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"

	"example.com/headstart/net/internal/wire"
)

// reservedNames are what the game itself writes where a person's name could stand.
var reservedNames = func() []string {
	names := []string{scripted{}.name(), "Open", "Closed", "You", "Your team", "The other team"}
	for _, level := range fillLevels {
		names = append(names, (&botSeat{level: level}).name())
	}
	return names
}()

// rename calls a member what it asked to be called, cleaned. The name is marked if it could
// pass for a bot's, and numbered if it could pass for another person's, or a kept seat's.
func (l *lobby) rename(m *member, wanted string) {
	taken := map[string]bool{}
	take := func(looks likeness) { taken[looks.asTyped], taken[looks.inLowerCase] = true, true }
	for other := range l.members {
		if other != m {
			take(other.looks)
		}
	}
	for _, r := range l.rooms {
		for i := range r.slots {
			if s := &r.slots[i]; s.kept() {
				take(likenessOf(s.name))
			}
		}
	}
	if wanted = cmp.Or(wire.CleanText(wanted, wire.MaxName), "Player"); reserved(wanted) {
		wanted = suffixed(wanted, " (person)")
	}
	m.call(wanted)
	for n := 2; taken[m.looks.asTyped] || taken[m.looks.inLowerCase]; n++ {
		m.call(suffixed(wanted, fmt.Sprint(" ", n)))
	}
}

func (m *member) call(name string) { m.name, m.looks = name, likenessOf(name) }

func suffixed(name, suffix string) string {
	return wire.CleanText(name, wire.MaxName-len(suffix)) + suffix
}

// reserved reports whether a name looks like a reserved one, but for spaces, punctuation and a number after it.
func reserved(name string) bool {
	bare := func(name string) likeness {
		return likenessOf(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return r
			}
			return -1
		}, strings.TrimRightFunc(norm.NFKC.String(name), func(r rune) bool { return !unicode.IsLetter(r) })))
	}
	looks := bare(name)
	return slices.ContainsFunc(reservedNames, func(other string) bool {
		theirs := bare(other).inLowerCase
		return looks.asTyped == theirs || looks.inLowerCase == theirs
	})
}

// likeness is what a name looks like, whatever its case, its width or its alphabet. It
// takes two forms, since a capital may resemble another letter than its small one does: I and l.
type likeness struct{ asTyped, inLowerCase string }

func likenessOf(name string) likeness {
	name = strings.Map(func(r rune) rune {
		if wire.Shapes(r) {
			return -1
		}
		return r
	}, norm.NFKC.String(name))
	form := func(name string) string { return strings.ToLower(confusables.Skeleton(strings.ToLower(name))) }
	return likeness{form(confusables.Skeleton(name)), form(name)}
}
