package instrument

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
)

// sheet is a CSV file that is being made. Its cells are numbers and the program's own
// words, never a player's, so a spreadsheet finds no formula in it.
type sheet [][]string

func newSheet(columns string) sheet { return sheet{strings.Fields(columns)} }

func (s *sheet) add(cells ...string) { *s = append(*s, cells) }

func (s sheet) bytes() []byte {
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(s) // a buffer takes all that it is given
	return file.Bytes()
}

func number(x float64) string       { return strconv.FormatFloat(x, 'f', 3, 64) }
func millis(d time.Duration) string { return number(d.Seconds() * 1000) }

// CSV returns a row for each sample, the oldest first.
func (h *History) CSV() []byte {
	s := newSheet(`seconds round_trip_ms loss_percent down_bytes_per_s budget_bytes_per_s snapshot_age_ms buffer_ms lead_ms
		replay_depth_ticks late_orders accepted_corrections smooth_corrections hard_corrections`)
	for i := Samples - h.Taken; i < Samples; i++ {
		r := &h.Recent[i]
		s.add(number(float64(i+1-Samples)*Interval.Seconds()), millis(r.RoundTrip), number(100*r.Loss), number(r.Down), number(r.Budget),
			millis(r.Age), millis(r.Buffer), millis(r.Lead), strconv.Itoa(r.Depth), strconv.Itoa(r.Late),
			strconv.Itoa(r.Corrections.Accepted), strconv.Itoa(r.Corrections.Smooth), strconv.Itoa(r.Corrections.Hard))
	}
	return s.bytes()
}

// CSV returns a row for each unit in each step of the rollback.
func (in *Inspector) CSV() []byte {
	s := newSheet("tick unit predicted_x predicted_y replayed_x replayed_y orders_replayed")
	for i := 0; in.Rollback != nil && i < len(in.Rollback.Steps); i++ {
		step := &in.Rollback.Steps[i]
		for j, id := range in.Rollback.Units {
			was, is := step.Predicted[j], step.Replayed[j]
			s.add(fmt.Sprint(step.Tick), fmt.Sprint(id), number(was.X), number(was.Y), number(is.X), number(is.Y), strconv.Itoa(len(step.Orders)))
		}
	}
	return s.bytes()
}

// FlightsCSV returns a row for each message. Times are seconds into the match.
func FlightsCSV(flights []online.Flight, rate game.TickRate) []byte {
	s := newSheet("player message fate left_s due_s applied_s")
	seconds := func(m predict.Moment) string { return number(float64(m) / float64(rate)) }
	for _, f := range flights {
		applied := ""
		if f.Cargo == online.Order && f.Fate == online.Arrived {
			applied = seconds(f.Applied)
		}
		s.add(fmt.Sprint(f.Player), [...]string{"snapshot", "input", "order"}[f.Cargo], [...]string{"arrived", "lost", "unknown"}[f.Fate],
			seconds(f.Left), seconds(f.Due), applied)
	}
	return s.bytes()
}

// IncidentCSV returns an incident's one row.
func IncidentCSV(in *online.Incident) []byte {
	s := newSheet(`tick kind shooter target hit killed seen_x seen_y tested_x tested_y actual_x actual_y owner_saw_x owner_saw_y
		rewind_ms downlink_ms buffer_ms click_ms uplink_ms wait_ms scripted_ms owner_downlink_ms owner_lead_ms`)
	row := []string{
		fmt.Sprint(in.Tick), [...]string{"", "aimed", "shell", "gunfire", "correction"}[in.Kind], fmt.Sprint(in.Shooter.Unit), fmt.Sprint(in.Target.Unit),
		strconv.FormatBool(in.Hit), strconv.FormatBool(in.Killed), "", "",
	}
	if in.Kind != online.Corrected {
		row = append(row[:len(row)-2], number(in.Seen.X), number(in.Seen.Y))
	}
	for _, place := range [...]predict.Vec{in.Tested, in.Actual, in.Felt} {
		row = append(row, number(place.X), number(place.Y))
	}
	for _, d := range [...]time.Duration{in.Rewind, in.Age.Downlink, in.Age.Buffer, in.Age.Click, in.Age.Uplink, in.Age.Wait, in.Age.Scripted, in.Overrun.Downlink, in.Overrun.Lead} {
		row = append(row, millis(d))
	}
	s.add(row...)
	return s.bytes()
}
