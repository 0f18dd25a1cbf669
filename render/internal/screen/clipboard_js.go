package screen

import (
	"context"
	"errors"
	"syscall/js"

	"example.com/headstart/net/webapi"
)

// systemClipboard is the browser's, which may ask the player's leave first.
func systemClipboard() clipboard {
	return clipboard{
		read: func() (string, error) { return askClipboard("readText", "") },
		write: func(text string) error {
			_, err := askClipboard("writeText", text)
			return err
		},
	}
}

func askClipboard(method, text string) (string, error) {
	system := js.Global().Get("navigator").Get("clipboard")
	if !system.Truthy() || !system.Get(method).Truthy() {
		return "", errors.New("the browser keeps its clipboard from this page")
	}
	answer, err := webapi.Await(context.Background(), system.Call(method, text))
	return answer.String(), err
}
