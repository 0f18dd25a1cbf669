package client

import (
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// viewer makes a [Frame] of a match, one after another. It holds all that is
// remembered for the eye's sake, and changes nothing in the match.
type viewer[S, H, O any] struct {
	*Match[S, H, O]
	frame    Frame[S]
	response response
}

func (m *Match[S, H, O]) newViewer() *viewer[S, H, O] {
	schema := m.rules.Schema
	return &viewer[S, H, O]{Match: m, frame: Frame[S]{
		Match: m.number, Player: m.viewer.Player, Watching: m.viewer.Watching, Events: &m.events,
		schema: schema, layers: make([]layer[S], schema.Lists()),
	}}
}

// expect notes where every entity would be drawn if no news came.
func (v *viewer[S, H, O]) expect() {
	v.place()
	for i := range v.frame.layers {
		v.frame.layers[i].own.mark()
		v.frame.layers[i].others.mark()
	}
}

// draw makes the frame, now that the news is in. guessing says that entities which are
// not predicted had run past their samples, and switched that the user has changed a technique.
func (v *viewer[S, H, O]) draw(now time.Duration, guessing, switched bool) {
	f := &v.frame
	f.State, f.Step = &v.decoder.State().View, now-v.lastFrame
	f.Continuous = f.Step < absence
	v.place()
	v.presenter.Adjust(f)

	// For entities that were being interpolated, what the news changed is no error and needs no hiding.
	wrong, worst := guessing || switched, predict.Exact
	for i := range f.layers {
		l := &f.layers[i]
		worst = max(worst, l.own.settle(f.Tuning.Smoother, f.Tuning.TurnRate, f.Step, f.Continuous && (f.Predicting || wrong)))
		if switched { // what moved was no wrong guess
			l.own.corrected = wire.Correction{}
		}
		l.others.settle(DefaultTuning().Smoother, f.Tuning.TurnRate, f.Step, f.Continuous && wrong)
	}
	if f.Predicting && !switched {
		f.Stats.Corrections.count(worst)
	}
	f.Elapsed = v.rules.Rate.Time(f.OwnTick)
	v.report(now)
}

// place works out where the data has every entity, at the times now being drawn.
func (v *viewer[S, H, O]) place() {
	f := &v.frame
	if f.OwnTick, f.RemoteTick = v.times.moments(); !f.Predicting {
		f.OwnTick = f.RemoteTick
	}
	for list := range f.layers {
		l := &f.layers[list]
		if f.Predicting {
			l.own.figures, l.ownStates = v.own.place(list, f.OwnTick, l.own.figures[:0])
		} else {
			l.own.figures, l.ownStates = v.ownPast.place(list, f.RemoteTick, true, l.own.figures[:0])
		}
		l.others.figures, l.otherStates = v.others.place(list, f.RemoteTick, false, l.others.figures[:0])
	}
}

// report fills in the figures.
func (v *viewer[S, H, O]) report(now time.Duration) {
	f, stats := &v.frame, &v.frame.Stats
	stats.WebSocket = v.conn.WebSocket()
	if f.Pause = v.times.pause(); v.times.stopped() {
		v.response.excuse()
	}
	v.response.frame(now, drawn{f.Predicting, f.OwnTick, f.RemoteTick, v.rules.Rate}, stats)
	v.times.report(now, f.Predicting, stats)
	path := v.conn.Path()
	stats.BytesDown, stats.BytesUp, stats.Loss = path.Received, path.Sent, v.loss.share()
	if stats.ReplayDepth = 0; f.Predicting {
		stats.ReplayDepth = max(predict.Tick(f.OwnTick)+1-v.decoder.State().Tick, 0)
	}
}
