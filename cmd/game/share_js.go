package main

import (
	"context"
	"errors"

	"example.com/headstart/render"
)

func (starter) Share(context.Context, render.Login, render.Match) (*render.Session, error) {
	return nil, errors.New("a browser cannot host for others")
}
