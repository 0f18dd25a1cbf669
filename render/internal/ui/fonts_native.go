//go:build !js

package ui

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"log/slog"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"example.com/headstart/assets"
)

// maxSpareFonts bounds what other people's text can make the game hold in memory.
const maxSpareFonts = 8

// systemFonts is shared by every pen, since a font for Korean takes tens of megabytes.
var systemFonts = &spareFonts{list: sync.OnceValue(scanFonts)}

// chineseFont is built in, and parsed when it is first needed.
type chineseFont struct{ source func() *text.GoTextFaceSource }

var chineseRegular, chineseBold = builtIn(assets.ChineseRegular), builtIn(assets.ChineseBold)

func builtIn(file []byte) *chineseFont {
	return &chineseFont{sync.OnceValue(func() *text.GoTextFaceSource { return compiledIn(parse(file)) })}
}

func (f *chineseFont) sourceFor(string) *text.GoTextFaceSource { return f.source() }

// glyphs says which characters the game's own fonts have, which the engine cannot.
var glyphs = []*sfnt.Font{compiledIn(sfnt.Parse(goregular.TTF)), compiledIn(sfnt.Parse(assets.ChineseRegular))}

func isOwn(r rune) bool {
	return slices.ContainsFunc(glyphs, func(f *sfnt.Font) bool {
		glyph, err := f.GlyphIndex(nil, r)
		return err == nil && glyph != 0
	})
}

// spareFonts finds fonts for the characters that the game's own lack. Nothing is
// read until such a character is met, and then not in the frame: it is a box meanwhile.
type spareFonts struct {
	list func() []fontscan.Footprint // the most fitting first

	mu      sync.Mutex
	foreign map[rune]bool // for each character met, whether the game's font lacks it

	finding sync.Mutex // so that one font is read at a time, and none twice
	fonts   atomic.Pointer[[]spareFont]
}

type spareFont struct {
	runes  fontscan.RuneSet
	source *text.GoTextFaceSource
}

func (s *spareFonts) loaded() []spareFont {
	if fonts := s.fonts.Load(); fonts != nil {
		return *fonts
	}
	return nil
}

func (s *spareFonts) count() int { return len(s.loaded()) }

// covering returns the fonts that words need beside the game's own, as far as they have been found.
func (s *spareFonts) covering(words string) (sources []*text.GoTextFaceSource) {
	for _, r := range words {
		if r < utf8.RuneSelf || !s.meet(r) {
			continue
		}
		if source := s.sourceOf(r); source != nil && !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return sources
}

func (s *spareFonts) sourceOf(r rune) *text.GoTextFaceSource {
	for _, f := range s.loaded() {
		if f.runes.Contains(r) {
			return f.source
		}
	}
	return nil
}

// meet reports whether a character needs a spare font, and has one looked for the first time.
func (s *spareFonts) meet(r rune) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	foreign, met := s.foreign[r]
	if met {
		return foreign
	}
	foreign = !isOwn(r)
	if s.foreign == nil {
		s.foreign = map[rune]bool{}
	}
	if s.foreign[r] = foreign; foreign {
		go s.find(r)
	}
	return foreign
}

func (s *spareFonts) find(r rune) {
	s.finding.Lock()
	defer s.finding.Unlock()
	if s.sourceOf(r) != nil || len(s.loaded()) == maxSpareFonts {
		return
	}
	for _, f := range s.list() {
		if !f.Runes.Contains(r) {
			continue
		}
		source, err := readFont(f.Location)
		if err != nil {
			slog.Debug("passing over a system font", "cause", err)
			continue
		}
		s.fonts.Store(new(append(slices.Clone(s.loaded()), spareFont{f.Runes, source})))
		return
	}
}

// readFont reads one font. The engine would parse every font of a collection, each
// with its own copy of the outlines that they share, so the list of them is cut to one.
func readFont(at fontscan.Location) (*text.GoTextFaceSource, error) {
	data, err := os.ReadFile(at.File)
	if err != nil {
		return nil, err
	}
	const count, offsets, size = 8, 12, 4 // in a collection's header, in bytes
	if own := offsets + size*int(at.Index); bytes.HasPrefix(data, []byte("ttcf")) && own+size <= len(data) {
		binary.BigEndian.PutUint32(data[count:], 1)
		copy(data[offsets:offsets+size], data[own:])
	}
	sources, err := text.NewGoTextFaceSourcesFromCollection(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at.File, err)
	}
	return sources[0], nil
}

// scanFonts lists the system's fonts, those most like the game's own first.
func scanFonts() []fontscan.Footprint {
	fonts, err := fontscan.SystemFonts(slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug), "")
	if err != nil {
		slog.Warn("some characters cannot be drawn, for want of the system's fonts", "cause", err)
	}
	oddness := func(f fontscan.Footprint) float64 {
		odd := math.Abs(float64(f.Aspect.Weight - font.WeightNormal))
		if f.Aspect.Style != font.StyleNormal {
			odd += 1000
		}
		if !strings.Contains(f.Family, "sans") || strings.Contains(f.Family, "mono") {
			odd += 150
		}
		return odd
	}
	return slices.SortedStableFunc(slices.Values(fonts), func(a, b fontscan.Footprint) int { return cmp.Compare(oddness(a), oddness(b)) })
}
