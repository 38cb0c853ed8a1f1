package draw

import (
	"errors"
	"fmt"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pvsgo/analysis/evaluate"
)

// A Criterion says what the tests are to cover.
type Criterion string

// The criteria.
const (
	Paths    Criterion = "paths"    // every path is equally likely
	Branches Criterion = "branches" // the least likely branch is as likely as it can be
)

// Options say what to draw, and where to write it.
type Options struct {
	Tests      int64
	Seed       int64
	Criterion  Criterion
	Confidence float64 // the wanted chance of covering everything

	Format string          // "csv", "json" or "go"; with "", the tests are only counted
	Output string          // "" is standard output
	Engine evaluate.Engine // what runs the spec

	Package, Function string // that a Go test is in, and calls
}

// Complete takes the format from the name of the output if there is none, and reports options that make no sense.
func (o *Options) Complete() error {
	if o.Format == "" && o.Output != "" {
		o.Format = strings.ToLower(strings.TrimPrefix(filepath.Ext(o.Output), "."))
		if formats[o.Format] == nil {
			return fmt.Errorf("the name %s does not tell the format: end it in .csv, .json or _test.go, or give --format", filepath.Base(o.Output))
		}
	}
	isGo := o.Format == "go"
	switch {
	case o.Tests < 0:
		return errors.New("--draw must be 0 or more")
	case !(0 < o.Confidence && o.Confidence < 1):
		return errors.New("--confidence must be above 0 and below 1, such as 0.99")
	case o.Format != "" && formats[o.Format] == nil:
		return fmt.Errorf("%q is not a format for tests: use csv, json or go", o.Format)
	case !isGo && o.Package+o.Function != "":
		return errors.New("--go-package and --go-func are for a Go test; give -o NAME_test.go or --format go")
	case !isGo:
		return nil
	case o.Package == "" || o.Function == "":
		return errors.New("a Go test needs --go-package and --go-func, to name the function that it tests")
	case !token.IsIdentifier(o.Package) || o.Package == "_":
		return fmt.Errorf("--go-package %q is not the name of a Go package", o.Package)
	case !token.IsIdentifier(o.Function) || o.Function == "_" || o.Function == "init":
		return fmt.Errorf("--go-func %q is not the name of a Go function that can be called", o.Function)
	case o.Function == "t" || slices.ContainsFunc(harnessImports, func(p string) bool { return path.Base(p) == o.Function }):
		return fmt.Errorf("the Go test has its own use for the name %s; give --go-func a function that calls yours", o.Function)
	case strings.HasSuffix(o.Output, ".go") && !strings.HasSuffix(o.Output, "_test.go"):
		return fmt.Errorf("go test would not run %s: end its name in _test.go", filepath.Base(o.Output))
	}
	return nil
}
