package main

import "example.com/headstart/predict"

const width = 40 // cells

// paddle is the whole state of the game.
type paddle struct {
	Cell    int
	Heading steer
}

// steer is the only input: cells a tick, to the right.
type steer int

// rules is the [predict.Model]. The host and the client step the same code.
type rules struct{}

func (rules) Step(p *paddle, _ predict.Tick, inputs []steer) {
	for _, s := range inputs {
		p.Heading = s
	}
	p.Cell = min(max(p.Cell+int(p.Heading), 0), width-1)
}

func (rules) Copy(dst, src *paddle)   { *dst = *src }
func (rules) Equal(a, b *paddle) bool { return *a == *b }
