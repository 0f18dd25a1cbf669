package client

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

// viewer makes a [View] of a play, frame after frame. It holds all that is
// remembered for the eye's sake, and changes nothing in the play.
type viewer struct {
	*play
	view View

	ownStage, otherStage stage
	before               []Unit // as drawn in the last frame
	casts                casts
	danger               danger
	response             response
	shotsUntil           predict.Tick // the last tick whose shots have been shown
	snagsUntil           game.Tick    // likewise for snags; zero before the first frame
}

// expect notes where every unit would be drawn if no news came.
func (v *viewer) expect() {
	v.place()
	v.view.Events = v.view.Events[:0]
	v.ownStage.mark(&v.view.Events)
	v.otherStage.mark(&v.view.Events)
}

// draw makes the view, now that the news is in. guessing says that units which are
// not predicted had run past their samples, and switched that the user has changed a technique.
func (v *viewer) draw(now time.Duration, guessing, switched bool) {
	view, frame := &v.view, now-v.lastFrame
	v.place()
	if view.Predicting {
		v.rate()
	}
	v.aim(&v.ownStage, view.OwnTick)
	v.aim(&v.otherStage, view.RemoteTick)

	// For units that were being interpolated, what the news changed is no error and needs no hiding.
	present, wrong := frame < absence, guessing || switched
	tier := v.ownStage.settle(v.rules.Kinds, view.Tuning.Smoother, frame, present && (view.Predicting || wrong), &view.Events)
	v.otherStage.settle(v.rules.Kinds, DefaultTuning().Smoother, frame, present && wrong, &view.Events)
	if view.Predicting && !switched {
		view.Stats.Corrections.count(tier)
	}

	v.before, view.Units = view.Units, merge(v.before[:0], v.ownStage.units, v.otherStage.units)
	v.keepOutOfWalls()
	if view.Tuning.GuessHits {
		v.guessHits()
	}
	if present && len(v.before) > 0 {
		v.findEvents()
	}
	v.findSnags()
	view.Elapsed = timeOf(predict.Moment(view.OwnTick), v.rules.TickRate)
	v.showCasts(frame)
	v.report(now)
}

// place works out where the data has every unit, at the times now being drawn.
func (v *viewer) place() {
	own, remote := v.times.moments()
	if v.view.Predicting {
		v.ownStage.units = v.own.place(own, v.ownStage.units[:0])
	} else {
		own = remote
		v.ownStage.units = v.ownPast.place(remote, v.ownStage.units[:0])
		for i := range v.ownStage.units {
			u := &v.ownStage.units[i]
			if confirmed := game.Find(v.decoder.Army().Units, u.ID); confirmed != nil {
				u.intend(&confirmed.Motion, remote, v.rules.TickRate)
			}
		}
	}
	v.otherStage.units = v.others.place(remote, v.otherStage.units[:0])
	v.view.OwnTick, v.view.RemoteTick = float64(own), float64(remote)
}

// report fills in the match's status and the figures.
func (v *viewer) report(now time.Duration) {
	view, army := &v.view, v.decoder.Army()
	// Production is never predicted, but a player should see that a click was heard.
	view.Status, view.Planned, view.Pending = army.Status, army.Status.Economy, 0
	for _, entry := range v.own.predictor.Pending(0) {
		queued := view.Planned.Queued
		view.Planned.Apply(v.rules.Kinds, &entry.Input.Order)
		view.Pending = max(view.Pending+int(view.Planned.Queued)-int(queued), 0)
	}

	v.response.frame(now, view)
	v.times.report(now, view)
	path := v.conn.Path()
	view.Stats.BytesDown, view.Stats.BytesUp, view.Stats.Loss = path.Received, path.Sent, v.loss.share()
	view.Stats.ReplayDepth = 0
	if view.Predicting {
		view.Stats.ReplayDepth = max(game.Tick(view.OwnTick)+1-army.Tick, 0)
	}
}
