//go:build !js

package render

import (
	"log/slog"

	"example.com/headstart/internal/say"
)

func speak(l say.Language) {
	if err := say.Use(l); err != nil {
		slog.Warn("the language cannot be changed", "cause", err)
	}
}
