//go:build browser

package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// overhear notes the loudest sample that the page has played.
const overhear = `window.loudest = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  loudest = Math.max(loudest, ...this.buffer.getChannelData(1));
  start.call(this, when);
};`

func TestOverPlainHTTPSoundPlaysAndNoFaultInItEndsTheGame(t *testing.T) {
	url := strings.Replace(startHost(t).url, "127.0.0.1", otherName, 1) + logged + "&scenario=first-move"
	b := newTab(t)
	// Each script stays for the pages after it, so the faults come ever earlier.
	for _, c := range []struct{ script, outcome string }{
		{overhear + `console.warn = (...words) => { window.warned = words.join(" ") }`, `!isSecureContext && loudest > 0.001`},
		{`AudioContext.prototype.createBuffer = () => { throw new Error("no memory") }`, `!!window.warned?.includes("no memory")`},
		{`window.AudioContext = class { resume() { return Promise.reject(new Error("no device")) } }`, `!!window.warned?.includes("no device")`},
		{`delete window.AudioContext`, `!!window.warned?.includes("AudioContext")`},
	} {
		b.beforeEachPage(c.script)
		b.do(chromedp.Navigate(url))
		b.await(`document.getElementById("cover").hidden`)
		b.click(input.MouseButtonLeft, 200, 300)
		b.await(c.outcome)
		now := time.Now()
		b.until("the game to play on", func(f frame) bool { return f.at().After(now) })
	}
}
