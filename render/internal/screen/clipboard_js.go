package screen

import (
	"context"
	"errors"
	"syscall/js"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/webapi"
)

// systemClipboard copies through web/copy.js. It reads nothing, since the browser pastes into a field by itself.
func systemClipboard() clipboard {
	return clipboard{
		read: func() (string, error) { return "", nil },
		write: func(text string) error {
			done, err := webapi.Await(context.Background(), js.Global().Call("headstartCopy", text))
			if err == nil && !done.Truthy() {
				return errors.New(say.Text("clipboard.refused"))
			}
			return err
		},
	}
}
