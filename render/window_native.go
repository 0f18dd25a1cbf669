//go:build !js

package render

import "example.com/headstart/render/internal/input"

// A desktop needs none of the allowances of window_js.go.

func (w *window) adapt() {}

func (w *window) readInput() input.State { return input.Read(&w.store.Keys) }
