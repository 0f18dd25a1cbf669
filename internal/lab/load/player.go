package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/net/lobby"
)

const (
	// frameInterval is how often a client runs a frame. A window sends an input as often, unless
	// it has just given an order, and more frames would only cost the machine that the load shares.
	frameInterval = 3 * beat
	// Frames fall on a beat, so that many clients share each wake-up.
	beat = time.Second / time.Duration(game.DefaultTickRate)

	// askInterval is how often a request is made until it has its effect, since one that meets a move is lost.
	askInterval = 2 * time.Second
	// patience is how long a client waits for a result once it has resigned, and for a replay once it has the result.
	patience = time.Minute
	// matchesInRoom is how many a pair plays before both look for new opponents.
	matchesInRoom = 2
)

// player is one client of a load, and its bot.
type player struct {
	*run
	client *online.Client
	number int
	seen   *Seen

	observation game.Observation
	asked       time.Time // when it last made a request
	last        matchKey  // of the last match that it entered in the audit
	match       *match    // nil in the lobby
}

// match is a player's part in one.
type match struct {
	account
	number   int // as in [online.View.Match]
	bot      *bot.Bot
	progress progress
	resignAt game.Tick // or zero
	// waiting is when it first resigned, and then when it first saw the result.
	waiting time.Time
	// entered and filed say how far the audit has been told of it.
	entered, filed bool
}

// play plays match after match.
func (p *player) play(ctx context.Context) error {
	if p.Verify {
		if !p.client.Lobby().Open {
			return errors.New("the host has no lobby, so its match never ends and cannot be verified")
		}
		p.client.OnOrder = func(o online.Given) { p.match.orders = append(p.match.orders, order{o, p.match.progress.heard}) }
	}
	time.Sleep(time.Until(time.Now().Truncate(beat).Add(beat)))
	frames := time.NewTicker(frameInterval)
	defer frames.Stop()
	for ; ctx.Err() == nil; <-frames.C {
		if err := p.frame(time.Now()); err != nil {
			return err
		}
		switch {
		case !p.ending():
		case !p.Verify && p.client.Lobby().Redialling:
			return errors.New("lost the host: no answer by the end of the run")
		case !p.Verify || p.match == nil || p.match.filed:
			return nil
		}
	}
	return nil
}

func (p *player) frame(now time.Time) error {
	view := p.client.Frame()
	if err := p.client.Err(); err != nil {
		return err
	}
	if m := p.match; m != nil && (view == nil || view.Match != m.number) {
		p.file("it was gone before the client had all of its end")
		p.match, p.asked = nil, time.Time{}
	}
	if !p.client.Observe(&p.observation) {
		return p.seekMatch(now)
	}
	if p.match == nil {
		p.begin(view)
	}
	m, state, result := p.match, p.client.Lobby(), p.observation.Status.Result
	if room := state.Room; !m.entered && room != nil && room.Playing {
		p.last, m.entered = p.last.next(room.ID), true
		p.audit.enter(p.last)
	}
	if len(m.results) == 0 {
		p.seen.Stats, m.roundTrip = view.Stats, view.Stats.RoundTrip
		m.progress.hear(p.seen, now, p.observation.Tick, state.Host, result.Over())
		if m.heard = m.progress.heard; result.Over() {
			m.waiting, p.asked = now, time.Time{}
		}
	}
	if m.see(result); result.Over() {
		p.conclude(now)
		return nil
	}
	p.think()
	return p.resignIfDue(now)
}

// seekMatch gets a client that is in the lobby into a match. The odd one out plays against the host's own bot.
func (p *player) seekMatch(now time.Time) error {
	state := p.client.Lobby()
	// Once it has played, a refusal may only be of a request that was made twice, or in a move.
	if i := slices.IndexFunc(state.Messages, func(m lobby.Message) bool { return m.Refusal }); i >= 0 && p.seen.Matches == 0 && state.Room == nil {
		return fmt.Errorf("the host says: %s", state.Messages[i].Text)
	}
	switch alone := p.number == p.Clients && p.Clients%2 == 1; {
	case !state.Open || state.Room != nil && (state.Room.Playing || !alone) || p.ending() || !p.mayAsk(now):
	case alone && state.Room == nil:
		state.CreateRoom("")
		state.SetReady(true)
	case alone:
		state.SetReady(true)
	default:
		state.QuickMatch()
	}
	return nil
}

func (p *player) mayAsk(now time.Time) bool {
	if p.client.Lobby().Redialling || now.Sub(p.asked) < askInterval {
		return false
	}
	p.asked = now
	return true
}

func (p *player) begin(view *online.View) {
	rate := view.Rules.TickRate
	p.match = &match{
		account: account{client: p.number, player: view.Player},
		number:  view.Match, bot: bot.New(view.Rules, view.Player, bot.Normal, rand.Uint64()), progress: progress{rate: rate},
	}
	if p.asked = (time.Time{}); p.MatchLength > 0 {
		// The sooner of two such times is the length on average, and matches end all through a run.
		p.match.resignAt = max(rate.Ticks(p.MatchLength/2+rand.N(p.MatchLength*3/2)), 1)
	}
	if p.seen.Matches++; p.seen.Matches == 1 {
		p.began()
	}
}

// think gives the bot's orders. A bot's clock cannot go back, so after a step back it waits for the match to catch up.
func (p *player) think() {
	if m, tick := p.match, p.observation.Tick; tick >= m.progress.furthest && m.bot.Due(tick) {
		for _, order := range m.bot.Think(&p.observation) {
			if p.client.Order(order) == nil {
				p.seen.Orders++
			}
		}
	}
}

func (p *player) resignIfDue(now time.Time) error {
	m := p.match
	old := m.resignAt > 0 && p.observation.Tick >= m.resignAt
	switch due := old || p.Verify && p.ending(); {
	case !due || !p.client.Lobby().Open:
		return nil
	case m.waiting.IsZero():
		m.waiting = now
	case now.Sub(m.waiting) > patience:
		return fmt.Errorf("%v has no result %v after the client resigned", p.last, patience)
	}
	if p.mayAsk(now) {
		p.client.Resign()
	}
	return nil
}

// conclude sees to a match that is over, and then goes on to the next.
func (p *player) conclude(now time.Time) {
	m, state := p.match, p.client.Lobby()
	switch replay := p.client.Replay(); {
	case m.filed:
	case !p.Verify:
		p.file("")
	case replay != nil && replay.Match == m.number && replay.Whole:
		if archive, err := online.ReadReplay(bytes.NewReader(replay.Data), int64(len(replay.Data))); err != nil {
			p.file("its replay cannot be read: " + err.Error())
		} else {
			m.check(archive)
			p.file("")
		}
	case now.Sub(m.waiting) > patience:
		p.file(fmt.Sprintf("its replay had not come %v after its result", patience))
	}
	// An opponent who is still on the way to this match's end would miss it, if the next began.
	if !m.filed || !p.audit.closed(p.last) || p.ending() || !p.mayAsk(now) {
		return
	}
	if p.last.ordinal >= matchesInRoom {
		state.LeaveRoom()
	} else {
		p.client.Rematch()
	}
}

// file hands the account of the present match to the audit, with what kept it from being checked, if anything.
func (p *player) file(fault string) {
	m := p.match
	if m.filed {
		return
	}
	if m.filed = true; fault != "" {
		m.faults = append(m.faults, fault)
	}
	if m.entered {
		p.audit.file(p.last, &m.account)
	} else if p.Verify {
		m.faults = append(m.faults, "the client was never told of its room")
		p.audit.enter(matchKey{})
		p.audit.file(matchKey{}, &m.account)
	}
}
