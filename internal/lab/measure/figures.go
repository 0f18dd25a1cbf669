package measure

import "time"

// Figures are the results of a run. A nil figure is one that the run gave no
// occasion to measure. docs/lab.md defines each.
type Figures struct {
	Seconds float64 `json:"seconds"`
	// WarmUp is the seconds left out of the errors, ages and rates: none, in a short run.
	WarmUp     float64 `json:"warm_up_seconds"`
	TickRate   float64 `json:"ticks_per_s"`
	FrameRate  float64 `json:"frames_per_s"`
	Rollbacks  int     `json:"rollbacks"`
	LateOrders int     `json:"late_orders"`

	Response       *Spread `json:"response_ms"`
	ResponseFrames *Spread `json:"response_frames"`
	Lead           *Spread `json:"own_lead_ms"`
	RemoteAge      *Spread `json:"remote_age_ms"`

	// Errors are in tiles.
	OwnError    *Spread     `json:"own_error"`
	RemoteError *Spread     `json:"remote_error"`
	FinalError  *FinalError `json:"final_error"`

	Bytes       *Rates      `json:"bytes_per_s"`
	Corrections Corrections `json:"corrections"`
	Rails       Rails       `json:"rails"`
	OthersRails Rails       `json:"others_rails"`
	Delay       *Delay      `json:"delay_ms"`

	Shown Shown `json:"shown"`
}

// Spread sums up many samples.
type Spread struct {
	Samples int     `json:"samples"`
	P50     float64 `json:"p50"`
	P95     float64 `json:"p95"`
	P99     float64 `json:"p99"`
	Max     float64 `json:"max"`
}

// FinalError is the farthest that the last frame has any unit from where the last tick has it.
type FinalError struct {
	Tiles float64 `json:"tiles"`
	// AtRest says that nothing moved between those two. Otherwise the distance is mostly lead and age.
	AtRest bool `json:"at_rest"`
}

// Rates are bytes of UDP payload a second.
type Rates struct {
	Down int64 `json:"down"`
	Up   int64 `json:"up"`
}

// Corrections counts frames by the tier of their largest correction.
type Corrections struct {
	Accepted int `json:"accepted"`
	Smooth   int `json:"smooth"`
	Hard     int `json:"hard"`
}

// Rails counts those that the host fired.
type Rails struct {
	Shots int `json:"shots"`
	Hits  int `json:"hits"`
}

// Delay is the mean journey of some orders, in milliseconds. Means, unlike medians, still add up.
type Delay struct {
	Orders   int     `json:"orders"`
	Whole    float64 `json:"whole"`
	Click    float64 `json:"click"`
	Uplink   float64 `json:"uplink"`
	Wait     float64 `json:"wait"`
	Tick     float64 `json:"tick"`
	Downlink float64 `json:"downlink"`
	Buffer   float64 `json:"buffer"`
	Frame    float64 `json:"frame"`
}

// Shown is what the client made of it with no sight of the host: the figures on a player's screen.
type Shown struct {
	RoundTrip *Spread `json:"round_trip_ms"`
	Response  *Spread `json:"response_ms"`
	Lead      *Spread `json:"own_lead_ms"`
	RemoteAge *Spread `json:"remote_age_ms"`
	// Bytes has what arrived, so it is short of what was sent down by the loss.
	Bytes *Rates `json:"bytes_per_s"`
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
