package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestOneGustIsOneRollbackAndEndsInAgreement(t *testing.T) {
	var out strings.Builder
	play(&out)
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	if strings.Count(out.String(), "rolled back") != 1 || strings.Index(lines[1], "#") != 2 || strings.Contains(lines[len(lines)-1], "o") {
		t.Error("\n" + out.String())
	}
}

func TestPredictBringsInNoOtherModule(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}").Output()
	if got := strings.Join(strings.Fields(string(out)), " "); err != nil || got != "example.com/headstart/predict example.com/paddle" {
		t.Errorf("it depends on %s (%v)", got, err)
	}
}
