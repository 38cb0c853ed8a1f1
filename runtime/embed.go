// Package runtime carries the source of the packages below it, which generated
// code links. The module is published nowhere, so the command brings them along.
package runtime

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Prefix is the import path under which the runtime's packages lie in this module.
const Prefix = "pvsgo/runtime"

// GoVersion is the version of the Go language that the runtime is written in.
const GoVersion = "1.26"

// A pattern cannot leave the tests out, so sources does.
//
//go:embed */*.go
var embedded embed.FS

// sources holds the files of each package, by paths such as "num/num.go".
var sources = sync.OnceValue(func() map[string]map[string][]byte {
	packages := map[string]map[string][]byte{}
	names, _ := fs.Glob(embedded, "*/*.go") // the pattern is valid, and what it finds is readable
	for _, name := range names {
		if dir := path.Dir(name); !strings.HasSuffix(name, "_test.go") {
			if packages[dir] == nil {
				packages[dir] = map[string][]byte{}
			}
			packages[dir][name], _ = embedded.ReadFile(name)
		}
	}
	return packages
})

var version = sync.OnceValue(func() string {
	hash := sha256.New()
	for _, name := range Packages() {
		files := sources()[name]
		for _, file := range slices.Sorted(maps.Keys(files)) {
			fmt.Fprintf(hash, "%q %d\n", file, len(files[file]))
			hash.Write(files[file])
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
})

// Version returns a hash of the runtime's source.
func Version() string { return version() }

// Packages lists the runtime's packages in order, by names such as "num".
func Packages() []string { return slices.Sorted(maps.Keys(sources())) }

// Files returns the source of the named packages and of those that they import,
// by paths such as "num/num.go", as it reads when the runtime lies under prefix.
func Files(prefix string, packages ...string) (map[string][]byte, error) {
	files := map[string][]byte{}
	seen := map[string]bool{}
	for pending := slices.Clone(packages); len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		if seen[name] {
			continue
		}
		seen[name] = true
		if sources()[name] == nil {
			return nil, fmt.Errorf("the runtime has no package %q", name)
		}
		for file, source := range sources()[name] {
			moved, imported, err := Relocate(file, source, prefix)
			if err != nil {
				return nil, err
			}
			files[file] = moved
			pending = append(pending, imported...)
		}
	}
	return files, nil
}

// Relocate returns a Go file with its imports of the runtime moved from Prefix
// to prefix, and the names of the packages that those import.
func Relocate(file string, source []byte, prefix string) (moved []byte, packages []string, err error) {
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, file, source, parser.ImportsOnly)
	if err != nil {
		return nil, nil, err
	}
	copied := 0
	for _, spec := range syntax.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if name, ok := strings.CutPrefix(importPath, Prefix+"/"); ok {
			start := positions.File(spec.Pos()).Offset(spec.Path.Pos())
			moved = strconv.AppendQuote(append(moved, source[copied:start]...), prefix+"/"+name)
			copied = start + len(spec.Path.Value)
			packages = append(packages, name)
		}
	}
	return append(moved, source[copied:]...), packages, nil
}
