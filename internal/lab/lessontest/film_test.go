package lessontest

import (
	"math"
	"slices"
	"sync"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
)

// truth is the host's units at every tick of the match that is being played.
type truth struct {
	mu    sync.Mutex
	ticks [][]game.Unit // from tick 1
}

func (tr *truth) record(world *game.World) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	tr.ticks = append(tr.ticks[:world.Tick-1], slices.Clone(world.Units))
}

func (tr *truth) latest() game.Tick {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return game.Tick(len(tr.ticks))
}

// unit returns a unit as it was at a tick, or nil if it was dead or the host has not got that far.
func (tr *truth) unit(id game.UnitID, tick game.Tick) *game.Unit {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	if tick < 1 || int(tick) > len(tr.ticks) {
		return nil
	}
	return game.Find(tr.ticks[tick-1], id)
}

// errorOf returns how far u is drawn from where it was at a fractional tick, or zero if that is not known.
func (tr *truth) errorOf(u *online.Unit, moment float64) float64 {
	tick, share := predict.Moment(moment).Split()
	a, b := tr.unit(u.ID, game.Tick(tick)), tr.unit(u.ID, game.Tick(tick+1))
	if a == nil || b == nil {
		return 0
	}
	return u.Pos.Sub(predict.Lerp(tiles(a.Pos), tiles(b.Pos), share)).Len()
}

// strayOf returns how far u is drawn from the nearest place where it ever was.
func (tr *truth) strayOf(u *online.Unit) float64 {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	least := math.Inf(1)
	for _, units := range tr.ticks {
		if was := game.Find(units, u.ID); was != nil {
			least = min(least, u.Pos.Sub(tiles(was.Pos)).Len())
		}
	}
	return least
}

func tiles(v game.Vec) predict.Vec { return predict.Vec{X: v.X.Tiles(), Y: v.Y.Tiles()} }

// frame is a view, and the tick that the host was at when it was drawn.
type frame struct {
	*online.View
	hostTick game.Tick
}

// film is a stretch of one match, frame by frame.
type film struct {
	frames []frame
	truth  *truth
}

// apart is how far apart two occasions must be. No one event of a lesson lasts so long.
const apart = 2500 * ms

// occasions returns the separate times at which a sight is seen.
func (f *film) occasions(seen sight) (times []time.Duration) {
	for i := 1; i < len(f.frames); i++ {
		if now := f.frames[i].Elapsed; (times == nil || now-times[len(times)-1] > apart) && seen(f, i) {
			times = append(times, now.Round(10*ms))
		}
	}
	return times
}

// after returns the index of the frame that comes d after frame i, and whether the film has it.
func (f *film) after(i int, d time.Duration) (int, bool) {
	i += int(d / frameTime)
	return i, 0 <= i && i < len(f.frames)
}
