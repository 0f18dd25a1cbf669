package render

import (
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
)

// commands are the actions that lead to an order.
var commands = [...]input.Action{
	input.AttackMove, input.Stop, input.Hold, input.Patrol, input.Cast, input.NextAbility, input.Recall, input.Repeat, input.Rally,
	input.Build1, input.Build2, input.Build3, input.Build4, input.Build5,
	input.Build6, input.Build7, input.Build8, input.Build9, input.Build10,
}

// spectatorsInput leaves a spectator the camera, the selection and the switches. The
// client would drop an order anyway, but the match would mark and sound it.
func spectatorsInput(in input.State) input.State {
	in.Right = input.Button{}
	for _, a := range commands {
		in.Pressed &^= input.Actions(0).With(a)
		in.Extra[a] = 0
	}
	return in
}

// spectatorsHUD takes out what speaks to the player whose side a spectator looks from.
func spectatorsHUD(s *hud.State) {
	s.HasCore, s.Alerts, s.Hint = false, nil, hud.Hint{}
}
