package report

import (
	"context"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/lab/measure"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/launchtest"
)

func TestEachStudyShowsTheDifferenceThatItIsAbout(t *testing.T) {
	for _, c := range []struct {
		study         *study
		x             float64
		first, second [2]float64 // the bounds of the two plotted columns
	}{
		{&response, 200, [2]float64{16, 17}, [2]float64{200, 300}},
		{&accuracy, 2, [2]float64{0, 0.01}, [2]float64{0.02, 0.2}},
		{&traffic, 96, [2]float64{1, 2.5}, [2]float64{2.5, 5}},
		{&hits, 200, [2]float64{98, 100}, [2]float64{0, 30}},
	} {
		t.Run(c.study.name, func(t *testing.T) {
			for i, bounds := range [][2]float64{c.first, c.second} {
				column := c.study.columns[i]
				d, settings := c.study.arms[column.arm](c.x)
				s, err := d.load()
				launchtest.Check(t, err)
				synctest.Test(t, func(t *testing.T) {
					f, err := lab.Trial{Scenario: s, Settings: settings, Duration: 8 * time.Second}.Run(t.Context(), new(launch.Launcher), func(time.Duration) {})
					launchtest.Check(t, err)
					if got, ok := column.read(f); !ok || got < bounds[0] || got > bounds[1] {
						t.Errorf("%s is %g (measured: %t), want within %v", column.heading, got, ok, bounds)
					}
				})
			}
		})
	}
}

func TestEveryRunLandsInItsOwnCellAndTheRestStayEmpty(t *testing.T) {
	r, err := Measure(t.Context(), time.Second, func(_ context.Context, trial lab.Trial) (*measure.Figures, error) {
		f := &measure.Figures{FrameRate: 60, Response: &measure.Spread{P50: float64(trial.Settings.Link.RTT.Milliseconds())}}
		if !trial.Settings.Predicting {
			f.FrameRate, f.Response.P50 = 40, f.Response.P50+7
		}
		return f, nil
	})
	launchtest.Check(t, err)
	dir := t.TempDir()
	launchtest.Check(t, r.Write(dir))
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(dir, name))
		launchtest.Check(t, err)
		return string(text)
	}

	launchtest.WantMention(t, read("response.csv"), "\n150,150,157,,\n")
	launchtest.WantMention(t, read("hits.csv"), "\n150,,,0,0\n")
	launchtest.WantMention(t, read("response.svg"), "Prediction off", "407 ms")
	launchtest.WantMention(t, read(Page), " 157 |", "busy: 7 of the runs")
	for _, s := range studies {
		launchtest.WantMention(t, read(Page), "("+s.name+".svg)")
		launchtest.Check(t, xml.Unmarshal([]byte(read(s.name+".svg")), new(struct{})))
		if rows, err := csv.NewReader(strings.NewReader(read(s.name + ".csv"))).ReadAll(); err != nil || len(rows) != 1+len(s.xs) {
			t.Errorf("%s.csv has %d rows (%v), want headings and %d", s.name, len(rows), err, len(s.xs))
		}
	}
}

func TestRunsThatFailOrAreCutShortMakeNoReport(t *testing.T) {
	broken := errors.New("broken")
	if _, err := Measure(t.Context(), 0, func(context.Context, lab.Trial) (*measure.Figures, error) { return nil, broken }); !errors.Is(err, broken) {
		t.Errorf("got %v, want the run's error", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Measure(ctx, 0, func(context.Context, lab.Trial) (*measure.Figures, error) {
		cancel()
		return &measure.Figures{}, nil
	}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}
