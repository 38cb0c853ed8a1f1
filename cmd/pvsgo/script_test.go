package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// checkout is the root of the project.
const checkout = "../.."

var engines = []string{"native", "interp"}

// TestMain puts this binary on PATH as pvsgo.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pvsgo": main}) }

func TestCommands(t *testing.T) { runScripts(t, "testdata/commands") }

// TestEngines runs each script once for each $ENGINE.
func TestEngines(t *testing.T) {
	for _, engine := range engines {
		t.Run(engine, func(t *testing.T) { runScripts(t, "testdata/engines", "ENGINE="+engine) })
	}
}

// runScripts runs the scripts in dir. Each has an empty cache of programs, and the variables
// $WORKLOADS and $PATH_WITHOUT_Z3. Go's cache is the user's, so the runtime is compiled once.
func runScripts(t *testing.T, dir string, variables ...string) {
	t.Parallel()
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	workloads, err := filepath.Abs(checkout + "/benchmarks/workloads")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "keep": keep, "example": example},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, variables...)
			env.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
			env.Setenv("GOPROXY", "off")
			env.Setenv("GOFLAGS", "-trimpath")
			env.Setenv("PVSGO_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("WORKLOADS", workloads)
			env.Setenv("PATH_WITHOUT_Z3", withoutZ3(env.Getenv("PATH")))
			return nil
		},
	})
}

func withoutZ3(path string) string {
	folders := slices.DeleteFunc(filepath.SplitList(path), func(folder string) bool {
		_, err := exec.LookPath(filepath.Join(folder, "z3"))
		return err == nil
	})
	return strings.Join(folders, string(os.PathListSeparator))
}

// exits STATUS PROGRAM ARG... is exec for a program that must exit with that status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARG...")
	}
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// keep NAME sets a variable to the line that the last program printed.
func keep(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: keep NAME")
	}
	ts.Setenv(args[0], strings.TrimSuffix(ts.ReadFile("stdout"), "\n"))
}

// example NAME copies that folder of examples/ into the script's own.
func example(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: example NAME")
	}
	ts.Check(copyFiles(ts.MkAbs(args[0]), filepath.Join(checkout, "examples", args[0])))
}

// copyFiles leaves out the folders within from, which may hold generated code.
func copyFiles(to, from string) error {
	entries, err := os.ReadDir(from)
	if err == nil {
		err = os.MkdirAll(to, 0o777)
	}
	for _, entry := range entries {
		if err == nil && !entry.IsDir() {
			var content []byte
			if content, err = os.ReadFile(filepath.Join(from, entry.Name())); err == nil {
				err = os.WriteFile(filepath.Join(to, entry.Name()), content, 0o666)
			}
		}
	}
	if err != nil {
		return fmt.Errorf("copying %s: %w", from, err)
	}
	return nil
}
