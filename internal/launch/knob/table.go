package knob

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
)

// All is every knob, grouped by owner.
var All = []*Knob{
	Preset, RoundTrip, Jitter, Loss, TCP,
	Prediction, Replay, GuessHits, AcceptUnder, SnapFrom, CorrectionSpeed, Remote, Mend,
	TickRate, SnapshotRate, SendThreshold, KeyPoints, LagComp, Trust,
}

// The knobs of the link.
var (
	Preset = &Knob{
		Name: "link", Label: "Preset", Help: "A typical link of this kind, with its bursts, reordering and bandwidth.",
		Owner: OnLink, Words: link.PresetNames(),
		Get: func(s *Settings) Value {
			return Value(slices.IndexFunc(link.PresetNames(), func(name string) bool { return preset(name) == s.Link }))
		},
		Set: func(s *Settings, v Value) { s.Link = preset(link.PresetNames()[int(v)]) },
	}
	RoundTrip = delay("rtt", "Round trip", "Added to every packet, half each way.",
		[]Value{0, 25, 50, 75, 100, 150, 200, 250, 300, 400, 500, 750, 1000}, 10_000, func(s *Settings) *time.Duration { return &s.Link.RTT })
	Jitter = delay("jitter", "Jitter", "Each packet is this much early or late. The buffer and the lead grow to cover it.",
		[]Value{0, 5, 10, 15, 20, 30, 40, 60, 80, 100, 150}, 5000, func(s *Settings) *time.Duration { return &s.Link.Jitter })
	Loss = &Knob{
		Name: "loss", Label: "Loss", Help: "Orders are repeated until the host has them. A lost snapshot is never sent again.",
		Owner: OnLink, Stops: []Value{0, 1, 2, 3, 5, 10, 15, 20, 30, 50}, Unit: "%", most: 100,
		Get: func(s *Settings) Value { return Value(s.Link.Loss * 100) },
		Set: func(s *Settings, v Value) { s.Link.Loss = link.Share(v / 100) },
	}
	TCP = toggle("tcp", "Act as TCP", "On, a lost packet is sent again and all behind it wait, as on a WebSocket.",
		OnLink, func(s *Settings) *bool { return &s.Link.TCP })
)

// The knobs of the client.
var (
	Prediction = toggle("prediction", "Prediction", "On, own units move at the click. Off, they wait for the host's answer.",
		OnClient, func(s *Settings) *bool { return &s.Predicting })
	Replay = &Knob{
		Name: "replay", Label: "Roll back and replay", Help: "Off, each snapshot is taken for the present, and pulls own units back in time.",
		Owner: OnClient, Words: offOn,
		Get: func(s *Settings) Value { return valueOf(!s.Tuning.NoReplay) },
		Set: func(s *Settings, v Value) { s.Tuning.NoReplay = v == 0 },
	}
	GuessHits = toggle("guess-hits", "Predict damage", "On, a Rail's damage shows before the host deals it, and may have to be taken back.",
		OnClient, func(s *Settings) *bool { return &s.Tuning.GuessHits })
	AcceptUnder = number("accept-under", "Accept under", "A smaller error is absorbed, and not counted as a correction.",
		[]Value{0, 0.05, 0.1, 0.2, 0.3, 0.5, 1}, " tiles", func(s *Settings) *float64 { return &s.Tuning.Smoother.Accept })
	SnapFrom = number("snap-from", "Snap from", "From this error on a unit jumps. Under it, the error is smoothed away.",
		[]Value{0, 0.25, 0.5, 1, 2, 3, 5, 10, 20, 50}, " tiles", func(s *Settings) *float64 { return &s.Tuning.Smoother.Snap })
	CorrectionSpeed = number("correction-speed", "Correction speed", "How fast the drawn position catches up with the corrected one.",
		[]Value{0.5, 1, 2, 3, 5, 8, 12, 20, 50}, " tiles/s", func(s *Settings) *float64 { return &s.Tuning.Smoother.Speed })
	Remote = &Knob{
		Name: "remote", Label: "Others' units", Help: "Three ways to interpolate the past, or dead reckoning of the present, which gets no lag compensation.",
		Owner: OnClient, Words: []string{online.Route: "route", online.Linear: "linear", online.Spline: "spline", online.Reckon: "reckon"},
		Get: func(s *Settings) Value { return Value(s.Following) },
		Set: func(s *Settings, v Value) { s.Following = online.Following(v) },
	}
	Mend = &Knob{
		Name: "mend", Label: "Mending", Help: "How dead reckoning puts a wrong guess right.",
		Owner: OnClient,
		Words: []string{predict.MendAuto: "auto", predict.MendJump: "jump", predict.MendSpline: "spline", predict.MendSecondOrder: "second-order"},
		Get:   func(s *Settings) Value { return Value(s.Mending) },
		Set:   func(s *Settings, v Value) { s.Mending = predict.Mending(v) },
	}
)

// The knobs of the host.
var (
	TickRate = &Knob{
		Name: "tick-rate", Label: "Ticks a second", Help: "The game's speed is the same at both. A change starts the match again.",
		Owner: OnHost, Words: []string{"30", "60"},
		Get: func(s *Settings) Value { return valueOf(s.TickRate == 60) },
		Set: func(s *Settings, v Value) {
			s.TickRate = 30 + 30*game.TickRate(v)
			s.Sync.SnapshotRate = min(s.Sync.SnapshotRate, int(s.TickRate))
		},
	}
	SnapshotRate = &Knob{
		Name: "snapshot-rate", Label: "Snapshots", Help: "Fewer take fewer bytes, and need a longer buffer. At most one a tick.",
		Owner: OnHost, Stops: []Value{1, 2, 3, 5, 10, 15, 20, 30, 60}, Unit: " Hz", whole: true,
		Get: func(s *Settings) Value { return Value(s.Sync.SnapshotRate) },
		Set: func(s *Settings, v Value) { s.Sync.SnapshotRate = min(int(v), int(s.TickRate)) },
	}
	SendThreshold = &Knob{
		Name: "send-threshold", Label: "Send threshold", Help: "Another's unit is sent only when it strays this far from what the client would guess.",
		Owner: OnHost, Stops: []Value{0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4}, Unit: " tiles",
		Get: func(s *Settings) Value { return Value(s.Sync.Threshold.Tiles()) },
		Set: func(s *Settings, v Value) { s.Sync.Threshold = game.Fixed(math.Round(float64(v) * float64(game.Tile))) },
	}
	KeyPoints = toggle("key-points", "Key points", "On, a start, a stop and a leap are always sent, whatever the threshold.",
		OnHost, func(s *Settings) *bool { return &s.Sync.KeyPoints })
	LagComp = toggle("lag-comp", "Lag compensation", "On, a shot is tested against what its shooter saw. Off, against the host's present.",
		OnHost, func(s *Settings) *bool { return &s.Sync.LagComp })
	Trust = toggle("trust", "Trust hits on Wardens", "On, a claimed hit on a monster is believed within reason. On a player it never is.",
		OnHost, func(s *Settings) *bool { return &s.Sync.Trust })
)

var offOn = []string{"off", "on"}

func valueOf(on bool) Value {
	if on {
		return 1
	}
	return 0
}

func preset(name string) link.Conditions {
	conditions, _ := link.Preset(name) // the name is one of its own
	return conditions
}

func toggle(name, label, help string, owner Owner, field func(*Settings) *bool) *Knob {
	return &Knob{
		Name: name, Label: label, Help: help, Owner: owner, Words: offOn,
		Get: func(s *Settings) Value { return valueOf(*field(s)) },
		Set: func(s *Settings, v Value) { *field(s) = v != 0 },
	}
}

func number(name, label, help string, stops []Value, unit string, field func(*Settings) *float64) *Knob {
	return &Knob{
		Name: name, Label: label, Help: help, Owner: OnClient, Stops: stops, Unit: unit,
		Get: func(s *Settings) Value { return Value(*field(s)) },
		Set: func(s *Settings, v Value) { *field(s) = float64(v) },
	}
}

func delay(name, label, help string, stops []Value, most Value, field func(*Settings) *time.Duration) *Knob {
	return &Knob{
		Name: name, Label: label, Help: help, Owner: OnLink, Stops: stops, Unit: " ms", most: most,
		Get: func(s *Settings) Value { return Value(*field(s)) / Value(time.Millisecond) },
		Set: func(s *Settings, v Value) { *field(s) = time.Duration(v * Value(time.Millisecond)) },
	}
}
