package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/headstart/net/lobby"
)

// rename calls a member what it asked to be called, cleaned. The name gets "Player" in
// front if it could pass for a bot's, and a number if for another person's, or a kept seat's.
func (l *lobbyServer) rename(m *member, wanted string) {
	taken := map[string]bool{}
	take := func(looks skeleton) { taken[looks.asTyped], taken[looks.inLowerCase] = true, true }
	for other := range l.members {
		if other != m {
			take(other.looks)
		}
	}
	for _, r := range l.rooms {
		for i := range r.slots {
			if s := &r.slots[i]; s.kept() {
				take(skeletonOf(s.occupant.name))
			}
		}
	}
	if wanted = cmp.Or(lobby.CleanText(wanted, lobby.MaxName), "Player"); reserved(&l.options.rules, wanted) {
		wanted = lobby.CleanText("Player "+wanted, lobby.MaxName)
	}
	m.setName(wanted)
	for n := 2; taken[m.looks.asTyped] || taken[m.looks.inLowerCase]; n++ {
		suffix := fmt.Sprint(" ", n)
		m.setName(lobby.CleanText(wanted, lobby.MaxName-len(suffix)) + suffix)
	}
}

func (m *member) setName(name string) { m.name, m.looks = name, skeletonOf(name) }

// reserved reports whether a name looks like a reserved one, or a bot's. So does one that starts
// like a bot's name of several words, since a panel may show only its start.
func reserved(rules *lobby.Rules, name string) bool {
	looks := bareSkeleton(name)
	for _, bot := range rules.Bots {
		bots := bareSkeleton(bot).inLowerCase
		if strings.Contains(bot, " ") && (strings.HasPrefix(looks.asTyped, bots) || strings.HasPrefix(looks.inLowerCase, bots)) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(rules.Bots, rules.ReservedNames), func(other string) bool {
		theirs := bareSkeleton(other).inLowerCase
		return looks.asTyped == theirs || looks.inLowerCase == theirs
	})
}

// bareSkeleton is that of a name's letters and digits alone.
func bareSkeleton(name string) skeleton {
	return skeletonOf(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, decompose(name)))
}

// skeleton is what a name looks like, whatever its case, its width or its alphabet. It
// takes two forms, since a capital may resemble another letter than its small one does: I and l.
type skeleton struct{ asTyped, inLowerCase string }

func skeletonOf(name string) skeleton {
	name = strings.Map(func(r rune) rune {
		if lobby.Shapes(r) {
			return -1
		}
		return r
	}, compose(name))
	form := func(name string) string { return strings.ToLower(lookalike(strings.ToLower(name))) }
	return skeleton{form(lookalike(name)), form(name)}
}
