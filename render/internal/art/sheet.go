package art

import (
	"image"
	"image/draw"
)

// The most that the atlas may be, which any GPU that runs the engine can hold.
const sheetWidth, sheetHeight = 2048, 4096

// sheet packs pictures into the atlas, on shelves of like height.
type sheet struct {
	image   *image.RGBA
	shelves []image.Rectangle // the room left on each
	bottom  int
}

func newSheet() *sheet {
	return &sheet{image: image.NewRGBA(image.Rect(0, 0, sheetWidth, sheetHeight))}
}

// used returns the part of the sheet that has pictures on it.
func (s *sheet) used() *image.RGBA {
	return &image.RGBA{
		Pix:    s.image.Pix[:s.bottom*s.image.Stride],
		Stride: s.image.Stride,
		Rect:   image.Rect(0, 0, sheetWidth, s.bottom),
	}
}

// place copies a picture onto the sheet and returns where it went.
func (s *sheet) place(picture image.Image) image.Rectangle {
	size := picture.Bounds().Size()
	shelf := s.shelfFor(size.Add(image.Pt(1, 1)))
	where := image.Rectangle{Min: shelf.Min, Max: shelf.Min.Add(size)}
	shelf.Min.X += size.X + 1
	draw.Draw(s.image, where, picture, picture.Bounds().Min, draw.Src)
	return where
}

func (s *sheet) shelfFor(size image.Point) *image.Rectangle {
	for i, room := range s.shelves {
		if size.X <= room.Dx() && size.Y <= room.Dy() && 2*room.Dy() <= 3*size.Y {
			return &s.shelves[i]
		}
	}
	if s.bottom+size.Y > sheetHeight {
		panic("art: the atlas is full")
	}
	s.shelves = append(s.shelves, image.Rect(0, s.bottom, sheetWidth, s.bottom+size.Y))
	s.bottom += size.Y
	return &s.shelves[len(s.shelves)-1]
}

// sprite places every level of a canvas.
func (s *sheet) sprite(c *canvas) Sprite {
	var sprite Sprite
	picture, density := c.pixels, c.density
	for i := range sprite {
		kept := inked(picture).Inset(-1).Intersect(picture.Rect)
		sprite[i] = Level{
			Source:  s.place(picture.SubImage(kept)),
			Offset:  kept.Min.Sub(picture.Rect.Max.Div(2)),
			Density: density,
		}
		picture, density = halved(picture), density/2
	}
	return sprite
}

// inked returns the bounds of the pixels that are not clear.
func inked(picture *image.RGBA) image.Rectangle {
	bounds := image.Rectangle{Min: picture.Rect.Max}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if p := picture.Pix[y*picture.Stride+4*x:]; p[0]|p[1]|p[2]|p[3] != 0 {
				bounds.Min = image.Pt(min(bounds.Min.X, x), min(bounds.Min.Y, y))
				bounds.Max = image.Pt(max(bounds.Max.X, x+1), y+1)
			}
		}
	}
	return bounds
}

// halved returns a picture in which each pixel is the mean of four.
func halved(picture *image.RGBA) *image.RGBA {
	half := image.NewRGBA(image.Rectangle{Max: picture.Rect.Max.Div(2)})
	for y := range half.Rect.Dy() {
		upper, lower := picture.Pix[2*y*picture.Stride:], picture.Pix[(2*y+1)*picture.Stride:]
		for i := range half.Stride {
			j := i/4*8 + i%4
			half.Pix[y*half.Stride+i] = uint8((int(upper[j]) + int(upper[j+4]) + int(lower[j]) + int(lower[j+4]) + 2) / 4)
		}
	}
	return half
}
