package local

import (
	"context"
	"errors"
	"fmt"
	"os"

	"example.com/headstart/net/link"
	"example.com/headstart/net/record"
	"example.com/headstart/net/sim"
)

// Watch plays the replay at a path, over and over, as a match whose inputs do nothing. So a game
// shows it with the code that draws any match. It is for a game whose replays keep its Parts, and that has no Share.
func Watch[S, H, O any](ctx context.Context, game *sim.Game[S, H, O], path string) (*Session[S, H, O], error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	replayed, err := replayOf(game, file)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot play %s: %w", path, err), file.Close())
	}
	s, err := Play(ctx, replayed, link.Conditions{})
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	tuning := s.Tuning()
	tuning.NoPrediction, s.replay = true, file
	s.SetTuning(tuning)
	return s, nil
}

// replayOf returns a game whose steps are read from a file.
func replayOf[S, H, O any](game *sim.Game[S, H, O], file *os.File) (*sim.Game[S, H, O], error) {
	if game.Share != nil || game.Stored != nil {
		return nil, errors.New("a game that has Share or Stored reads its replays itself, with package record")
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	opened, err := record.Open(file, info.Size())
	if err != nil {
		return nil, err
	} else if opened.Game != game.Name {
		return nil, fmt.Errorf("%w of %s, but of %.40q", record.ErrForeign, game.Name, opened.Game)
	}
	reader, err := record.NewReader(opened, game.Parts...)
	if err != nil {
		return nil, err
	}
	var frame record.Frame[S]
	first, last := opened.Span()
	if err := errors.Join(opened.Verify(), reader.Read(first, &frame)); err != nil {
		return nil, err
	}

	replayed := &sim.Game[S, H, O]{Name: game.Name, TickRate: opened.TickRate, Lobby: game.Lobby, Parts: game.Parts}
	replayed.New = func(sim.Setup) (*S, error) { return &frame.State, nil }
	replayed.Predict = func(*S, *sim.Step[H, O]) {}
	replayed.Step = func(_ *S, step *sim.Step[H, O]) {
		if err := reader.Read(first+step.Tick%(last-first+1), &frame); err != nil {
			panic(err) // which ends the match
		}
	}
	return replayed, nil
}
