package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/internal/course"
)

// LessonsFlag is the flag --lessons. The zero value is ready to register.
type LessonsFlag struct{ path string }

// Register declares the flag.
func (f *LessonsFlag) Register(flags *pflag.FlagSet, usage string) {
	flags.Func("lessons", usage, func(path string) error {
		if f.path = path; path == "" {
			return errors.New("want the path of a folder")
		}
		return nil
	})
}

// Folder returns the one that the flag names, which must exist, or else the usual one. Its errors are marked as [BadInput].
func (f *LessonsFlag) Folder(usual string, kinds *game.Kinds) (course.Folder, error) {
	if f.path == "" {
		return course.Folder{Path: usual, Kinds: kinds}, nil
	}
	folder := course.Folder{Path: f.path, Kinds: kinds}
	if err := folder.Check(); err != nil {
		return folder, BadInput(fmt.Errorf("--lessons: %w", err))
	}
	return folder, nil
}
