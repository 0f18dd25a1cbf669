package cli

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
)

// Query is what a link asks for after its question mark, such as lesson=2-lag&rtt=200&prediction=off.
type Query struct {
	// Turns has each knob of the F5 panel that the link names.
	Turns knob.Turns
	// Scenario and Lesson name what to play. Scenario looks among the built-in ones first, and Lesson among the host's.
	Scenario, Lesson string
	// Alone says not to join the link's host.
	Alone bool
	// Flags has the value of each of the [pageFlags] that the link names.
	Flags map[string]string
}

const scenarioParameter, lessonParameter, joinParameter = "scenario", "lesson", "join"

// pageFlags are the flags that a page takes from its address. A password is not among them, since addresses are kept in histories and logs.
var pageFlags = []string{"name", "language", "frame-log", "websocket"}

// ParseQuery reads a query. The last value of each parameter counts. Its errors are marked as [BadInput].
func ParseQuery(query string) (Query, error) {
	values, err := url.ParseQuery(query)
	if err != nil {
		return Query{}, BadInput(say.Error("query.unreadable", err))
	}
	q := Query{Turns: knob.Turns{}, Flags: map[string]string{}}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		name, value := fold(key), values[key][len(values[key])-1]
		if isTracking(name) {
			continue
		}
		if known := parameters(); !slices.Contains(known, name) {
			return Query{}, BadInput(say.Error("query.no_setting", key, strings.Join(known, ", ")))
		}
		if err := q.set(name, value); err != nil {
			return Query{}, BadSetting(name, value, err)
		}
	}
	if rate, given := q.Turns[knob.SnapshotRate]; given {
		s, value := knob.Default(), fmt.Sprint(rate)
		q.Turns.Apply(&s)
		if err := s.Turn(knob.SnapshotRate, value); err != nil {
			return Query{}, BadSetting(knob.SnapshotRate.Name, value, err)
		}
	}
	return q, nil
}

// QueryOf is [ParseQuery] for the link, or the last of several with commas between, that a player joins by.
func QueryOf(addresses string) (Query, error) {
	var query string
	for address := range strings.SplitSeq(addresses, ",") {
		address, _, _ = strings.Cut(strings.TrimSpace(address), "#")
		if _, after, found := strings.Cut(address, "?"); found {
			query = after
		}
	}
	q, err := ParseQuery(query)
	q.Alone = q.Alone || strings.HasPrefix(strings.TrimSpace(addresses), "?") // it has no host
	return q, err
}

// BadSetting returns the error for a value that a link's parameter cannot have.
func BadSetting(name, value string, cause error) error {
	return BadInput(say.Error("query.bad_value", name, value, cause))
}

func parameters() (names []string) {
	for _, k := range knob.All {
		names = append(names, k.Name)
	}
	return slices.Concat(names, []string{scenarioParameter, lessonParameter, joinParameter, lobby.InviteParameter}, pageFlags)
}

func (q *Query) set(name, value string) (err error) {
	switch k := knob.Find(name); {
	case k != nil:
		if d, notDelay := parseDelay(value); notDelay == nil && (k == knob.RoundTrip || k == knob.Jitter) { // such as 1.5s, as the flags take
			value = fmt.Sprint(float64(d) / float64(time.Millisecond))
		}
		q.Turns[k], err = k.Parse(value)
	case name == scenarioParameter:
		q.Scenario = fold(value)
	case name == lessonParameter:
		q.Lesson = strings.TrimSpace(value)
	case name == joinParameter:
		join := OneOf("on", "off")
		err = join.Set(value)
		q.Alone = join.String() == "off"
	case name != lobby.InviteParameter: // which the client reads for itself
		q.Flags[name] = value
	}
	return err
}

// Link returns the address of a host or its page with the query added, but for its Flags.
func (q Query) Link(host string) string {
	var parts []string
	if q.Scenario != "" {
		parts = append(parts, scenarioParameter+"="+url.QueryEscape(q.Scenario))
	}
	if q.Lesson != "" {
		parts = append(parts, lessonParameter+"="+url.QueryEscape(q.Lesson))
	}
	if q.Alone {
		parts = append(parts, joinParameter+"=off")
	}
	if len(q.Turns) > 0 {
		parts = append(parts, q.Turns.Query())
	}
	if len(parts) == 0 {
		return host
	}
	return host + "?" + strings.Join(parts, "&")
}

// isTracking reports whether a parameter is one that sites add to the links that people share.
func isTracking(name string) bool {
	return strings.HasPrefix(name, "utm_") || strings.HasSuffix(name, "clid")
}
