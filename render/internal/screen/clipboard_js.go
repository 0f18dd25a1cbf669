package screen

import "errors"

var errNoClipboard = errors.New("the game has no clipboard in a browser")

func systemClipboard() clipboard {
	return clipboard{
		read:  func() (string, error) { return "", errNoClipboard },
		write: func(string) error { return errNoClipboard },
	}
}
