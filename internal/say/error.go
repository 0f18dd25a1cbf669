package say

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/headstart/net/client"
	"example.com/headstart/net/fault"
)

// Error returns an error whose text is a message, filled in as by [fmt.Errorf]. In a log
// it is English, and [Why] gives it in the language of the moment.
func Error(id ID, values ...any) error {
	return fault.Errorf(string(id), english().Messages[id], values...)
}

// Why returns the text of an error for a player. The parts of it that have names, and a host's
// reasons, are in the player's language. The rest, such as a cause from the system, is as it was.
func Why(err error) string {
	var causes []error
	switch err := err.(type) { //nolint:errorlint // each layer has words of its own
	case nil:
		return ""
	case *client.ClosedError:
		return Reason(err.Reason, nil)
	case *fault.Error:
		if message, ok := format(ID(err.Name)); ok {
			return fill(message, err.Values)
		}
		causes = []error{err.Unwrap()}
	case interface{ Unwrap() error }:
		causes = []error{err.Unwrap()}
	case interface{ Unwrap() []error }:
		causes = err.Unwrap()
	}
	text := err.Error()
	for _, cause := range causes {
		if cause != nil {
			text = strings.Replace(text, cause.Error(), Why(cause), 1)
		}
	}
	return text
}

// fill fills in an error's message, with the errors among its values translated.
func fill(message string, values []any) string {
	values = slices.Clone(values)
	for i, value := range values {
		if cause, ok := value.(error); ok {
			values[i] = errors.New(Why(cause))
		}
	}
	return fmt.Errorf(message, values...).Error()
}
