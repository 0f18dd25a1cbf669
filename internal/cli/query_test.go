package cli

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/link"
)

func TestAQueryTurnsKnobsWhateverASiteHasAddedToIt(t *testing.T) {
	q, err := ParseQuery("RTT=1&loss=1&loss=50%25&&rtt=0.2s&Lag-Comp=OFF&link=lan&name=Ada&room=x&utm_source=chat&fbclid=x")
	got, want := knob.Default(), knob.Default()
	want.Link, want.Sync.LagComp = link.Conditions{RTT: 200 * time.Millisecond, Loss: 0.5}, false
	if q.Turns.Apply(&got); err != nil || got != want || !maps.Equal(q.Flags, map[string]string{"name": "Ada"}) {
		t.Errorf("got %+v, %v, %v; want %+v", got, q.Flags, err, want)
	}
}

func TestABadQueryIsExplainedInItsOwnTerms(t *testing.T) {
	for query, want := range map[string]string{
		"rtt=soon":         `rtt cannot be "soon"`,
		"rtt":              `rtt cannot be ""`,
		"rtt=11s":          "from 0 to 10000 ms",
		"snap-from=NaN":    "from 0 to 50 tiles",
		"remote=guess":     `"route" or "linear"`,
		"snapshot-rate=60": "at most the tick rate, 30",
		"join=maybe":       `join cannot be "maybe"`,
		"ping=1":           `"ping": choose from link, rtt, jitter`,
		"link-trace=x":     `no setting called "link-trace"`,
		"password=x":       `no setting called "password"`,
		"loss=5%":          "cannot be read",
	} {
		_, err := ParseQuery(query)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "--") || exitCodeOf(err) != ExitBadInput {
			t.Errorf("?%s: got %v, want bad input that says %s", query, err, want)
		}
	}
}

func TestTheQueryIsFoundInAnyLinkThatLeadsToAHost(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.1:7777": "",
		"http://example.com/?rtt=9#room=K7M&key=": "?rtt=9",
		"a?lesson=1%2C+2,b":                       "?lesson=1%2C+2",
		"?scenario=+Snap+":                        "?scenario=snap&join=off",
	} {
		if q, err := QueryOf(address); err != nil || q.Link("") != want {
			t.Errorf("%q has the query %q, %v", address, q.Link(""), err)
		}
	}
}

func TestALinkCarriesThePanelHoweverItsKnobsWereTurned(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	turned := func(s knob.Settings) knob.Settings {
		for range random.IntN(2 * len(knob.All)) {
			if k := knob.All[random.IntN(len(knob.All))]; k.Words != nil {
				k.Set(&s, knob.Value(random.IntN(len(k.Words))))
			} else {
				k.Set(&s, k.Stop(random.Float64()))
			}
		}
		return s
	}
	for range 2000 {
		got := turned(knob.Default())
		want := turned(got)
		copied := Query{Turns: knob.Between(got, want)}.Link("http://example.com/")
		q, err := QueryOf(copied)
		if q.Turns.Apply(&got); err != nil || got != want {
			t.Fatalf("%s gives %+v, %v; want %+v", copied, got, err, want)
		}
	}
}

func FuzzAQueryMeansTheSameOnceWrittenOut(f *testing.F) {
	f.Add("lesson=2+lag&link=awful&rtt=1.5s&tick-rate=60&snapshot-rate=60&join=off&scenario=Snap")
	f.Fuzz(func(t *testing.T, query string) {
		q, err := ParseQuery(query)
		if err != nil {
			return
		}
		if again, err := QueryOf(q.Link("host")); err != nil || again.Link("host") != q.Link("host") {
			t.Errorf("%s became %s, %v", q.Link("host"), again.Link("host"), err)
		}
	})
}
