package game

type Mover struct{}
type Body struct{}

func NewMover(Rules) *Mover                       { return nil }
func (*Mover) Step(Tick, []Unit, []Body, []Order) {}
