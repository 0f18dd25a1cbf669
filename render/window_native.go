//go:build !js

package render

// A desktop needs none of the allowances of window_js.go.

func (w *window) adapt() {}
