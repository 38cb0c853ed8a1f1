package build

import (
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"pvsgo/runtime"
)

// DefaultRuntimeDir is where the runtime goes, relative to the root of the user's module.
const DefaultRuntimeDir = "pvsrt"

// A Folder is a place in a Go module. It need not exist yet.
type Folder struct {
	Dir        string // absolute
	ImportPath string

	module goModule
}

type goModule struct {
	dir, path string
	older     bool // its go.mod asks for an older language than the runtime's
}

// A Destination is where a generated package and the runtime go.
type Destination struct{ Package, Runtime Folder }

// Locate finds the Go module around the folder dir. The runtime goes in
// runtimeDir, or if that is "", in DefaultRuntimeDir at the module's root.
func Locate(dir, runtimeDir string) (*Destination, error) {
	pkg, err := locate(dir)
	if err != nil {
		return nil, err
	}
	if runtimeDir == "" {
		runtimeDir = filepath.Join(pkg.module.dir, DefaultRuntimeDir)
	}
	rt, err := locate(runtimeDir)
	if err != nil {
		return nil, err
	}
	for _, name := range runtime.Packages() {
		if pkg.Dir == filepath.Join(rt.Dir, name) {
			return nil, fmt.Errorf("%s is the place of the runtime's package %s; choose another folder", dir, name)
		}
	}
	return &Destination{pkg, rt}, nil
}

func locate(dir string) (Folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Folder{}, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return Folder{}, fmt.Errorf("%s is a file, not a folder", dir)
	}
	for root := dir; ; root = filepath.Dir(root) {
		m, err := readModule(root)
		if err == nil {
			folder := Folder{dir, m.importPath(dir), m}
			if err := module.CheckImportPath(folder.ImportPath); err != nil {
				return Folder{}, fmt.Errorf("no Go package can be in %s: %w", dir, err)
			}
			return folder, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return Folder{}, err
		}
		if root == filepath.Dir(root) {
			return Folder{}, fmt.Errorf("%s is not in a Go module; run `go mod init NAME` there or in a folder above it", dir)
		}
	}
}

func readModule(dir string) (goModule, error) {
	name := filepath.Join(dir, "go.mod")
	content, err := os.ReadFile(name)
	if err != nil {
		return goModule{}, err
	}
	file, err := modfile.ParseLax(name, content, nil)
	if err != nil {
		return goModule{}, err
	}
	if file.Module == nil {
		return goModule{}, fmt.Errorf("%s has no module line", name)
	}
	older := file.Go == nil || version.Compare("go"+file.Go.Version, "go"+runtime.GoVersion) < 0
	return goModule{dir, file.Module.Mod.Path, older}, nil
}

// importPath names the package in dir, which lies within m.
func (m goModule) importPath(dir string) string {
	return path.Join(m.path, filepath.ToSlash(strings.TrimPrefix(dir, m.dir)))
}

// walkGoFiles visits the Go files under root that `go build ./...` would see.
// It passes over what it cannot read.
func walkGoFiles(root string, visit func(file string)) {
	children, _ := os.ReadDir(root)
	for _, child := range children {
		name, file := child.Name(), filepath.Join(root, child.Name())
		switch {
		case name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor":
		case child.IsDir():
			if _, err := os.Stat(filepath.Join(file, "go.mod")); err != nil {
				walkGoFiles(file, visit)
			}
		case child.Type().IsRegular() && strings.HasSuffix(name, ".go"):
			visit(file)
		}
	}
}
