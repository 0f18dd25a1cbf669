package render

import (
	"bytes"
	"image"
	"image/png"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/pixel"
)

// useDesk takes out of a frame's input what enlarges an instrument, saves it, puts it back or turns its pages, and reports whether there was any.
func useDesk(d *hud.Desk, in *input.State, layout *hud.Layout) bool {
	_, button := layout.At(in.Cursor)
	enlarged := !layout.Rect(hud.Sheet).Empty()
	if !enlarged { // its instrument has been shut
		d.Large = hud.Field
	}
	switch clicked := in.Left.Pressed; {
	case d.Browse(in, layout):
	case enlarged && (in.Pressed.Has(input.Cancel) || clicked && button == hud.For(input.Cancel)):
		d.Large, in.Pressed = hud.Field, in.Pressed&^input.Actions(0).With(input.Cancel)
	case clicked && button.Role == hud.Enlarge:
		d.Large = hud.Part(button.Index)
	case clicked && (button.Role == hud.SavePNG || button.Role == hud.SaveCSV):
		d.Export = button
	default:
		return false
	}
	in.Left.Pressed = false
	return true
}

// savedTime is for how long the place of a saved file is shown.
const savedTime = 6 * time.Second

// exporter saves instruments as files. It codes and writes them in the background.
type exporter struct {
	folder  string
	writing sync.WaitGroup
	done    chan hud.Notice
	last    hud.Notice
	lastAt  time.Time
}

// export saves what a frame asks for, if anything, once the frame has been recorded.
func (e *exporter) export(s *hud.State, frame *paint.Screen, now time.Time) {
	name := s.ExportName() + now.Format("-2006-01-02-150405")
	switch s.Export.Role {
	case hud.SaveCSV:
		data := s.CSV()
		e.save(name, ".csv", func() ([]byte, error) { return data, nil })
	case hud.SavePNG:
		picture := capture(frame, s)
		e.save(name, ".png", func() ([]byte, error) {
			var file bytes.Buffer
			err := png.Encode(&file, picture)
			return file.Bytes(), err
		})
	default:
	}
}

// capture draws a frame again where it can be read, and returns the part that is to be saved.
func capture(frame *paint.Screen, s *hud.State) image.Image {
	size := frame.Bounds().Size()
	copied, picture := ebiten.NewImageWithOptions(frame.Bounds(), &ebiten.NewImageOptions{Unmanaged: true}), image.NewRGBA(frame.Bounds())
	defer copied.Deallocate()
	frame.Show(copied)
	copied.ReadPixels(picture.Pix)
	r := s.Picture(pixel.Box(0, 0, float64(size.X), float64(size.Y)))
	return picture.SubImage(image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y)))
}

func (e *exporter) save(name, ending string, code func() ([]byte, error)) {
	e.writing.Go(func() {
		var where string
		data, err := code()
		if err == nil {
			where, err = saveExport(e.folder, name, ending, data)
		}
		notice := hud.Saved(where)
		if err != nil {
			notice = hud.NotSaved(err)
		}
		select {
		case e.done <- notice:
		default:
		}
	})
}

// notice returns how the last export went, if that was a moment ago.
func (e *exporter) notice(now time.Time) hud.Notice {
	select {
	case e.last = <-e.done:
		e.lastAt = now
	default:
	}
	if now.Sub(e.lastAt) > savedTime {
		return hud.Notice{}
	}
	return e.last
}
