package render

import (
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/browser"
	"example.com/headstart/net/fault"
	"example.com/headstart/net/record"
	"example.com/headstart/render/internal/shelf"
)

// maxInPage is the largest replay that a page opens, since it holds all of one in memory.
const maxInPage = 256_000_000

// givenFile returns a way to read the file that has just been chosen, or dropped on the page, or nil.
func givenFile() func() (*online.Replay, error) {
	select {
	case file := <-browser.Files():
		return func() (*online.Replay, error) {
			data, err := file.Read(maxInPage)
			if err != nil {
				return nil, fault.Errorf("record.cannot_play", "cannot play %s: %w", file.Name(), err)
			}
			return shelf.Read(file.Name(), data)
		}
	default:
		return nil
	}
}

func chooseFile() { browser.ChooseFile(record.Extension) }

func download(name string, data []byte) { browser.Download(name, data) }
