// Package knob is the one table of the netcode's switches. The panel draws it, a
// scenario's [netcode] table names its rows, and a lesson flips one of them.
package knob

import (
	"fmt"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
)

// Settings is where every knob stands.
type Settings struct {
	Link link.Conditions

	Predicting bool
	Following  online.Following
	Mending    predict.Mending
	Tuning     online.Tuning

	TickRate game.TickRate
	Sync     online.Sync
}

// Default returns the settings that a client and a host start with, on a clean link.
func Default() Settings {
	return Settings{
		Predicting: true, Tuning: online.DefaultTuning(), TickRate: game.DefaultTickRate,
		Sync: online.Sync{SnapshotRate: 30, Threshold: game.Tile / 8, KeyPoints: true, LagComp: true, Trust: true},
	}
}

// Of returns the settings that a view was made with.
func Of(v *online.View, conditions link.Conditions) Settings {
	return Settings{
		Link: conditions, Predicting: v.Predicting, Following: v.Following, Mending: v.Mending, Tuning: v.Tuning,
		TickRate: v.Rules.TickRate, Sync: v.Sync,
	}
}

// Client is the part of a [online.Client] that knobs turn.
type Client interface {
	SetPrediction(on bool)
	SetFollowing(online.Following)
	SetMending(predict.Mending)
	SetTuning(online.Tuning)
}

// Tune puts the client's share of s into effect.
func (s *Settings) Tune(c Client) {
	c.SetPrediction(s.Predicting)
	s.Retune(c, s)
}

// Retune is [Settings.Tune] after a change. It leaves prediction alone unless that
// has changed: a spectator's view has it off, whatever the client has chosen.
func (s *Settings) Retune(c Client, before *Settings) {
	if s.Predicting != before.Predicting {
		c.SetPrediction(s.Predicting)
	}
	c.SetFollowing(s.Following)
	c.SetMending(s.Mending)
	c.SetTuning(s.Tuning)
}

// Adopt takes on a scenario's own settings. A preset link and the tick rate go
// first, wherever the file has them, since others build on those.
func (s *Settings) Adopt(from *scenario.Scenario) error {
	// A lesson that flips to the default way of following needs another to start from.
	if lesson, ok := from.Lesson(); ok && lesson.Switch.Name == Remote.Name {
		if to, err := Remote.Parse(lesson.Switch.Value); err == nil && to == Value(online.Route) && s.Following == online.Route {
			s.Following = online.Linear
		}
	}
	for _, early := range []bool{true, false} {
		for _, setting := range from.Netcode() {
			if (setting.Name == Preset.Name || setting.Name == TickRate.Name) != early {
				continue
			}
			if err := s.Turn(Find(setting.Name), setting.Value); err != nil {
				return fmt.Errorf("%s: %w", setting.Where, err)
			}
		}
	}
	return nil
}

// AsWritten returns the settings of a scenario on which nothing else has a say.
func AsWritten(from *scenario.Scenario) (Settings, error) {
	s := Default()
	err := s.Adopt(from)
	return s, err
}

// Turn sets a knob as a file or a flag says. Where a slider would stop short, it is an error.
func (s *Settings) Turn(k *Knob, text string) error {
	v, err := k.Parse(text)
	if err != nil {
		return err
	}
	if k.Set(s, v); k == SnapshotRate && k.Get(s) != v {
		return say.Error("query.want_slower", s.TickRate)
	}
	return nil
}

// Load is [scenario.Load], and also checks the values that package leaves as text.
func Load(nameOrPath string) (*scenario.Scenario, error) {
	return LoadWith(nameOrPath, game.BuiltinKinds())
}

// LoadWith is [Load] for a scenario that is played with some table of units.
func LoadWith(nameOrPath string, kinds *game.Kinds) (*scenario.Scenario, error) {
	s, err := scenario.LoadWith(nameOrPath, kinds)
	if err != nil {
		return nil, err
	}
	return s, Check(s)
}

// Check reports a value in a scenario's [netcode] or [lesson] that its knob does not take.
func Check(s *scenario.Scenario) error {
	written, err := AsWritten(s)
	if lesson, ok := s.Lesson(); ok && err == nil {
		_, err = NewSwitch(lesson, written)
	}
	return err
}
