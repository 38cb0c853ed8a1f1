//go:build unix

package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o700))
}

func newCache(t *testing.T) cache {
	t.Setenv("PVSGO_CACHE", t.TempDir())
	c, err := openCache()
	must(t, err)
	return c
}

// fakeGo puts first on PATH a go command whose programs print "fake", and
// returns how often it has run. It waits while the file hold exists beside it.
func fakeGo(t *testing.T) (dir string, runs func() int) {
	dir = t.TempDir()
	writeFile(t, filepath.Join(dir, "go"), `#!/bin/sh
echo >> "${0%/*}/runs"
while [ -e "${0%/*}/hold" ]; do sleep 0.01; done
while [ "$1" != -o ]; do shift; done
printf '#!/bin/sh\necho fake\n' > "$2" && chmod 700 "$2"
`)
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return dir, func() int {
		log, _ := os.ReadFile(filepath.Join(dir, "runs"))
		return len(log)
	}
}

func trivial(n int) Files { return Files{"main.go": fmt.Appendf(nil, "package main // %d\n", n)} }

func buildAndRun(t *testing.T, files Files, want string) *Program {
	t.Helper()
	program, err := Executable(t.Context(), files)
	must(t, err)
	t.Cleanup(func() { program.Close() })
	if output, err := exec.Command(program.Path).CombinedOutput(); err != nil || string(output) != want {
		t.Fatalf("the program printed %q, %v; want %q", output, err, want)
	}
	return program
}

func TestBuildsDespiteTheUsersSettings(t *testing.T) {
	newCache(t)
	settings := filepath.Join(t.TempDir(), "env")
	writeFile(t, settings, "GOFLAGS=-nonsense\n")
	writeFile(t, filepath.Join(os.Getenv("PVSGO_CACHE"), "go.work"), "nonsense")
	for name, value := range map[string]string{
		"GOENV": settings, "GOFLAGS": "-mod=vendor -race", "GOOS": "plan9", "GO111MODULE": "off",
		"GOEXPERIMENT": "nonsense", "GOTOOLCHAIN": "go1.21.0", "GOROOT": "/absent", "GOPATH": "relative",
	} {
		t.Setenv(name, value)
	}
	files := Files{"kernel/kernel.go": []byte("package kernel\nconst Text = \"2/6\"\n"), "main.go": []byte(`package main
import ("pvsgo/kernel"; "pvsgo/runtime/fault"; "pvsgo/runtime/num")
func main() {
	e := fault.Catch(func() {
//line /specs/a.pvs:7
		num.Mod(num.Int(1), num.Int(0), "")
	}).(*fault.Error)
	println(num.MustParse(kernel.Text).String(), e.Calls[0].File, e.Calls[0].Line)
}`)}
	program := buildAndRun(t, files, "1/3 /specs/a.pvs 7\n")
	if program.Reused || program.Uncached != nil {
		t.Errorf("got %+v from an empty cache", program)
	}
	copied := filepath.Join(t.TempDir(), "bin", "copy")
	must(t, program.CopyTo(copied))
	must(t, exec.Command(copied).Run())

	_, err := Executable(t.Context(), Files{"main.go": []byte("package main\nfunc main() { absent() }\n")})
	if _, ok := errors.AsType[*GoError](err); !ok || !strings.Contains(err.Error(), "undefined: absent") {
		t.Errorf("got %v, want the compiler's message", err)
	}
}

func TestNoGo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Executable(t.Context(), trivial(0)); !errors.Is(err, ErrNoGo) {
		t.Errorf("got %v", err)
	}
}

func TestBuildsOncePerContent(t *testing.T) {
	newCache(t)
	dir, runs := fakeGo(t)
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() {
			if program, err := Executable(t.Context(), trivial(0)); err != nil || program.Uncached != nil {
				t.Errorf("got %+v, %v", program, err)
			}
		})
	}
	group.Wait()
	if !buildAndRun(t, trivial(0), "fake\n").Reused || runs() != 1 {
		t.Errorf("go ran %d times for one program", runs())
	}
	if buildAndRun(t, trivial(1), "fake\n").Reused {
		t.Error("another source reused the program")
	}
	must(t, os.Chtimes(filepath.Join(dir, "go"), time.Time{}, time.Unix(1, 0)))
	if buildAndRun(t, trivial(1), "fake\n").Reused {
		t.Error("another go command reused the program")
	}
}

func TestDamageIsRepaired(t *testing.T) {
	c := newCache(t)
	fakeGo(t)
	replaceByFile := func(path string) error { return errors.Join(os.RemoveAll(path), os.WriteFile(path, nil, 0o600)) }
	path := buildAndRun(t, trivial(0), "fake\n").Path
	for name, damage := range map[string]func() error{
		"truncated":      func() error { return os.Truncate(path, 5) },
		"not executable": func() error { return os.Chmod(path, 0o600) },
		"no checksum":    func() error { return os.Remove(filepath.Join(filepath.Dir(path), checksumName)) },
		"entry a file":   func() error { return replaceByFile(filepath.Dir(path)) },
		"entries a file": func() error { return replaceByFile(filepath.Join(c.dir, "entries")) },
		"all gone":       func() error { return os.RemoveAll(c.dir) },
	} {
		must(t, damage())
		if program := buildAndRun(t, trivial(0), "fake\n"); program.Reused || program.Path != path {
			t.Errorf("%s: got %+v", name, program)
		}
	}
}

func TestUnusableCacheIsBypassed(t *testing.T) {
	fakeGo(t)
	spoilers := map[string]func(c cache) error{
		"a file":         func(c cache) error { return errors.Join(os.Remove(c.dir), os.WriteFile(c.dir, nil, 0o600)) },
		"open to others": func(c cache) error { return os.Chmod(c.dir, 0o777) },
		"open above":     func(c cache) error { return os.Chmod(filepath.Dir(c.dir), 0o777) },
	}
	if os.Geteuid() != 0 { // modes do not bind the superuser
		spoilers["read-only"] = func(c cache) error { return os.Chmod(c.dir, 0o500) }
	}
	for name, spoil := range spoilers {
		must(t, spoil(newCache(t)))
		program := buildAndRun(t, trivial(0), "fake\n")
		must(t, program.Close())
		if _, err := os.Stat(program.Path); program.Uncached == nil || err == nil {
			t.Errorf("%s: got %+v, which should be temporary", name, program)
		}
	}
}

func TestInterruptedBuildLeavesNoEntry(t *testing.T) {
	c := newCache(t)
	dir, runs := fakeGo(t)
	writeFile(t, filepath.Join(dir, "hold"), "")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for runs() == 0 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		cancel()
	}()
	if _, err := Executable(ctx, trivial(0)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if left := append(c.newestFirst("entries"), c.newestFirst("drafts")...); len(left) != 0 {
		t.Errorf("left %v", left)
	}
	must(t, os.Remove(filepath.Join(dir, "hold")))
	buildAndRun(t, trivial(0), "fake\n")
}

func TestTrim(t *testing.T) {
	c := newCache(t)
	cases := []struct {
		path string
		age  time.Duration
		kept bool
	}{
		{"entries/a", 0, true}, {"entries/b", time.Hour, true}, {"entries/c", 2 * time.Hour, false},
		{"drafts/live", time.Minute, true}, {"drafts/killed", 2 * abandonedAfter, false},
	}
	for _, e := range cases {
		writeFile(t, filepath.Join(c.dir, e.path, programName()), "0123456789")
		must(t, os.Chtimes(filepath.Join(c.dir, e.path), time.Time{}, time.Now().Add(-e.age)))
	}
	c.trim(25)
	for _, e := range cases {
		if _, err := os.Stat(filepath.Join(c.dir, e.path)); (err == nil) != e.kept {
			t.Errorf("%s: kept should be %v", e.path, e.kept)
		}
	}
	if c.trim(0); len(c.newestFirst("entries")) != 1 {
		t.Error("only the entry in use should outlast a full cache")
	}
}
