package ui

import (
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"example.com/headstart/assets"
	"example.com/headstart/internal/launch/browser"
	"example.com/headstart/internal/say"
)

// chineseFont is fetched when it is first needed. Its characters are boxes meanwhile.
type chineseFont struct {
	file  string
	label *text.GoTextFaceSource // has only [assets.LabelText], so that offering Chinese fetches nothing

	asked   sync.Once
	arrived chan struct{}
	source  atomic.Pointer[text.GoTextFaceSource]
}

var (
	chineseRegular = fetched("chinese-regular.otf", assets.LabelRegular)
	chineseBold    = fetched("chinese-bold.otf", assets.LabelBold)
)

func fetched(file string, label []byte) *chineseFont {
	return &chineseFont{file: file, label: compiledIn(parse(label)), arrived: make(chan struct{})}
}

func (f *chineseFont) sourceFor(words string) *text.GoTextFaceSource {
	if source := f.source.Load(); source != nil {
		return source
	}
	if strings.ContainsFunc(words, func(r rune) bool { return isChinese(r) && !strings.ContainsRune(assets.LabelText, r) }) {
		f.ask()
	}
	return f.label
}

func (f *chineseFont) ask() {
	f.asked.Do(func() {
		go func() {
			defer close(f.arrived)
			source, err := parse(browser.Fetch(f.file))
			if err != nil {
				slog.Warn("Chinese cannot be drawn", "file", f.file, "cause", err)
				return
			}
			f.source.Store(source)
			systemFonts.arrivals.Add(1)
		}()
	})
}

// AwaitFonts blocks until the fonts that a language needs have come.
func AwaitFonts(l say.Language) {
	if l == say.Chinese {
		chineseRegular.ask()
		chineseBold.ask()
		<-chineseRegular.arrived
		<-chineseBold.arrived
	}
}

// spareFonts finds none, since a browser keeps the system's fonts from a page. It counts those that were fetched.
type spareFonts struct{ arrivals atomic.Int32 }

var systemFonts = &spareFonts{}

func (s *spareFonts) count() int { return int(s.arrivals.Load()) }

func (*spareFonts) covering(string) []*text.GoTextFaceSource { return nil }
