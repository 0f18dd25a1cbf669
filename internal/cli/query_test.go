package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/net/link"
)

func fromQuery(query string) (link.Conditions, error) {
	var f LinkFlags
	set := pflag.NewFlagSet("page", pflag.ContinueOnError)
	f.Register(set)
	if err := SetFromQuery(set, query, "rtt", "loss"); err != nil {
		return link.Conditions{}, err
	}
	return f.Conditions(link.Conditions{}), nil
}

func TestAQuerySetsFlagsWhateverASiteHasAddedToIt(t *testing.T) {
	got, err := fromQuery("RTT=1&loss=1&loss=50%25&&rtt=200&utm_source=chat&fbclid=x")
	if want := (link.Conditions{RTT: 200 * time.Millisecond, Loss: 0.5}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestABadQueryIsExplainedInItsOwnTerms(t *testing.T) {
	for query, want := range map[string]string{
		"rtt=soon":     `rtt cannot be "soon"`,
		"rtt":          `rtt cannot be ""`,
		"ping=1":       `"ping": choose from rtt, loss`,
		"link-trace=x": `no setting called "link-trace"`,
		"loss=5%":      "cannot be read",
	} {
		_, err := fromQuery(query)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "--") || exitCodeOf(err) != ExitBadInput {
			t.Errorf("?%s: got %v, want bad input that says %s", query, err, want)
		}
	}
}
