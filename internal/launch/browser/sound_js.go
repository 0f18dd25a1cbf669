package browser

import (
	"slices"
	"syscall/js"
)

// OfferSound lets web/sound.js play what fill makes: frames of two float32, left
// then right, at so many a second. fill is called only once sound can be heard.
//
// No Go code touches Web Audio. Whatever it throws, even from a callback, would be
// a panic here and end the game, whereas in the page it ends only the sound.
func OfferSound(sampleRate int, fill func(frames []byte)) {
	var frames []byte
	dispatch("headstart-sound", map[string]any{"sampleRate": sampleRate, "fill": js.FuncOf(func(_ js.Value, args []js.Value) any {
		size := args[0].Length()
		frames = slices.Grow(frames[:0], size)[:size]
		fill(frames)
		js.CopyBytesToJS(args[0], frames)
		return nil
	})})
}
