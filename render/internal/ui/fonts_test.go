//go:build !js

package ui

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// collection writes fonts as one .ttc file, in which every offset counts from the file's start.
func collection(t *testing.T, fonts ...[]byte) string {
	t.Helper()
	order := binary.BigEndian
	file := order.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(fonts)))
	file = append(file, make([]byte, 4*len(fonts))...)
	for i, font := range fonts {
		start, font := uint32(len(file)), slices.Clone(font)
		order.PutUint32(file[12+4*i:], start)
		for table := range int(order.Uint16(font[4:])) {
			offset := font[12+16*table+8:]
			order.PutUint32(offset, order.Uint32(offset)+start)
		}
		file = append(file, font...)
	}
	path := filepath.Join(t.TempDir(), "fonts.ttc")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestASystemFontIsSoughtOnlyWhenNeededAndNotInTheFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hangul fontscan.RuneSet
		hangul.Add('한')
		hangul.Add('글')
		path, scanning := collection(t, goregular.TTF, gomono.TTF), make(chan struct{})
		p := NewPen(nil)
		scans := 0
		p.spare = &spareFonts{list: func() []fontscan.Footprint {
			scans++
			<-scanning
			return []fontscan.Footprint{
				{Runes: hangul, Location: fontscan.Location{File: path + ".gone"}},
				{Runes: hangul, Location: fontscan.Location{File: path, Index: 1}},
			}
		}}

		p.Width("Zoë, Ζωή, Зоя，李龙…", Body)
		if synctest.Wait(); scans != 0 {
			t.Error("scanned for characters that the game's font has")
		}
		p.Width("한글", Body) // returns, though the scan has not
		close(scanning)
		synctest.Wait()
		if found := p.spare.covering("Ada 한글"); len(found) != 1 || p.Fonts() != 1 || found[0].Metadata().Family != "Go Mono" {
			t.Errorf("found %d fonts of %d, want the second of the collection", len(found), p.Fonts())
		}
	})
}
