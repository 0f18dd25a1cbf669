//go:build peers && linux

package webpage_test

import (
	"context"

	"example.com/headstart/net/host"
	"example.com/headstart/net/share"
	"example.com/headstart/net/webpage"
)

// Package share imports this one, so only an outside test can name it.
func init() {
	webpage.Share = func(ctx context.Context, address string, web webpage.Options, options host.Options) error {
		return share.Serve(ctx, webpage.Counting, options, share.Options{Page: web, PageAddress: address})
	}
}
