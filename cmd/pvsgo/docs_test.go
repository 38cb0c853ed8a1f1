package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	// A block that is run has the language console. One that is saved has a file name after its language.
	activeBlock = regexp.MustCompile("(?ms)^```(?:console|\\w+ (\\S+))\n(.*?)^```$")
	prompt      = regexp.MustCompile(`(?m)^\$ `)
)

// TestDocs runs the console blocks of each page in order, in a copy of the checkout's specs.
// A command must print what follows it, standard error included.
func TestDocs(t *testing.T) {
	t.Parallel()
	for page := range manual(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			followPage(t, page, copyOfSpecs(t))
		})
	}
}

// followPage does in dir what a reader of the page would. The variables replace those of the environment.
func followPage(t *testing.T, page, dir string, variables ...string) {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range activeBlock.FindAllStringSubmatch(string(text), -1) {
		if name := block[1]; name != "" {
			path := filepath.Join(dir, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(block[2]), 0o666)); err != nil {
				t.Fatal(err)
			}
			continue
		}
		for _, exchange := range prompt.Split(block[2], -1)[1:] {
			line, want, _ := strings.Cut(exchange, "\n")
			if got := shell(t, dir, line, variables); strings.ReplaceAll(got, "\r\n", "\n") != want { // CSV ends its lines in CRLF
				t.Errorf("$ %s\ngot:\n%swant:\n%s", line, got, want)
			}
		}
	}
}

func copyOfSpecs(t *testing.T) string {
	dir := t.TempDir()
	for _, folder := range []string{"examples", "examples/design", "examples/protocols", "examples/stackmachine", "examples/uart", "benchmarks/workloads"} {
		if err := copyFiles(filepath.Join(dir, folder), filepath.Join(checkout, folder)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// shell returns what a command line prints, whether or not it succeeds.
func shell(t *testing.T, dir, line string, variables []string) string {
	if _, err := exec.LookPath("z3"); err != nil && (strings.Contains(line, "pvsgo norm") || strings.Contains(line, "pvsgo explore")) {
		t.Skip("the rest of this page may need Z3")
	}
	command := exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(line, "go run ./cmd/pvsgo", "pvsgo", 1))
	command.Dir = dir
	command.Env = append(command.Environ(), "PVSGO_CACHE="+filepath.Join(dir, ".cache"), "GOFLAGS=-trimpath", "GOPROXY=off")
	command.Env = append(command.Env, variables...)
	output, err := command.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		t.Fatal(err)
	}
	return string(output)
}
