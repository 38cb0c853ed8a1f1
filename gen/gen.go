// Package gen turns IR into native code: a program in the build cache, or a
// package in the user's module. Package emit writes the Go, and build compiles it.
package gen

import (
	"context"

	"pvsgo/gen/build"
	"pvsgo/gen/emit"
	"pvsgo/translate/ir"
)

// Executable returns a program that runs the entries of p. The caller closes it.
func Executable(ctx context.Context, p *ir.Program) (*build.Program, error) {
	files, err := emit.Main(p)
	if err != nil {
		return nil, err
	}
	return build.Executable(ctx, files)
}

// Package writes the entries of p, which has both forms of each, as the Go package
// in dir. The runtime goes to runtimeDir, or if that is "", to the module's root.
func Package(p *ir.Program, theory, dir, runtimeDir string) (*build.Report, error) {
	destination, files, err := render(p, theory, dir, runtimeDir)
	if err != nil {
		return nil, err
	}
	return destination.Write(files)
}

// Check returns what Package would change, and changes nothing.
func Check(p *ir.Program, theory, dir, runtimeDir string) (*build.Report, error) {
	destination, files, err := render(p, theory, dir, runtimeDir)
	if err != nil {
		return nil, err
	}
	return destination.Check(files)
}

func render(p *ir.Program, theory, dir, runtimeDir string) (*build.Destination, build.Files, error) {
	destination, err := build.Locate(dir, runtimeDir)
	if err != nil {
		return nil, nil, err
	}
	name, err := packageName(destination.Package.Dir)
	if err != nil {
		return nil, nil, err
	}
	files, err := emit.Package(p, name, theory)
	return destination, files, err
}
