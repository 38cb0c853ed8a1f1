package runtime

import (
	"bytes"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestEverySourceFileIsCarried(t *testing.T) {
	files, err := Files(Prefix, Packages()...)
	if err != nil {
		t.Fatal(err)
	}
	onDisk := 0
	err = fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.Contains(path, "/") ||
			strings.Contains(path, "testdata/") || strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, ".md") {
			return err
		}
		onDisk++
		if files[path] == nil {
			t.Errorf("%s is not embedded", path)
		}
		return nil
	})
	if err != nil || onDisk != len(files) {
		t.Errorf("%d files are embedded and %d are on disk: %v", len(files), onDisk, err)
	}
}

func TestOnlyTheStandardLibraryIsImported(t *testing.T) {
	files, err := Files("here", Packages()...)
	if err != nil {
		t.Fatal(err)
	}
	for name, source := range files {
		syntax, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range syntax.Imports {
			if first, _, _ := strings.Cut(spec.Path.Value, "/"); first == `"pvsgo` || strings.Contains(first, ".") {
				t.Errorf("%s imports %s", name, spec.Path.Value)
			}
		}
	}
}

func TestFilesFollowsImports(t *testing.T) {
	files, err := Files("example.com/m/pvsrt", "num")
	if err != nil {
		t.Fatal(err)
	}
	if files["fault/fault.go"] == nil || files["table/table.go"] != nil ||
		!bytes.Contains(files["num/check.go"], []byte(`"example.com/m/pvsrt/fault"`)) {
		t.Error("num should bring fault, moved with it, and not table")
	}
	if _, err := Files(Prefix, "absent"); err == nil {
		t.Error("an unknown package was accepted")
	}
}

func TestRelocateChangesOnlyImports(t *testing.T) {
	const source = "//line a.pvs:9\npackage p\nimport n `pvsgo/runtime/num`\nconst s = \"pvsgo/runtime/num\"\n"
	moved, packages, err := Relocate("p.go", []byte(source), "m/rt")
	if want := strings.Replace(source, "`pvsgo/runtime/num`", `"m/rt/num"`, 1); err != nil || string(moved) != want || !slices.Equal(packages, []string{"num"}) {
		t.Errorf("got %q, %v, %v", moved, packages, err)
	}
}
