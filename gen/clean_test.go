package gen_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pvsgo/gen"
	"pvsgo/gen/build"
	"pvsgo/gen/emit"
	"pvsgo/translate"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes"
)

func TestPackagesAreRepeatableAndClean(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module clean\n\ngo 1.26\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var packages []string
	for _, path := range []string{"../benchmarks/workloads/min_program", "../benchmarks/workloads/rv32i", "../benchmarks/workloads/search_tree", "../testdata/conformance/datatypes"} {
		name := filepath.Base(path)
		program := func() *ir.Program {
			spec, err := translate.Open(path + ".pvs")
			if err != nil {
				t.Fatal(err)
			}
			p, err := spec.Package(nil, "", passes.Options{Native: true, Verify: true})
			if err != nil {
				t.Fatal(err)
			}
			return p
		}
		var written [2]build.Files
		for i := range written {
			var err error
			if written[i], err = emit.Package(program(), name, name); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(written[0], written[1]) {
			t.Errorf("%s comes out differently the second time", name)
		}
		if _, err := gen.Package(program(), name, filepath.Join(dir, name), ""); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, "./"+name)
	}
	staticcheck, err := exec.Command("go", "tool", "-n", "staticcheck").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range [][]string{{"gofmt", "-l"}, {"go", "vet"}, {strings.TrimSpace(string(staticcheck))}} {
		command := exec.Command(tool[0], append(tool[1:], packages...)...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil || len(output) > 0 {
			t.Errorf("%v: %v\n%s", tool, err, output)
		}
	}
}
