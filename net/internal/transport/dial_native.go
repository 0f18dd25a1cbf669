//go:build !js

package transport

import "context"

func dialNetwork(ctx context.Context, options DialOptions) (*Conn, error) {
	return dialQUIC(ctx, options)
}
