//go:build !js

package screen

import system "github.com/atotto/clipboard"

// systemClipboard needs no cgo. On Linux it runs wl-clipboard, xclip or xsel.
func systemClipboard() clipboard { return clipboard{read: system.ReadAll, write: system.WriteAll} }
