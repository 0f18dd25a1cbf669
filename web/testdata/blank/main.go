// Command blank is the least that an Ebitengine page can draw: the baseline of BenchmarkFrame.
package main

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
)

type blank struct{}

func (blank) Update() error                       { return nil }
func (blank) Draw(screen *ebiten.Image)           { screen.Fill(color.Gray{Y: 0x20}) }
func (blank) Layout(width, height int) (int, int) { return width, height }

func main() {
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGame(blank{}); err != nil {
		log.Fatal(err)
	}
}
