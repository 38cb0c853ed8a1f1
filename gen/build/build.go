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
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pvsgo/gen/whole"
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
	Path string

	uncached *scratch // its folder, if the cache could not keep it
}

// Close removes p if it is not in the cache.
func (p *Program) Close() error {
	if p.uncached == nil {
		return nil
	}
	return p.uncached.close()
}

// CopyTo puts a copy of p at path, in one step.
func (p *Program) CopyTo(path string) error {
	content, err := os.ReadFile(p.Path)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return err
	}
	return whole.Write(path, content, whole.Executable)
}

// warnings is told of faults that a build has worked around, as they make the next one slow too.
var warnings io.Writer = os.Stderr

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
	path, cacheErr := cached(ctx, contentKey(tool, files), buildIn)
	switch _, final := errors.AsType[*GoError](cacheErr); {
	case cacheErr == nil:
		return &Program{Path: path}, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case final:
		return nil, cacheErr
	}
	folder, err := newScratch(os.TempDir())
	if err == nil {
		if err = buildIn(folder.dir); err == nil {
			fmt.Fprintln(warnings, "pvsgo: the build is not cached:", cacheErr)
			return &Program{filepath.Join(folder.dir, programName()), folder}, nil
		}
		_ = folder.close() // the failure of the build matters more
	}
	if _, final := errors.AsType[*GoError](err); final || ctx.Err() != nil {
		return nil, err
	}
	return nil, fmt.Errorf("there is nowhere to build the program; set PVSGO_CACHE to a folder with room\n  the cache: %w\n  the temporary folder: %w", cacheErr, err)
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
