package build

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"pvsgo/runtime/lazy"
)

// withGoCache calls build with a folder for Go's own build cache, without which it will not run.
// It tries the usual one, then one in our cache, then one in work, and passes over any that is unwritable, full or damaged.
func withGoCache(work string, build func(goCache string) error) error {
	usual := usualGoCache()
	if usual != "" {
		if err := build(usual); !mayBeTheCache(err) {
			return err
		}
	}
	err := withSpareGoCache(work, build)
	if usual != "" && err == nil {
		fmt.Fprintf(warnings, "pvsgo: Go's build cache %s is full or damaged, so another was used; run go clean -cache\n", usual)
	}
	return err
}

func withSpareGoCache(work string, build func(goCache string) error) error {
	if c, err := openCache(); err == nil && c.repair(goCachePart) == nil && isWritable(c.part(goCachePart)) {
		if err := build(c.part(goCachePart)); !mayBeTheCache(err) {
			return err
		}
		os.RemoveAll(c.part(goCachePart)) // the next build fills it again
	}
	return build(filepath.Join(work, goCachePart))
}

// usualGoCache returns the user's own, or "" if there is none that can be written.
func usualGoCache() string {
	candidates := []string{os.Getenv("GOCACHE")}
	if dir, err := os.UserCacheDir(); err == nil {
		candidates = append(candidates, filepath.Join(dir, "go-build"))
	}
	for _, dir := range candidates {
		if filepath.IsAbs(dir) && isWritable(dir) {
			return dir
		}
	}
	return ""
}

// isWritable reports whether files can be made in dir, which it makes if need be.
func isWritable(dir string) bool {
	if os.MkdirAll(dir, 0o700) != nil {
		return false
	}
	probe, err := os.OpenFile(filepath.Join(dir, "pvsgo-probe"), os.O_WRONLY|os.O_CREATE, 0o600) // one name, so that kills leave no more than one
	if err != nil {
		return false
	}
	probe.Close()
	os.Remove(probe.Name())
	return true
}

// Go checks only the size of what it finds in its cache, so damage shows in many ways. These failures have another cause.
var (
	explained = lazy.Regexp(`(?m)^\S.*:\d+: |signal: killed|out of memory`)
	badImport = lazy.Regexp(`could not import|internal compiler error`)
)

func mayBeTheCache(err error) bool {
	if failure, ok := errors.AsType[*GoError](err); ok {
		return failure.Output != "" && (!explained().MatchString(failure.Output) || badImport().MatchString(failure.Output))
	}
	return errors.Is(err, errNoRoom)
}
