package knob

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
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
		Name: "link", Label: "knob.link", Help: "knob.link_help",
		Owner: OnLink, Words: link.PresetNames(),
		Get: func(s *Settings) Value {
			return Value(slices.IndexFunc(link.PresetNames(), func(name string) bool { return preset(name) == s.Link }))
		},
		Set: func(s *Settings, v Value) { s.Link = preset(link.PresetNames()[int(v)]) },
	}
	RoundTrip = delay("rtt", "knob.rtt", "knob.rtt_help",
		[]Value{0, 25, 50, 75, 100, 150, 200, 250, 300, 400, 500, 750, 1000}, 10_000, func(s *Settings) *time.Duration { return &s.Link.RTT })
	Jitter = delay("jitter", "knob.jitter", "knob.jitter_help",
		[]Value{0, 5, 10, 15, 20, 30, 40, 60, 80, 100, 150}, 5000, func(s *Settings) *time.Duration { return &s.Link.Jitter })
	Loss = &Knob{
		Name: "loss", Label: "knob.loss", Help: "knob.loss_help",
		Owner: OnLink, Stops: []Value{0, 1, 2, 3, 5, 10, 15, 20, 30, 50}, Unit: "%", most: 100,
		Get: func(s *Settings) Value { return Value(s.Link.Loss * 100) },
		Set: func(s *Settings, v Value) { s.Link.Loss = link.Share(v / 100) },
	}
	TCP = toggle("tcp", "knob.tcp", "knob.tcp_help",
		OnLink, func(s *Settings) *bool { return &s.Link.TCP })
)

// The knobs of the client.
var (
	Prediction = toggle("prediction", "knob.prediction", "knob.prediction_help",
		OnClient, func(s *Settings) *bool { return &s.Predicting })
	Replay = &Knob{
		Name: "replay", Label: "knob.replay", Help: "knob.replay_help",
		Owner: OnClient, Words: offOn,
		Get: func(s *Settings) Value { return valueOf(!s.Tuning.NoReplay) },
		Set: func(s *Settings, v Value) { s.Tuning.NoReplay = v == 0 },
	}
	GuessHits = toggle("guess-hits", "knob.guess_hits", "knob.guess_hits_help",
		OnClient, func(s *Settings) *bool { return &s.Tuning.GuessHits })
	AcceptUnder = number("accept-under", "knob.accept_under", "knob.accept_under_help",
		[]Value{0, 0.05, 0.1, 0.2, 0.3, 0.5, 1}, " tiles", func(s *Settings) *float64 { return &s.Tuning.Smoother.Accept })
	SnapFrom = number("snap-from", "knob.snap_from", "knob.snap_from_help",
		[]Value{0, 0.25, 0.5, 1, 2, 3, 5, 10, 20, 50}, " tiles", func(s *Settings) *float64 { return &s.Tuning.Smoother.Snap })
	CorrectionSpeed = number("correction-speed", "knob.correction_speed", "knob.correction_speed_help",
		[]Value{0.5, 1, 2, 3, 5, 8, 12, 20, 50}, " tiles/s", func(s *Settings) *float64 { return &s.Tuning.Smoother.Speed })
	Remote = &Knob{
		Name: "remote", Label: "knob.remote", Help: "knob.remote_help",
		Owner: OnClient, Words: []string{online.Route: "route", online.Linear: "linear", online.Spline: "spline", online.Reckon: "reckon"},
		Get: func(s *Settings) Value { return Value(s.Following) },
		Set: func(s *Settings, v Value) { s.Following = online.Following(v) },
	}
	Mend = &Knob{
		Name: "mend", Label: "knob.mend", Help: "knob.mend_help",
		Owner: OnClient,
		Words: []string{predict.MendAuto: "auto", predict.MendJump: "jump", predict.MendSpline: "spline", predict.MendSecondOrder: "second-order"},
		Get:   func(s *Settings) Value { return Value(s.Mending) },
		Set:   func(s *Settings, v Value) { s.Mending = predict.Mending(v) },
	}
)

// The knobs of the host.
var (
	TickRate = &Knob{
		Name: "tick-rate", Label: "knob.tick_rate", Help: "knob.tick_rate_help",
		Owner: OnHost, Words: []string{"30", "60"},
		Get: func(s *Settings) Value { return valueOf(s.TickRate == 60) },
		Set: func(s *Settings, v Value) {
			s.TickRate = 30 + 30*game.TickRate(v)
			s.Sync.SnapshotRate = min(s.Sync.SnapshotRate, int(s.TickRate))
		},
	}
	SnapshotRate = &Knob{
		Name: "snapshot-rate", Label: "knob.snapshot_rate", Help: "knob.snapshot_rate_help",
		Owner: OnHost, Stops: []Value{1, 2, 3, 5, 10, 15, 20, 30, 60}, Unit: " Hz", whole: true,
		Get: func(s *Settings) Value { return Value(s.Sync.SnapshotRate) },
		Set: func(s *Settings, v Value) { s.Sync.SnapshotRate = min(int(v), int(s.TickRate)) },
	}
	SendThreshold = &Knob{
		Name: "send-threshold", Label: "knob.send_threshold", Help: "knob.send_threshold_help",
		Owner: OnHost, Stops: []Value{0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4}, Unit: " tiles",
		Get: func(s *Settings) Value { return Value(s.Sync.Threshold.Tiles()) },
		Set: func(s *Settings, v Value) { s.Sync.Threshold = game.Fixed(math.Round(float64(v) * float64(game.Tile))) },
	}
	KeyPoints = toggle("key-points", "knob.key_points", "knob.key_points_help",
		OnHost, func(s *Settings) *bool { return &s.Sync.KeyPoints })
	LagComp = toggle("lag-comp", "knob.lag_comp", "knob.lag_comp_help",
		OnHost, func(s *Settings) *bool { return &s.Sync.LagComp })
	Trust = toggle("trust", "knob.trust", "knob.trust_help",
		OnHost, func(s *Settings) *bool { return &s.Sync.Trust })
)

// shownAs is the message for each word and unit. Those that are not here, such as "30" and " ms", read the same in every language.
var shownAs = map[string]say.ID{
	"off": "knob.off", "on": "knob.on", "custom": "knob.custom", " tiles": "knob.tiles", " tiles/s": "knob.tiles_a_second",
	"lan": "knob.lan", "broadband": "knob.broadband", "wifi": "knob.wifi", "mobile": "knob.mobile", "overseas": "knob.overseas", "awful": "knob.awful",
	"route": "knob.route", "linear": "knob.linear", "spline": "knob.spline", "reckon": "knob.reckon",
	"auto": "knob.auto", "jump": "knob.jump", "second-order": "knob.second_order",
}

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

func toggle(name string, label, help say.ID, owner Owner, field func(*Settings) *bool) *Knob {
	return &Knob{
		Name: name, Label: label, Help: help, Owner: owner, Words: offOn,
		Get: func(s *Settings) Value { return valueOf(*field(s)) },
		Set: func(s *Settings, v Value) { *field(s) = v != 0 },
	}
}

func number(name string, label, help say.ID, stops []Value, unit string, field func(*Settings) *float64) *Knob {
	return &Knob{
		Name: name, Label: label, Help: help, Owner: OnClient, Stops: stops, Unit: unit,
		Get: func(s *Settings) Value { return Value(*field(s)) },
		Set: func(s *Settings, v Value) { *field(s) = float64(v) },
	}
}

func delay(name string, label, help say.ID, stops []Value, most Value, field func(*Settings) *time.Duration) *Knob {
	return &Knob{
		Name: name, Label: label, Help: help, Owner: OnLink, Stops: stops, Unit: " ms", most: most,
		Get: func(s *Settings) Value { return Value(*field(s)) / Value(time.Millisecond) },
		Set: func(s *Settings, v Value) { *field(s) = time.Duration(v * Value(time.Millisecond)) },
	}
}
