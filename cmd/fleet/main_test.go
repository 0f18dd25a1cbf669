package main

import (
	"strings"
	"testing"

	"example.com/headstart/internal/launch/launchtest"
)

func TestMain(m *testing.M) { launchtest.Main(m, main) }

func TestBadFlagsAreRefused(t *testing.T) {
	for line, words := range map[string]string{
		"--clients 10":                    "need --faults",
		"--faults -1":                     "--faults",
		"--faults 1 --clients 0":          "--clients",
		"--faults 1 --kinds kill-host,no": `no fault is called "no"`,
	} {
		launchtest.Start(t, strings.Fields(line)...).WantFailure(2, words)
	}
}
