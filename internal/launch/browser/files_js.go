package browser

import (
	"context"
	"sync"
	"syscall/js"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/webapi"
)

// File is one that the user has handed to the page.
type File struct{ value js.Value }

// Name returns what it is called, without its folder.
func (f File) Name() string { return f.value.Get("name").String() }

// Read returns all of it, unless it has more than so many bytes. It blocks.
func (f File) Read(limit int) ([]byte, error) {
	if f.value.Get("size").Float() > float64(limit) {
		return nil, fault.Errorf("record.too_large_for_page", "it is larger than %d MB, the most that a browser opens", limit/1e6)
	}
	buffer, err := webapi.Await(context.Background(), f.value.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	array := js.Global().Get("Uint8Array").New(buffer)
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data, nil
}

// Files returns a channel of those that are dropped on the page, or chosen after [ChooseFile]. web/files.js is its source.
var Files = sync.OnceValue(func() <-chan File {
	files := make(chan File, 1)
	js.Global().Call("addEventListener", "headstart-file", js.FuncOf(func(_ js.Value, args []js.Value) any {
		select {
		case files <- File{args[0].Get("detail")}:
		default:
		}
		return nil
	}))
	return files
})

// ChooseFile has the browser ask for a file whose name has some ending. It does so only soon after a click or a key.
func ChooseFile(extension string) { dispatch("headstart-choose", map[string]any{"accept": extension}) }

// Download has the browser save a file.
func Download(name string, data []byte) {
	dispatch("headstart-download", map[string]any{"name": name, "bytes": webapi.Bytes(data)})
}
