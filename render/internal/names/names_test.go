package names

import (
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
)

func TestOnlyBuiltInWordsAreTranslated(t *testing.T) {
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		expect := func(written, shown string) {
			if written != "" && (shown == "" || (shown == written) != (say.Current() == say.English)) {
				t.Errorf("%q is shown as %q", written, shown)
			}
		}
		for _, kind := range game.BuiltinKinds().All() {
			s := game.BuiltinKinds().Stats(kind)
			for _, written := range []string{s.Name, s.Role, s.Ability.Name, s.Ability.Role} {
				expect(written, Of(written))
			}
		}
		for v := game.Accepted; v.Valid(); v++ {
			expect(v.String(), Verdict(v))
		}
		for _, own := range []string{"", "Beetle", "100%d", "unit.dart"} {
			if shown := Of(own); shown != own {
				t.Errorf("%q is shown as %q", own, shown)
			}
		}
	})
}
