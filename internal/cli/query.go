package cli

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// SetFromQuery sets flags from the query of a page's address, such as rtt=200&loss=5.
// Only the flags that are named may be set, and the last value for each counts.
func SetFromQuery(flags *pflag.FlagSet, query string, allowed ...string) error {
	values, err := url.ParseQuery(query)
	if err != nil {
		return BadInput(fmt.Errorf("what follows the ? cannot be read: %w", err))
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		name, value := strings.ToLower(strings.TrimSpace(key)), values[key][len(values[key])-1]
		if isTracking(name) {
			continue
		}
		if !slices.Contains(allowed, name) {
			return BadInput(fmt.Errorf("there is no setting called %.40q: choose from %s", key, strings.Join(allowed, ", ")))
		}
		if err := flags.Set(name, value); err != nil {
			return BadInput(fmt.Errorf("the setting %s cannot be %.40q: %w", name, value, errors.Unwrap(err))) // pflag's own words are of flags
		}
	}
	return nil
}

// isTracking reports whether a parameter is one that sites add to the links that people share.
func isTracking(name string) bool {
	return strings.HasPrefix(name, "utm_") || strings.HasSuffix(name, "clid")
}
