// Package render is the game's window. It turns input into orders for a
// [online.Client], and draws the [online.View] that the client returns.
//
// Nothing here feeds back into the match except through an order.
package render

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/link"
	"example.com/headstart/net/pace"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/ui"
)

// Options says what a window shows.
type Options struct {
	// Session, if set, is shown at once, with no title screen. Run closes it.
	Session *Session
	// Bookmark, if set and there is no Session, is a match of the player's own to play on with. A page leaves one when it is unloaded.
	Bookmark []byte
	// Replay, if set, is opened in the viewer at once, where there is no Session. Run closes it.
	Replay *online.Replay
	// Login is what Session joined with, if it joined a host, so that the player can try again.
	Login Login
	// Host starts the sessions that are chosen on the title screen.
	Host Host
	// Browse, if set, starts looking for hosts on the local network. It is called when the page that lists them opens.
	Browse func() (Neighbours, error)
	// Home, if set, is the address of the host that served the game to a browser.
	// No other can be joined, and the player is not offered to host or to quit.
	Home string
	// Refusal, if set, is why Home could not be joined. The window opens on the
	// page that tries again, which asks for a password if that is what was wanting.
	Refusal error
	// Name, if set, is the player's for this run, in place of the one in the settings.
	Name string
	// Language, if set, is the window's for this run, in place of the one in the settings.
	Language say.Language
	// Preset, if it has a Setup, is what the title screen offers first.
	Preset Match
	// SettingsFile is where settings are kept. If it is empty they last for one run.
	SettingsFile string
	// MapFolder is where the player's own maps are. If it is empty, only the built-in ones are offered.
	MapFolder string
	// Lessons is where the player's own lessons are.
	Lessons course.Folder
	// Page, if set, is the address of the page that the game was opened from, for the links that the player copies.
	Page string
	// ReplayFolder is where replays are kept. If it is empty, none is.
	ReplayFolder string
	// ExportFolder is where pictures and figures of the instruments are saved. A browser downloads them instead.
	ExportFolder string
	// OnFrame, if set, is given each view before it is drawn. It must not block or keep the view.
	OnFrame func(*online.View)
}

// Host starts sessions. Each method is called on a goroutine of its own, and returns
// once there is a match or a lobby to show, or when its context ends.
type Host interface {
	// Start plays a match on a host that nobody else can join.
	Start(context.Context, Match) (*Session, error)
	// Join connects to the host at the login's address. If that runs a lesson, or the address names one, it starts the lesson instead.
	Join(context.Context, Login) (*Session, error)
	// Share starts a host that listens at the login's address and asks for its
	// password, and connects to it. Its rooms are laid out like the match at first.
	Share(context.Context, Login, Match) (*Session, error)
}

// Login is where to play with others, and as whom.
type Login = screen.Login

// Neighbours is a search for hosts on the local network.
type Neighbours = screen.Neighbours

// Neighbour is a host that such a search found.
type Neighbour = screen.Neighbour

// Hosting is the player's own host, as others reach it.
type Hosting = screen.Hosting

// Reach says from where that host can be joined.
type Reach = screen.Reach

// Match is what to play: a Scenario, or else a Setup with bots of the level Bots.
type Match = screen.Match

// Session is a connection to a host.
type Session struct {
	// Client is what to play on. The window calls its Frame; nothing else may.
	Client *online.Client
	// Link is the artificial link under Client, which keys adjust.
	Link *link.Link
	// Local, if set, is the player's own host, and lets them turn its switches too. Scenario is what it plays, if it plays one.
	Local    LocalHost
	Scenario *scenario.Scenario
	// Bots is the level of that host's bots.
	Bots bot.Level
	// Recorded says that its host writes its matches to the folder of replays. Unrecorded, if set, gives the reason when it cannot.
	Recorded   bool
	Unrecorded <-chan error
	// Pace is the clock of that host and of Client, if nobody else can join. The window pauses and slows it.
	Pace *pace.Clock
	// Live, if set, has the last seconds of a host on which nobody else plays, to show beside the player's screen.
	Live *online.Live
	// Address is that of a host that was joined, as it was given.
	Address string
	// Lessons, if set, are those that a host has handed out on the way to this session, and Page is where links to that host lead.
	Lessons *course.Course
	Page    string
	// Invitations are the join strings of a host that is being shared, the likeliest to work first.
	Invitations []string
	// Hosting, if set, says how far that host is reached, and asks its router.
	Hosting Hosting
	// Lead, if set, tells that host which lesson the player has open, or nil, so that whoever joins gets it too.
	Lead func(*scenario.Scenario)
	// Close leaves, and stops whatever was started for the session. It may block.
	Close func() error
}

var errNoDisplay = errors.New("there is no display to open a window on; `lab play` runs the same client without one")

// Run opens the window, and returns nil when the user closes it or ctx ends.
//
// Call it once, from the main goroutine.
func Run(ctx context.Context, options Options) (err error) {
	sessions := &sessions{ctx: ctx, host: options.Host, current: options.Session}
	defer func() { err = errors.Join(err, sessions.close()) }()
	if ebiten.Monitor() == nil {
		return errNoDisplay
	}
	store := settings.Open(options.SettingsFile, slog.Default())
	defer store.Close()
	w, err := newWindow(ctx.Done(), options, sessions, store)
	if err != nil {
		return err
	}
	defer w.shell.shelf.Wait()
	defer w.exports.writing.Wait()
	defer w.shell.closeViewer()
	defer w.shell.screens.Close()
	w.adapt()

	ebiten.SetWindowTitle("Headstart")
	ebiten.SetWindowSize(ui.DesignWidth, ui.DesignHeight)
	ebiten.SetWindowSizeLimits(ui.MouseWidth, ui.MouseHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetFullscreen(store.FullScreen)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetWindowClosingHandled(true)
	// One Update for each Draw, so that no frame is drawn between a click and its answer.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	// The ground covers every pixel.
	ebiten.SetScreenClearedEveryFrame(false)

	if err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Headstart", X11InstanceName: "headstart"}); err != nil {
		return fmt.Errorf("running the window: %w", err)
	}
	return nil
}
