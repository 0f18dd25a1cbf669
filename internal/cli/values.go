package cli

import (
	"errors"
	"time"
)

// Seconds is a flag's value that is a duration, zero or more. A bare number is seconds.
type Seconds time.Duration

// Set implements pflag.Value.
func (s *Seconds) Set(text string) error {
	d, ok := parseDuration(text, time.Second)
	if !ok {
		return errors.New("want a time of 0 or more, such as 20s or 2m; a bare number is seconds")
	}
	*s = Seconds(d)
	return nil
}

func (s Seconds) String() string {
	if s == 0 {
		return "0" // which help knows not to show as a default
	}
	return time.Duration(s).String()
}

// Type names the value in help.
func (Seconds) Type() string { return "TIME" }
