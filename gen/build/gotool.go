package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"slices"
	"strings"
	"time"

	"pvsgo/gen/progress"
	"pvsgo/runtime"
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

// build leaves the program, and nothing else, in the empty folder dir.
func (tool goTool) build(ctx context.Context, dir string, files Files) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	scratch := filepath.Join(dir, "scratch")
	defer os.RemoveAll(scratch)
	module := filepath.Join(scratch, "module")
	if err := writeModule(module, files); err != nil {
		return err
	}
	args := slices.Concat([]string{"build"}, buildFlags, []string{"-o", filepath.Join(dir, programName()), "."})
	cmd := exec.CommandContext(ctx, tool.path, args...)
	cmd.Dir = module
	cmd.Env = slices.Concat(slices.DeleteFunc(cmd.Environ(), isGoSetting), buildSettings,
		[]string{"GOTMPDIR=" + scratch, "GOCACHE=" + goCache(scratch)})
	cmd.WaitDelay = time.Second // a cancelled go command's children may hold its output open
	defer progress.Start("compiling", 0).Done()
	if output, err := cmd.CombinedOutput(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return &GoError{string(output), err}
	}
	return nil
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

var goVariable = regexp.MustCompile(`^(GO[A-Z0-9]+|GO_EXTLINK_ENABLED)$`)

// isGoSetting reports whether an entry of the environment could change what Go builds.
// The two exceptions tell it where toolchains are installed.
func isGoSetting(entry string) bool {
	name, value, _ := strings.Cut(entry, "=")
	if name == "GOPATH" || name == "GOMODCACHE" {
		return !filepath.IsAbs(value)
	}
	return goVariable.MatchString(name)
}

// goCache chooses the folder for Go's own build cache, without which it will
// not run: the usual one if that can be written, then one in our cache, then scratch.
func goCache(scratch string) string {
	candidates := []string{os.Getenv("GOCACHE")}
	if dir, err := os.UserCacheDir(); err == nil {
		candidates = append(candidates, filepath.Join(dir, "go-build"))
	}
	for _, dir := range candidates {
		if filepath.IsAbs(dir) && isWritable(dir) {
			return dir
		}
	}
	if c, err := openCache(); err == nil && isWritable(c.goCacheDir()) {
		return c.goCacheDir()
	}
	return filepath.Join(scratch, "go-build")
}
