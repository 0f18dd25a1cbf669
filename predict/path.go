package predict

// Along returns the point a share of the way along a path of straight lines, by
// length. With the game's own route between two samples as the path, a thing is
// drawn going round a corner and not through it. The path must not be empty.
func Along(path []Vec, share float64) Vec {
	var length float64
	for i := 1; i < len(path); i++ {
		length += path[i].Sub(path[i-1]).Len()
	}
	left := length * max(share, 0)
	for i := 1; i < len(path); i++ {
		leg := path[i].Sub(path[i-1]).Len()
		if left < leg {
			return Lerp(path[i-1], path[i], left/leg)
		}
		left -= leg
	}
	return path[len(path)-1]
}
