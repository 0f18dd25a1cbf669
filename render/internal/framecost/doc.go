// Package framecost is a benchmark: what a whole frame of a battle costs, field and
// HUD, as a multiple of a blank window's in the same run. On a software renderer the
// limits are 2.5 with 200 units and 3.5 with 1,000. It needs a display:
//
//	xvfb-run -s '-screen 0 1280x720x24' go test -tags window -bench . -benchtime 20x ./render/internal/framecost
package framecost
