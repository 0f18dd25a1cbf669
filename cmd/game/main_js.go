package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/pflag"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/browser"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/net/webapi"
	"example.com/headstart/render"
)

func main() {
	render.AwaitLanguage()
	stage, err := playInPage(context.Background())
	browser.Tell(stage, say.Why(err))
	select {} // the browser may yet call back, which it cannot do into a program that has ended
}

// playInPage is the whole life of the game in a tab. It returns what the page is to explain.
func playInPage(ctx context.Context) (browser.Stage, error) {
	var f flags
	f.register(pflag.NewFlagSet("page", pflag.ContinueOnError))
	if err := f.readLink(); err != nil {
		return browser.BadLink, err
	}
	options, launcher, err := f.open(link.Conditions{RTT: localRoundTrip})
	if err != nil {
		return browser.BadLink, err
	}
	defer launcher.Close() // the console cannot fail

	options.Home, options.Bookmark = webapi.Server(), browser.TakeBookmark()
	if options.Bookmark == nil && (!f.query.Alone || namesScenario(f.query)) {
		if needsHost(f.query) {
			browser.Tell(browser.Joining, "")
		}
		options.Session, err = options.Host.Join(ctx, render.Login{Address: options.Home, Name: f.Name})
		switch options.Refusal = err; {
		case err == nil, errors.Is(err, client.ErrPassword):
		case errors.As(err, new(noLessonError)):
			return browser.BadLink, err
		case needsHost(f.query):
			return browser.Unjoined, err
		default:
			return browser.Ended, err
		}
	}
	browser.Tell(browser.Playing, "")
	return browser.Ended, render.Run(ctx, options)
}

// readLink takes in the page's address.
func (f *flags) readLink() (err error) {
	f.page = webapi.Folder()
	f.query, err = cli.ParseQuery(browser.Query())
	for name, value := range f.query.Flags {
		if bad := f.Set.Set(name, value); bad != nil {
			return cli.BadSetting(name, value, cmp.Or(errors.Unwrap(bad), bad)) // pflag's own words are of flags
		}
	}
	return err
}
