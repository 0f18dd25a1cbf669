package online

import (
	"example.com/headstart/game"
	"example.com/headstart/predict"
)

// dangerCell is the side of a cell of [danger], in tiles.
const dangerCell = 2

// danger marks the ground within two to four tiles of a unit that is not the
// player's own. What is predicted there depends on somebody else's next move.
type danger struct {
	columns int
	marked  []uint32 // by cell: the last round in which it was
	round   uint32
}

// rate sets the confidence of each predicted unit.
func (v *viewer) rate() {
	d := &v.danger
	if d.marked == nil {
		width, height := v.rules.Terrain.Size()
		d.columns = width/dangerCell + 3
		d.marked = make([]uint32, d.columns*(height/dangerCell+3))
	}
	d.round++
	for i := range v.others.units {
		cell := d.cell(v.others.units[i].Pos)
		for _, row := range [...]int{cell - d.columns, cell, cell + d.columns} {
			d.marked[row-1], d.marked[row], d.marked[row+1] = d.round, d.round, d.round
		}
	}

	for i := range v.own.units {
		switch u := &v.own.units[i]; {
		case u.Firing:
			u.Confidence = predict.Low
		case u.target != 0, u.Doing == game.Stunned, v.casts.awaited(u.ID), u.Walking && d.marked[d.cell(u.Pos)] == d.round:
			u.Confidence = predict.Medium
		}
	}
}

// cell returns the index of the cell that holds a place. There is a border of cells all round.
func (d *danger) cell(at predict.Vec) int {
	x := min(max(int(at.X)/dangerCell, 0), d.columns-3)
	y := min(max(int(at.Y)/dangerCell, 0), len(d.marked)/d.columns-3)
	return (y+1)*d.columns + x + 1
}
