package browser

import (
	"context"
	"syscall/js"

	"example.com/headstart/net/webapi"
)

// Languages returns the browser's preferred languages, the best first.
func Languages() (tags []string) {
	list := js.Global().Get("navigator").Get("languages")
	for i := range list.Length() {
		tags = append(tags, list.Index(i).String())
	}
	return tags
}

// Language returns the one that the page is in.
func Language() string {
	return js.Global().Get("document").Get("documentElement").Get("lang").String()
}

// SetLanguage has the page follow the game into another.
func SetLanguage(language string) { js.Global().Call("setLanguage", language) }

// Fetch returns a file that lies beside the page. It blocks until that has come:
// web/language.js may have it already, and otherwise tries until it does.
func Fetch(name string) []byte {
	array, _ := webapi.Await(context.Background(), js.Global().Call("fetchBeside", name)) // it is never rejected
	file := make([]byte, array.Length())
	js.CopyBytesToGo(file, array)
	return file
}
