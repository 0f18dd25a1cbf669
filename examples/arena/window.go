package main

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/colornames"

	"example.com/headstart/net/client"
	"example.com/headstart/net/local"
)

const (
	tile      = 32 // pixels
	beamTicks = 8  // for which a railgun's shot is shown
	blastTime = 400 * time.Millisecond
)

var (
	floor, grid = color.RGBA{14, 17, 28, 255}, color.RGBA{24, 29, 46, 255}
	stone, rim  = color.RGBA{36, 43, 66, 255}, color.RGBA{78, 92, 134, 255}
	colours     = [players + 1]color.RGBA{1: colornames.Deepskyblue, colornames.Tomato, colornames.Gold, colornames.Lightgreen, colornames.Orchid, colornames.Wheat}
)

// discImage is scaled and tinted for every round thing: smoothing each one's edge anew is slow.
var discImage = func() *ebiten.Image {
	image := ebiten.NewImage(128, 128)
	vector.FillCircle(image, 64, 64, 62, color.White, true)
	return image
}()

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

func playAlone(session *local.Session[World, Controls, Rail], err error) error {
	if err != nil {
		return err
	}
	defer session.Close()
	return play(session.Client)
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

// Draw takes each entity's place from its figure, which is predicted or interpolated for this frame.
func (w *window) Draw(screen *ebiten.Image) {
	drawArena(screen)
	for b, at := range client.Figures(w.frame, bullets) {
		line(screen, at.Pos.Sub(limit(b.Vel, 0.6)), at.Pos, 0.1, fade(colours[b.Player], 0.4))
		disc(screen, at.Pos, 0.13, colours[b.Player])
	}
	for s, at := range client.Figures(w.frame, ships) {
		now := w.frame.RemoteTick
		if at.Own {
			now, w.own = w.frame.OwnTick, at.Pos
			disc(screen, at.Pos, 0.85, fade(colours[s.Player], 0.2))
		}
		drawShip(screen, s, at, float64(s.Recharged)-float64(now))
		row := Vec{X: 0.5, Y: 0.55 * float64(s.Player)}
		disc(screen, row, 0.15, colours[s.Player])
		ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%2d  %s", s.Kills, w.frame.Seats[s.Player-1].Name), 26, int(row.Y*tile)-8)
	}
	for _, b := range w.blasts {
		age, size := min(float64(time.Since(b.began))/float64(blastTime), 1), 0.3
		if b.Fatal {
			size = 2
		}
		disc(screen, b.Pos, size*(0.4+age), fade(colours[b.Victim], 1-age))
	}
	help := fmt.Sprintf("WASD: move    left button: fire    right button: railgun    ping %d ms", w.frame.Stats.RoundTrip.Milliseconds())
	if w.frame.Stats.Silence > time.Second {
		help = "The host is not answering. Waiting for it..."
	}
	ebitenutil.DebugPrintAt(screen, help, 12, height*tile-24)
}

func drawArena(screen *ebiten.Image) {
	screen.Fill(floor)
	for i := 2.0; i < width; i += 2 {
		line(screen, Vec{X: i}, Vec{X: i, Y: height}, 1.0/tile, grid)
		line(screen, Vec{Y: i - 1}, Vec{X: width, Y: i - 1}, 1.0/tile, grid)
	}
	for _, pillar := range pillars {
		disc(screen, pillar, pillarRadius, rim)
		disc(screen, pillar, pillarRadius-0.1, stone)
	}
}

// drawShip draws one whose railgun will be ready in so many ticks.
func drawShip(screen *ebiten.Image, s *Ship, at *client.Figure, wait float64) {
	colour := colours[s.Player]
	if glow := min((wait-rechargeTicks+beamTicks)/beamTicks, 1); glow > 0 {
		line(screen, at.Pos, s.RailEnd, 0.3*glow, fade(colour, 0.6))
		line(screen, at.Pos, s.RailEnd, 0.08*glow, color.White)
	}
	line(screen, at.Pos, at.Pos.Add(heading(at.Angle).Scale(0.8)), 0.22, colour)
	disc(screen, at.Pos, shipRadius, colour)
	disc(screen, at.Pos, shipRadius-0.12, floor)
	disc(screen, at.Pos, 0.25*min(1-wait/rechargeTicks, 1), colour)
	bar := at.Pos.Add(Vec{X: -0.5, Y: -0.95})
	line(screen, bar, bar.Add(Vec{X: 1}), 0.12, stone)
	line(screen, bar, bar.Add(Vec{X: float64(s.Hull) / fullHull}), 0.12, colour)
}

func disc(screen *ebiten.Image, at Vec, radius float64, colour color.Color) {
	options := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Translate(-64, -64)
	options.GeoM.Scale(radius*tile/62, radius*tile/62)
	options.GeoM.Translate(at.X*tile, at.Y*tile)
	options.ColorScale.ScaleWithColor(colour)
	screen.DrawImage(discImage, options)
}

func line(screen *ebiten.Image, a, b Vec, thickness float64, colour color.Color) {
	a, b = a.Scale(tile), b.Scale(tile)
	vector.StrokeLine(screen, float32(a.X), float32(a.Y), float32(b.X), float32(b.Y), float32(thickness*tile), colour, false)
}

func fade(c color.RGBA, by float64) color.Color { return color.NRGBA{c.R, c.G, c.B, uint8(255 * by)} }
