package report

import "example.com/headstart/internal/lab/measure"

func responseMillis(f *measure.Figures) *measure.Spread { return f.Response }
func responseFrames(f *measure.Figures) *measure.Spread { return f.ResponseFrames }
func shots(f *measure.Figures) int                      { return f.Rails.Shots }
func down(r *measure.Rates) int64                       { return r.Down }
func up(r *measure.Rates) int64                         { return r.Up }

func median(of func(*measure.Figures) *measure.Spread) reading {
	return func(f *measure.Figures) (float64, bool) {
		if s := of(f); s != nil {
			return s.P50, true
		}
		return 0, false
	}
}

func p99(of func(*measure.Figures) *measure.Spread) reading {
	return func(f *measure.Figures) (float64, bool) {
		if s := of(f); s != nil {
			return s.P99, true
		}
		return 0, false
	}
}

func count(of func(*measure.Figures) int) reading {
	return func(f *measure.Figures) (float64, bool) { return float64(of(f)), true }
}

func kilobytes(way func(*measure.Rates) int64) reading {
	return func(f *measure.Figures) (float64, bool) {
		if f.Bytes == nil {
			return 0, false
		}
		return float64(way(f.Bytes)) / 1000, true
	}
}

func hitRate(f *measure.Figures) (float64, bool) {
	return 100 * float64(f.Rails.Hits) / float64(max(f.Rails.Shots, 1)), f.Rails.Shots > 0
}
