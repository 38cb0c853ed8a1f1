// Package build takes generated Go the rest of the way: to a cached executable
// (Executable), or into the user's own module (Locate, then Write).
//
// Either way, generated code imports the runtime from runtime.Prefix, and this
// package supplies the parts that it needs. Nothing is ever downloaded.
package build

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pvsgo/runtime"
)

// Files holds generated files by their relative, slash-separated paths.
type Files map[string][]byte

func (files Files) names() []string { return slices.Sorted(maps.Keys(files)) }

// relocate returns files as they read when the runtime lies under prefix, and
// the packages of the runtime that they import.
func (files Files) relocate(prefix string) (moved Files, packages []string, err error) {
	moved = maps.Clone(files)
	for _, name := range files.names() {
		if !filepath.IsLocal(name) {
			return nil, nil, fmt.Errorf("the generated file %q would lie outside its folder", name)
		}
		if strings.HasSuffix(name, ".go") {
			var imported []string
			if moved[name], imported, err = runtime.Relocate(name, files[name], prefix); err != nil {
				return nil, nil, fmt.Errorf("the generated code is not Go: %w", err)
			}
			packages = append(packages, imported...)
		}
	}
	return moved, packages, nil
}

// A Program is a built executable. Close it when it has been run or copied.
type Program struct {
	Path   string
	Reused bool // it was found in the cache
	// Uncached, if not nil, says why the cache could not keep the program,
	// so that the next run will build it again.
	Uncached error

	scratch string // the folder to remove, for an uncached program
}

// Close removes p if it is not in the cache.
func (p *Program) Close() error { return os.RemoveAll(p.scratch) }

// CopyTo puts a copy of p at path, in one step.
func (p *Program) CopyTo(path string) error {
	content, err := os.ReadFile(p.Path)
	if err != nil {
		return err
	}
	return replaceFiles(Files{path: content}, 0o777)
}

// Executable builds a program with the go command on PATH, or finds it in the
// cache without starting any process. The files lie at the root of a module
// named pvsgo: those at the top are the main package, and a package in the
// folder a/b is imported as "pvsgo/a/b".
func Executable(ctx context.Context, files Files) (*Program, error) {
	tool, err := findGo()
	if err != nil {
		return nil, err
	}
	buildIn := func(dir string) error { return tool.build(ctx, dir, files) }
	program, cacheErr := cached(ctx, contentKey(tool, files), buildIn)
	if _, final := errors.AsType[*GoError](cacheErr); final || cacheErr == nil {
		return program, cacheErr
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	scratch, err := os.MkdirTemp("", "pvsgo-")
	if err != nil {
		return nil, fmt.Errorf("there is nowhere to build the program: %w", errors.Join(cacheErr, err))
	}
	program = &Program{Path: filepath.Join(scratch, programName()), Uncached: cacheErr, scratch: scratch}
	if err := buildIn(scratch); err != nil {
		return nil, errors.Join(err, program.Close())
	}
	return program, nil
}

// contentKey hashes everything that decides what is built.
func contentKey(tool goTool, files Files) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q %q\n", runtime.Version(), tool.identity, buildFlags, buildSettings)
	for _, name := range files.names() {
		fmt.Fprintf(hash, "%q %d\n", name, len(files[name]))
		hash.Write(files[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
