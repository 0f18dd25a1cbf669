package predict_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestItBringsInOnlyTheStandardLibrary(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}").Output()
	if got := strings.Join(strings.Fields(string(out)), " "); err != nil || got != "example.com/headstart/predict" {
		t.Errorf("it depends on %s (%v)", got, err)
	}
}
