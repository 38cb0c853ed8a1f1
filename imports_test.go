// Package pvsgo holds the tests that concern the module as a whole.
package pvsgo

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// order lists folders, each of which may import only itself and those before it.
// A package belongs to the longest that it lies in.
var order = []string{
	"runtime",
	"parser/source", "parser/operator", "parser/ast", "parser/printer", "parser",
	"translate/library", "translate/typed", "translate/check", "translate/load",
	"translate/ir", "translate/interp", "translate/lower", "translate/passes", "translate",
	"gen/progress", "gen/whole", "gen/build", "gen/emit", "gen",
	"analysis", "cmd", "benchmarks", "examples",
}

// The back end knows a spec by its IR alone.
var (
	frontEnd = []string{"parser/operator", "parser/ast", "parser/printer", "parser", "translate/typed", "translate/check", "translate/load", "translate/lower"}
	backEnd  = []string{"translate/ir", "translate/interp", "translate/passes", "gen/build", "gen/emit"}
)

// shared lists what any analysis may import from outside its own folder, and borrowed what just one may.
var (
	shared   = []string{"evaluate", "jsonline", "link", "observe", "outfile", "pretty", "svgtext", "trace"}
	borrowed = map[string]string{"design": "test"}
)

func within(pkg, folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") }

func folderOf(pkg string) string {
	for pkg != "." && !slices.Contains(order, pkg) {
		pkg = path.Dir(pkg)
	}
	return pkg
}

// objection says why pkg may not have this import, or is empty.
func objection(pkg, importPath string) string {
	imported, ours := strings.CutPrefix(importPath, "pvsgo/")
	host, _, _ := strings.Cut(importPath, "/")
	owner, _, inKernel := strings.Cut(pkg+"/", "/kernel/")
	if linked := inKernel || within(pkg, "runtime") || pkg == "analysis/trace"; linked {
		alsoLinked := within(imported, "runtime") || inKernel && (within(imported, owner+"/kernel") || imported == "analysis/trace")
		if ours && !alsoLinked || strings.Contains(host, ".") {
			return "built programs have only the standard library, the runtime, their kernel and the trace writers"
		}
	}
	from, to := folderOf(pkg), folderOf(imported)
	switch {
	case !ours:
	case from == "." || to == ".":
		return "one of them has no place in the order"
	case slices.Index(order, from) < slices.Index(order, to):
		return to + " comes after " + from
	case slices.Contains(backEnd, from) && slices.Contains(frontEnd, to):
		return "the back end reads only the IR"
	case from == "analysis" && to == from:
		own, other := strings.Split(pkg, "/")[1], strings.TrimPrefix(imported, "analysis/")
		if !within(other, own) && !slices.Contains(shared, other) && borrowed[own] != other {
			return "that belongs to another analysis"
		}
		if kernelOwner, _, isKernel := strings.Cut(imported+"/", "/kernel/"); isKernel && !within(pkg, kernelOwner) {
			return "that is the kernel of another analysis"
		}
	}
	return ""
}

// It reads the files itself, so that those of every platform count, and an edit outdates a cached pass.
func TestImportsRunOneWay(t *testing.T) {
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if why := objection(path.Dir(name), strings.Trim(spec.Path.Value, `"`)); why != "" {
				t.Errorf("%s imports %s, but %s", name, spec.Path.Value, why)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestWrongImportsAreCaught(t *testing.T) {
	for _, c := range [][2]string{
		{"runtime/num", "golang.org/x/text/width"},
		{"runtime/num", "pvsgo/parser/source"},
		{"analysis/sim/kernel", "pvsgo/translate/ir"},
		{"analysis/explore/kernel/plan", "github.com/gofrs/flock"},
		{"analysis/trace", "pvsgo/analysis/svgtext"},
		{"analysis/chance/process/kernel", "pvsgo/analysis/explore/kernel/symbolic"},
		{"analysis/chance/paths", "pvsgo/analysis/chance/process/kernel"},
		{"analysis/chance/process", "pvsgo/analysis/explore"},
		{"analysis/design", "pvsgo/analysis/test/kernel"},
		{"translate/check", "pvsgo/translate/lower"},
		{"translate/passes/ranges", "pvsgo/translate/typed"},
		{"gen/emit", "pvsgo/analysis/link"},
		{"cmd/pvsgo", "pvsgo/benchmarks/figures"},
		{"elsewhere", "pvsgo/parser"},
	} {
		if objection(c[0], c[1]) == "" {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
}
