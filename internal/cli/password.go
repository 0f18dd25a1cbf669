package cli

import (
	"cmp"
	"os"
)

// PasswordVariable stands in for --password. Other users of a machine can read a command line, but not an environment.
const PasswordVariable = "HEADSTART_PASSWORD"

// Password returns the value of --password or, without one, of [PasswordVariable].
func Password(flag string) string { return cmp.Or(flag, os.Getenv(PasswordVariable)) }
