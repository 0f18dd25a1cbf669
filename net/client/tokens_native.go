//go:build !js

package client

import "example.com/headstart/net/internal/identity"

// seatTokens remembers seats, so that a client which is started again is offered its own.
type seatTokens = identity.Tokens
