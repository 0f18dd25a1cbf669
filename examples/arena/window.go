package main

import (
	"errors"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"example.com/headstart/net/client"
)

const (
	tile      = 32 // pixels
	blastTime = 400 * time.Millisecond
)

// window is the [ebiten.Game].
type window struct {
	client *client.Client[World, Controls, Rail]
	frame  *client.Frame[World]
	own    Vec // where the player's ship was last drawn
	blasts []blast
}

// blast is a hit that is still being shown.
type blast struct {
	Hit
	began time.Time
}

func play(c *client.Client[World, Controls, Rail]) error {
	ebiten.SetWindowTitle("Arena")
	ebiten.SetWindowSize(width*tile, height*tile)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetCursorShape(ebiten.CursorShapeCrosshair)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(&window{client: c})
}

func (*window) Layout(int, int) (int, int) { return width * tile, height * tile }

// Update gives the client this frame's input, and takes what there is to draw.
func (w *window) Update() error {
	x, y := ebiten.CursorPosition()
	cursor := Vec{X: float64(x) / tile, Y: float64(y) / tile}
	err := w.client.Hold(Controls{
		X:      down(ebiten.KeyD, ebiten.KeyArrowRight) - down(ebiten.KeyA, ebiten.KeyArrowLeft),
		Y:      down(ebiten.KeyS, ebiten.KeyArrowDown) - down(ebiten.KeyW, ebiten.KeyArrowUp),
		Facing: angle(cursor.Sub(w.own)),
		Fire:   ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
	})
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		_ = w.client.Aim(Rail{At: cursor}) // it fails only on a link so dead that the shot is better lost
	}
	w.frame = w.client.Frame()

	w.blasts = slices.DeleteFunc(w.blasts, func(b blast) bool { return time.Since(b.began) > blastTime })
	for _, hit := range w.frame.Events.Hits {
		w.blasts = append(w.blasts, blast{hit, time.Now()})
	}
	return errors.Join(err, w.client.Err())
}

// down returns 1 if any of the keys is down.
func down(keys ...ebiten.Key) int8 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}
