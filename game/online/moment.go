package online

import (
	"bytes"
	"errors"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/record"
	"example.com/headstart/predict"
)

// Moment returns the newest tick, as a replay of that tick alone. So it opens in later releases, as any replay does.
func (l *Live) Moment() ([]byte, error) {
	r := l.match.Load()
	if r == nil {
		return nil, errors.New("the match has not begun")
	}
	info, _, err := share(&state{title: r.title, world: &game.World{Rules: *r.rules}})
	if err != nil {
		return nil, err
	}
	var file []byte
	header := record.Header{Game: Name, TickRate: int(r.rules.TickRate), Started: time.Now(), Info: info}
	w, err := record.NewWriter(header, func(p record.Piece) { file = append(file, p.Bytes()...) }, storedParts(r.rules)...)
	if err != nil {
		return nil, err
	}
	_, last := r.Ticks()
	t, _ := r.At(last) // it is in memory
	if err := w.Write(predict.Tick(t.Tick), &t.frame.State, t.Seats); err != nil {
		return nil, err
	}
	w.Close()
	return file, nil
}

// ResumeMoment returns the match of a [Live.Moment], with a seat for the first client. Its rematch is from the beginning.
func ResumeMoment(moment []byte, player game.Player) (*Resume, *game.Rules, error) {
	r, err := ReadReplay(bytes.NewReader(moment), int64(len(moment)))
	if err != nil {
		return nil, nil, err
	}
	_, last := r.Ticks()
	resume, err := r.Resume(last, player)
	if err != nil {
		return nil, nil, err
	}
	resume.once = true
	return resume, r.Rules, nil
}
