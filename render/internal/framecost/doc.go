// Package framecost is a benchmark: what a whole frame of a battle costs, field and
// HUD, as a multiple of a blank window's in the same run. The blank window is drawn the
// engine's usual way, and the battle as the game draws it, on a paint.Screen. It needs a display:
//
//	xvfb-run -s '-screen 0 1280x720x24' go test -tags window -bench . -benchtime 20x ./render/internal/framecost
package framecost
