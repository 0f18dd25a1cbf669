package webapi

import "syscall/js"

// Storage is one of the browser's stores of text. Either may be full, or switched off.
type Storage string

const (
	// Lasting is shared by the site's tabs, and outlives them.
	Lasting Storage = "localStorage"
	// OfTab is one tab's own, and outlives a reload.
	OfTab Storage = "sessionStorage"
)

// Get returns the text under a key, which is empty if there is none.
func (s Storage) Get(key string) (text string, err error) {
	err = Try(func() {
		if item := s.open().Call("getItem", key); item.Truthy() {
			text = item.String()
		}
	})
	return text, err
}

// Set puts text under a key.
func (s Storage) Set(key, text string) error {
	return Try(func() { s.open().Call("setItem", key, text) })
}

// open goes by Reflect because a store that is switched off throws on being
// looked at, and syscall/js catches only what a call throws.
func (s Storage) open() js.Value {
	store := js.Global().Get("Reflect").Call("get", js.Global(), string(s))
	if !store.Truthy() {
		panic(js.Error{Value: js.ValueOf("this browser has no " + string(s))})
	}
	return store
}
