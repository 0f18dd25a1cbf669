// Package fault names the errors that a player may be shown, so that a game can
// word them in another language. As errors they read and match like any other.
package fault

import "fmt"

// Error is an error with a name, and the values that its English was made from.
type Error struct {
	// Name is the same for every error of a kind: "transport.host_not_found".
	Name string
	// Values are as they were given to [Errorf]. Some are errors, which may have names too.
	Values []any

	english error
}

// Errorf is [fmt.Errorf] for an error that has a name.
func Errorf(name, format string, values ...any) error {
	return &Error{name, values, fmt.Errorf(format, values...)}
}

func (e *Error) Error() string { return e.english.Error() }

// Unwrap returns the error that [fmt.Errorf] made.
func (e *Error) Unwrap() error { return e.english }
