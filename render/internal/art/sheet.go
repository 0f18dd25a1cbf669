package art

import (
	"image"
	"image/draw"
)

// The most that the atlas may be, which any GPU that runs the engine can hold.
const sheetWidth, sheetHeight = 2048, 4096

const stampsWidth = 512

// sheet packs pictures into the atlas, each on the lowest shelf that has room.
type sheet struct {
	image   *image.RGBA
	shelves []image.Rectangle // the room left on each
	bottom  int
}

func newSheet(width int) *sheet {
	return &sheet{image: image.NewRGBA(image.Rect(0, 0, width, sheetHeight))}
}

// used returns the part of the sheet that has pictures on it.
func (s *sheet) used() *image.RGBA {
	return &image.RGBA{
		Pix:    s.image.Pix[:s.bottom*s.image.Stride],
		Stride: s.image.Stride,
		Rect:   image.Rect(0, 0, s.image.Rect.Dx(), s.bottom),
	}
}

// place copies a picture onto the sheet and returns where it went.
func (s *sheet) place(picture image.Image) image.Rectangle {
	size := picture.Bounds().Size()
	shelf := s.shelfFor(size.Add(image.Pt(1, 1)))
	where := image.Rectangle{Min: shelf.Min, Max: shelf.Min.Add(size)}
	shelf.Min.X += size.X + 1
	// What is left under the picture is a shelf for smaller ones.
	s.shelves = append(s.shelves, image.Rect(where.Min.X, where.Max.Y+1, shelf.Min.X, shelf.Max.Y))
	draw.Draw(s.image, where, picture, picture.Bounds().Min, draw.Src)
	return where
}

func (s *sheet) shelfFor(size image.Point) *image.Rectangle {
	var lowest *image.Rectangle
	for i, room := range s.shelves {
		if size.X <= room.Dx() && size.Y <= room.Dy() && (lowest == nil || room.Dy() < lowest.Dy()) {
			lowest = &s.shelves[i]
		}
	}
	if lowest != nil {
		return lowest
	}
	if s.bottom+size.Y > sheetHeight {
		panic("art: the atlas is full")
	}
	s.shelves = append(s.shelves, image.Rect(0, s.bottom, s.image.Rect.Dx(), s.bottom+size.Y))
	s.bottom += size.Y
	return &s.shelves[len(s.shelves)-1]
}

// sprite places every level of a canvas.
func (s *sheet) sprite(c *canvas) Sprite {
	return s.levels(c, func(picture *image.RGBA) image.Image { return picture.SubImage(inked(picture).Inset(-1)) })
}

// levels places a canvas at each size, as trim leaves it.
func (s *sheet) levels(c *canvas, trim func(*image.RGBA) image.Image) Sprite {
	var sprite Sprite
	picture, density := c.pixels, c.density
	for i := range sprite {
		kept := trim(picture)
		sprite[i] = Level{
			Source:  s.place(kept),
			Offset:  kept.Bounds().Min.Sub(picture.Rect.Max.Div(2)),
			Density: density,
		}
		picture, density = halved(picture), density/2
	}
	return sprite
}

// inked returns the bounds of the pixels that are not clear.
func inked(picture *image.RGBA) image.Rectangle { return stronger(picture, 0) }

// stronger returns the bounds of the pixels that have a channel over some value.
func stronger(picture *image.RGBA, than uint8) image.Rectangle {
	bounds := image.Rectangle{Min: picture.Rect.Size()}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if p := picture.Pix[y*picture.Stride+4*x:]; max(p[0], p[1], p[2], p[3]) > than {
				bounds.Min = image.Pt(min(bounds.Min.X, x), min(bounds.Min.Y, y))
				bounds.Max = image.Pt(max(bounds.Max.X, x+1), y+1)
			}
		}
	}
	return bounds.Add(picture.Rect.Min)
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
