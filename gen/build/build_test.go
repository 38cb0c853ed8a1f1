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
	"syscall"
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

// warned returns what has been said of faults since it was last called.
func warned() string {
	said := warnings.(*strings.Builder)
	defer said.Reset()
	return said.String()
}

func newCache(t *testing.T) cache {
	warnings = &strings.Builder{}
	t.Setenv("PVSGO_CACHE", t.TempDir())
	c, err := openCache()
	must(t, err)
	return c
}

// fakeGo puts first on PATH a go command whose programs print "fake", and
// returns how often it has run. It waits while the file hold exists beside it,
// and fails with the text of the file fault, if its cache has one.
func fakeGo(t *testing.T) (dir string, runs func() int) {
	dir = t.TempDir()
	writeFile(t, filepath.Join(dir, "go"), `#!/bin/sh
echo >> "${0%/*}/runs"
[ -s "$GOCACHE/fault" ] && { cat "$GOCACHE/fault"; exit 1; }
while [ -e "${0%/*}/hold" ]; do sleep 0.01; done
while [ "$1" != -o ]; do shift; done
printf '#!/bin/sh\necho fake\n' > "$2" && chmod 700 "$2"
`)
	t.Setenv("GOCACHE", filepath.Join(dir, "cache"))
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
	if said := warned(); said != "" {
		t.Errorf("a sound cache gave %q", said)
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

func TestGoroutinesBuildEachProgramOnce(t *testing.T) {
	newCache(t)
	dir, runs := fakeGo(t)
	var group sync.WaitGroup
	for i := range 40 { // twenty of one program, and twenty others
		group.Go(func() {
			if program, err := Executable(t.Context(), trivial(i%2*i)); err != nil || program.uncached != nil {
				t.Errorf("got %+v, %v", program, err)
			}
		})
	}
	group.Wait()
	if buildAndRun(t, trivial(0), "fake\n"); runs() != 21 {
		t.Errorf("go ran %d times for 21 programs", runs())
	}
	must(t, os.Chtimes(filepath.Join(dir, "go"), time.Time{}, time.Unix(1, 0)))
	if buildAndRun(t, trivial(0), "fake\n"); runs() != 22 {
		t.Error("another go command reused the program")
	}
}

func TestDamageIsRepaired(t *testing.T) {
	c := newCache(t)
	fakeGo(t)
	path := buildAndRun(t, trivial(0), "fake\n").Path
	entry := filepath.Dir(path)
	lock := filepath.Join(c.part("locks"), filepath.Base(entry)[:2])
	for _, part := range []string{path, filepath.Join(entry, checksumName), entry, lock, c.part("entries"), c.part("drafts"), c.part("locks")} {
		for name, replace := range map[string]func() error{
			"nothing":       func() error { return nil },
			"an empty file": func() error { return os.WriteFile(part, nil, 0o700) },
			"other text":    func() error { return os.WriteFile(part, []byte("#!/bin/sh\necho fakf\n"), 0o700) },
			"a folder":      func() error { return os.MkdirAll(filepath.Join(part, "full"), 0o700) },
		} {
			if !strings.HasPrefix(part, entry) { // only a build looks at the rest
				must(t, os.RemoveAll(entry))
			}
			must(t, errors.Join(os.RemoveAll(part), replace()))
			if program := buildAndRun(t, trivial(0), "fake\n"); program.Path != path {
				t.Errorf("%s in place of %s: got %+v", name, part, program)
			}
		}
	}
	must(t, os.Chmod(path, 0o600))
	buildAndRun(t, trivial(0), "fake\n")
	must(t, os.RemoveAll(c.dir))
	buildAndRun(t, trivial(0), "fake\n")
}

func TestAFaultOfGosCacheIsBypassed(t *testing.T) {
	for _, test := range []struct {
		output string
		runs   int // 1 if the cache is not suspected
	}{
		{"./main.go:3:8: could not import fmt (not the start of an archive file)", 3},
		{"link: cannot open file: not an object file", 3},
		{"write 00-d: no space left on device", 3},
		{"./main.go:2:15: undefined: absent", 1},
		{"compile: signal: killed", 1},
	} {
		c := newCache(t)
		_, runs := fakeGo(t)
		writeFile(t, filepath.Join(os.Getenv("GOCACHE"), "fault"), test.output)
		writeFile(t, filepath.Join(c.part(goCachePart), "fault"), test.output)
		_, err := Executable(t.Context(), trivial(0))
		_, gone := os.Stat(c.part(goCachePart))
		if bypassed := test.runs > 1; runs() != test.runs || (err == nil) != bypassed || (gone != nil) != bypassed || strings.Contains(warned(), "go clean -cache") != bypassed {
			t.Errorf("%s: got %v after %d runs", test.output, err, runs())
		}
	}
}

func TestUnusableCacheIsBypassed(t *testing.T) {
	fakeGo(t)
	spoilers := map[string]func(c cache) error{
		"a file":         func(c cache) error { return errors.Join(os.Remove(c.dir), os.WriteFile(c.dir, nil, 0o600)) },
		"a link":         func(c cache) error { return errors.Join(os.Remove(c.dir), os.Symlink(t.TempDir(), c.dir)) },
		"open to others": func(c cache) error { return os.Chmod(c.dir, 0o777) },
		"open above":     func(c cache) error { return os.Chmod(filepath.Dir(c.dir), 0o777) },
		"open far above": func(c cache) error {
			t.Setenv("PVSGO_CACHE", filepath.Join(c.dir, "a", "b"))
			return os.Chmod(c.dir, 0o777)
		},
	}
	if os.Geteuid() == 0 { // only the superuser can give a folder away
		spoilers["another's"] = func(c cache) error { return os.Chown(c.dir, nobody, nobody) }
	}
	for name, spoil := range spoilers {
		must(t, spoil(newCache(t)))
		program := buildAndRun(t, trivial(0), "fake\n")
		must(t, program.Close())
		if _, err := os.Stat(program.Path); err == nil || !strings.Contains(warned(), "the build is not cached") {
			t.Errorf("%s: got %+v, which should be temporary", name, program)
		}
	}
}

func TestASharedFolderHoldsAPrivateCache(t *testing.T) {
	c := newCache(t)
	fakeGo(t)
	must(t, errors.Join(os.Chmod(filepath.Dir(c.dir), 0o777|os.ModeSticky), os.Chmod(c.dir, 0o755)))
	buildAndRun(t, trivial(0), "fake\n")
	if info, err := os.Stat(c.dir); err != nil || info.Mode().Perm() != 0o700 || warned() != "" {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
}

const nobody = 65534

func TestReadOnlyCache(t *testing.T) {
	if os.Geteuid() == 0 { // modes do not bind the superuser, so a copy of this program runs as another
		self, err := os.Executable()
		must(t, err)
		dir, err := os.MkdirTemp("", "read-only")
		must(t, err)
		defer os.RemoveAll(dir)
		must(t, errors.Join((&Program{Path: self}).CopyTo(dir+"/test"), os.Chmod(dir+"/test", 0o755), os.Chown(dir, nobody, nobody)))
		again := exec.Command(dir+"/test", "-test.run=^"+t.Name()+"$")
		again.Dir, again.Env = dir, []string{"PATH=/usr/bin:/bin", "TMPDIR=" + dir}
		again.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		if output, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	c := newCache(t)
	_, runs := fakeGo(t)
	buildAndRun(t, trivial(0), "fake\n")
	must(t, exec.Command("chmod", "-R", "a-w", c.dir, os.Getenv("GOCACHE")).Run())
	defer exec.Command("chmod", "-R", "u+w", c.dir, os.Getenv("GOCACHE")).Run()
	if buildAndRun(t, trivial(0), "fake\n"); runs() != 1 || warned() != "" {
		t.Error("it should serve what it has")
	}
	if buildAndRun(t, trivial(1), "fake\n"); !strings.Contains(warned(), "permission denied") {
		t.Error("it should say why a new program is not kept")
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
	writeFile(t, filepath.Join(c.part(goCachePart), "00", "a"), "01234")
	c.trim(25)
	for _, e := range cases {
		if _, err := os.Stat(filepath.Join(c.dir, e.path)); (err == nil) != e.kept {
			t.Errorf("%s: kept should be %v", e.path, e.kept)
		}
	}
	if c.trim(24); len(c.newestFirst("entries")) != 1 || bytesUnder(c.part(goCachePart)) != 5 {
		t.Error("Go's cache should count, and stay while it is small")
	}
	if c.trim(0); len(c.newestFirst("entries")) != 1 || bytesUnder(c.part(goCachePart)) != 0 {
		t.Error("only the entry in use should outlast a full cache")
	}
}
