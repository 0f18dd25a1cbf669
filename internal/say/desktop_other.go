//go:build !windows && !darwin && !js

package say

func desktopLanguages() []string { return nil }
