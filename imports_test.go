// Package pvsgo holds the tests that concern the module as a whole.
package pvsgo

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{"runtime", "parser", "translate", "gen", "analysis", "cmd"}
	layer := func(path string) int {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, "pvsgo/"), "/")
		return slices.Index(layers, top)
	}
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if own := layer(paths[0]); own >= 0 && strings.HasPrefix(imported, "pvsgo/") && layer(imported) > own {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
