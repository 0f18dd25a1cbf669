package cli

import "errors"

// ExitCode tells a calling program how a command ended.
type ExitCode int

// The exit codes.
const (
	ExitOK       ExitCode = 0 // done, or stopped by a signal
	ExitFailure  ExitCode = 1 // something failed at run time
	ExitBadInput ExitCode = 2 // a flag or a file is wrong, so trying again will not help
)

// BadInput marks err as the fault of a flag or a file, so that the command exits
// with [ExitBadInput]. The mark survives wrapping. BadInput(nil) is nil.
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return badInputError{err}
}

type badInputError struct{ error }

func (e badInputError) Unwrap() error { return e.error }

func exitCodeOf(failure error) ExitCode {
	if errors.As(failure, new(badInputError)) {
		return ExitBadInput
	}
	return ExitFailure
}
