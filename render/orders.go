package render

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/selection"
	"example.com/headstart/render/internal/sound"
)

// orders gives the selected units and the Core their orders, or says why it cannot.
type orders struct {
	*feedback
	selection *selection.Selection
	submit    func(game.Order) error
	mark      func(game.Order) // shows one that was taken
	takeOver  func()           // is told of each that is the user's own
}

// rightClick moves or attacks or, with only the Core selected, sets the rally point.
func (o *orders) rightClick(at target, queued bool) {
	if o.selection.Len() > 0 && len(o.selection.Movers(o.view)) == 0 {
		o.rally(at.place)
	} else {
		o.send(game.Move, at, queued)
	}
}

func (o *orders) buildByKey(pressed input.Actions) {
	if !o.hasCore || o.view.Watching {
		return
	}
	for action := range input.Count {
		if kind, builds := action.Builds(o.view.Rules.Kinds); builds && pressed.Has(action) {
			o.build(kind)
		}
	}
	if pressed.Has(input.Repeat) {
		o.toggleRepeat()
	}
}

// send walks the selected units to a place or, if there is an enemy there, sets them on it.
func (o *orders) send(verb game.Verb, at target, queued bool) {
	order, c := game.Order{Verb: verb, To: o.onMap(at.place), Queued: queued}, sound.Attack
	if enemy := o.view.Find(at.enemy); enemy != nil && verb != game.Patrol {
		order.Verb, order.Target, order.To = game.Attack, enemy.ID, o.onMap(enemy.Pos)
	}
	if order.Verb == game.Move {
		c = sound.Move
	}
	o.task(order, c)
}

// task gives an order to the selected units, if any of them can take it.
func (o *orders) task(order game.Order, c sound.Sound) {
	full := func(id game.UnitID) bool { return !o.view.Find(id).Waypoints.Admits(order.Verb) }
	switch order.Units = o.selection.Movers(o.view); {
	case len(order.Units) == 0:
	case order.Queued && slices.ContainsFunc(order.Units, full):
		o.refuse(hud.TooManyWaypoints)
	default:
		o.order(order, c)
	}
}

func (o *orders) build(kind game.Kind) {
	if o.view.Planned.Queued >= game.MaxQueue {
		o.refuse(hud.QueueFull)
		return
	}
	o.order(game.Order{Verb: game.Build, Kind: kind}, sound.Queue)
}

func (o *orders) unqueue(kind game.Kind) {
	if planned := &o.view.Planned; slices.Contains(planned.Queue[:planned.Queued], kind) {
		o.order(game.Order{Verb: game.Cancel, Kind: kind}, sound.Halt)
	}
}

func (o *orders) toggleRepeat() {
	verb := game.Repeat
	if o.view.Planned.Repeat {
		verb = game.NoRepeat
	}
	o.order(game.Order{Verb: verb}, sound.Click)
}

func (o *orders) rally(place predict.Vec) {
	o.order(game.Order{Verb: game.Rally, To: o.view.Rules.Terrain.Nearest(o.onMap(place))}, sound.Move)
}

// order gives an order of the user's own, and reports whether it was taken.
func (o *orders) order(order game.Order, c sound.Sound) bool {
	o.takeOver()
	return o.give(order, c)
}

// give hands an order to the client, and acknowledges it in this same frame.
func (o *orders) give(order game.Order, c sound.Sound) bool {
	if o.view.Status.Result.Over() {
		return false
	}
	if err := o.submit(order); err != nil {
		o.refuse(hud.TooManyOrders)
		return false
	}
	o.mark(order)
	o.cue(c)
	return true
}

// onMap returns the nearest place on the map. The host would move a goal there;
// doing it here puts the marker there too.
func (o *orders) onMap(place predict.Vec) game.Vec {
	size := mapSize(o.view)
	return game.At(min(max(place.X, 0), size.X), min(max(place.Y, 0), size.Y))
}
