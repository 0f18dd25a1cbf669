//go:build !js

package render

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game/online"
)

// givenFile returns a way to read the file that was dropped on the window in this frame, or nil. Of several it takes the first.
func givenFile() func() (*online.Replay, error) {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return nil
	}
	return func() (*online.Replay, error) {
		files, err := fs.ReadDir(dropped, ".")
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if file, ok := file.(ebiten.AbsPather); ok {
				return OpenReplay(file.AbsPath())
			}
		}
		return nil, fs.ErrNotExist
	}
}

// A desktop has a folder of replays, so its pages offer neither of these.

func chooseFile() {}

func download(string, []byte) {}
