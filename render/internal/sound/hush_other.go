//go:build !linux && !js

package sound

// hushDriver has nothing to do: only ALSA is noisy.
func hushDriver() {}
