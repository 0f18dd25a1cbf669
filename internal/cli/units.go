package cli

import (
	"errors"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
)

// UnitsFlag is the flag --units. The zero value is ready to register.
type UnitsFlag struct{ path string }

// Register declares the flag.
func (f *UnitsFlag) Register(flags *pflag.FlagSet) {
	flags.Func("units", "take the kinds of unit from this `FILE`, in place of the built-in ones",
		func(path string) error {
			if f.path = path; path == "" {
				return errors.New("want the path of a file")
			}
			return nil
		})
}

// Given reports whether the flag was used.
func (f *UnitsFlag) Given() bool { return f.path != "" }

// Kinds reads the table that the flag names, or else returns the built-in one.
// Its errors are marked as [BadInput].
func (f *UnitsFlag) Kinds() (*game.Kinds, error) {
	if !f.Given() {
		return game.BuiltinKinds(), nil
	}
	kinds, err := game.LoadKinds(f.path)
	return kinds, BadInput(err)
}

// Scenario reads a scenario that is to be played with that table. Its errors are marked as [BadInput].
func (f *UnitsFlag) Scenario(nameOrPath string) (*scenario.Scenario, error) {
	kinds, err := f.Kinds()
	if err != nil {
		return nil, err
	}
	s, err := knob.LoadWith(nameOrPath, kinds)
	return s, BadInput(err)
}
