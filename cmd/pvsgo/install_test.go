package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// TestRelease follows the tutorial with the command from a release archive, far from the checkout.
func TestRelease(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "mes modèles")
	release := exec.CommandContext(t.Context(), "go", "run", "./cmd/release", "-o", dir, runtime.GOOS+"/"+runtime.GOARCH)
	release.Dir = checkout
	if output, err := release.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if got := shell(t, dir, "tar xzf pvsgo-*.tar.gz && mkdir 'première spec'", nil); got != "" {
		t.Fatal(got)
	}
	installed := filepath.Join(dir, "pvsgo-"+runtime.GOOS+"-"+runtime.GOARCH)
	followPage(t, filepath.Join(installed, "docs", "tutorial.md"), filepath.Join(dir, "première spec"),
		"PATH="+installed+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, command := range newParser().Model.Leaves(true) {
		if !showsExample(command) {
			t.Errorf("the help of %s has no example", command.Name)
		}
	}
}

func showsExample(command *kong.Node) bool {
	_, example, _ := strings.Cut(command.Detail, "Example")
	return strings.Contains(example, "pvsgo "+command.Name)
}
