// Package link builds a program whose main function hands a compiled spec to a kernel:
// the part of an analysis that runs for each state or case.
package link

import (
	"context"
	"io/fs"
	"path"
	"strings"

	"pvsgo/gen/build"
	"pvsgo/gen/emit"
	"pvsgo/translate/ir"
)

// A Source is the embedded files of packages that import only each other, the runtime and the standard library.
type Source struct {
	Dir   string // the folder of this module that Files was embedded in, such as "analysis/test"
	Files fs.FS
}

// Executable builds the program that Files gives. The caller closes it.
func Executable(ctx context.Context, p *ir.Program, kernel string, sources ...Source) (*build.Program, error) {
	files, err := Files(p, kernel, sources...)
	if err != nil {
		return nil, err
	}
	return build.Executable(ctx, files)
}

// Files returns a program that calls Main(*program.Program) of the package in the folder kernel, which is among the sources.
func Files(p *ir.Program, kernel string, sources ...Source) (build.Files, error) {
	files, err := emit.MainFor(p, "pvsgo/"+kernel)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		err := fs.WalkDir(source.Files, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
				files[path.Join(source.Dir, name)], err = fs.ReadFile(source.Files, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
