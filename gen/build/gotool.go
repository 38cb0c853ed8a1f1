package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"time"

	"pvsgo/gen/progress"
	"pvsgo/runtime"
	"pvsgo/runtime/child"
	"pvsgo/runtime/lazy"
)

// ErrNoGo means that there is no go command to build with.
var ErrNoGo = errors.New("native code needs Go " + runtime.GoVersion +
	" or later, and there is no go command on PATH; install it from https://go.dev/dl")

// A GoError is a failure of the go command.
type GoError struct {
	Output string
	Err    error
}

func (e *GoError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("go build failed (%v); it needs Go %s or later:\n%s", e.Err, runtime.GoVersion, e.Output))
}

func (e *GoError) Unwrap() error { return e.Err }

// With -trimpath, Go's own cache serves the runtime's packages to every build,
// though each has a folder of its own.
var buildFlags = []string{"-trimpath", "-buildvcs=false", "-pgo=off", "-gcflags=-dwarf=false", "-ldflags=-s -w"}

// buildSettings replace the user's. GOTOOLCHAIN=auto lets an older go command
// hand over to a newer one that is already installed; GOPROXY=off stops it fetching one.
var buildSettings = []string{
	"GOENV=off", "GOWORK=off", "GOPROXY=off", "GOTOOLCHAIN=auto", "CGO_ENABLED=0",
	"GOOS=" + goruntime.GOOS, "GOARCH=" + goruntime.GOARCH,
	"GOGC=400", // for the compiler and the linker, which run faster
}

// A goTool is an installed go command.
type goTool struct {
	path     string
	identity string // changes with its version
}

// findGo identifies the go command by its file, as asking it would take longer than a cache hit.
func findGo() (goTool, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return goTool{}, ErrNoGo
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return goTool{}, err
	}
	info, err := os.Stat(target)
	if err != nil {
		return goTool{}, err
	}
	version, _ := os.ReadFile(filepath.Join(target, "..", "..", "VERSION")) // a wrapper script has none
	return goTool{path, fmt.Sprint(target, info.Size(), info.ModTime().UnixNano(), string(version))}, nil
}

func programName() string {
	if goruntime.GOOS == "windows" {
		return "program.exe"
	}
	return "program"
}

// build leaves the program, and nothing else, in the empty folder dir, whose path is absolute.
func (tool goTool) build(ctx context.Context, dir string, files Files) error {
	work := filepath.Join(dir, "work")
	defer os.RemoveAll(work)
	module := filepath.Join(work, "module")
	if err := writeModule(module, files); err != nil {
		return err
	}
	defer progress.Start("compiling", 0).Done()
	return withGoCache(work, func(goCache string) error {
		args := slices.Concat([]string{"build"}, buildFlags, []string{"-o", filepath.Join(dir, programName()), "."})
		cmd := exec.CommandContext(ctx, tool.path, args...)
		cmd.Dir = module
		cmd.Env = slices.Concat(slices.DeleteFunc(cmd.Environ(), isGoSetting), buildSettings, []string{"GOTMPDIR=" + work, "GOCACHE=" + goCache})
		return runGo(ctx, cmd)
	})
}

// noRoom finds a write that failed for want of space in the output of the go command.
var noRoom = lazy.Regexp(`(?i)no space left on device|file too large|disk quota exceeded|not enough space on the disk`)

// errNoRoom is no GoError, as the build may succeed somewhere else.
var errNoRoom = errors.New("go build could not write its files")

func runGo(ctx context.Context, cmd *exec.Cmd) error {
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.WaitDelay = time.Second // the children of one that was killed may hold its output open
	process, err := child.StartGroup(cmd)
	if err == nil {
		err = process.Wait()
	}
	switch cause := noRoom().Find(output.Bytes()); {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil:
		return nil
	case cause != nil:
		return fmt.Errorf("%w: %s", errNoRoom, cause)
	}
	return &GoError{output.String(), err}
}

func writeModule(dir string, files Files) error {
	files, packages, err := files.relocate(runtime.Prefix)
	if err != nil {
		return err
	}
	needed, err := runtime.Files(runtime.Prefix, packages...)
	if err != nil {
		return err
	}
	module, runtimeDir, _ := strings.Cut(runtime.Prefix, "/")
	all := Files{"go.mod": fmt.Appendf(nil, "module %s\n\ngo %s.0\n", module, runtime.GoVersion)}
	for name, source := range needed {
		all[runtimeDir+"/"+name] = source
	}
	for _, set := range []Files{files, all} {
		for name, content := range set {
			path := filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				return err
			}
			if err := os.WriteFile(path, content, 0o600); err != nil {
				return err
			}
		}
	}
	return nil
}

var goVariable = lazy.Regexp(`^(GO[A-Z0-9]+|GO_EXTLINK_ENABLED)$`)

// isGoSetting reports whether an entry of the environment could change what Go builds.
// The two exceptions tell it where toolchains are installed.
func isGoSetting(entry string) bool {
	name, value, _ := strings.Cut(entry, "=")
	if name == "GOPATH" || name == "GOMODCACHE" {
		return !filepath.IsAbs(value)
	}
	return goVariable().MatchString(name)
}
