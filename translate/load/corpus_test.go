package load

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

const conformance = "../../testdata/conformance"

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files match %s: %v", pattern, err)
	}
	return paths
}

func lines(t *testing.T, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func TestWholePreludeChecks(t *testing.T) {
	if err := New(Options{}).checker.CheckPrelude(); err != nil {
		t.Error(err)
	}
}

func TestEmbeddedLibrariesCheck(t *testing.T) {
	l := New(Options{})
	for _, files := range embedded {
		for _, file := range files() {
			if _, err := l.checkAll(file); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestWorkloadsAndConformanceFilesCheck(t *testing.T) {
	for _, path := range slices.Concat(glob(t, "../../benchmarks/workloads/*.pvs"), glob(t, conformance+"/*.pvs")) {
		if _, err := New(Options{}).File(path); err != nil {
			t.Error(err)
		}
	}
}

func TestConformanceExpressionsHaveTheTypesOfTheirValues(t *testing.T) {
	l := New(Options{})
	for _, row := range slices.Concat(lines(t, conformance+"/cases.tsv")[1:], lines(t, conformance+"/beyond.tsv")[1:]) {
		columns := strings.Split(row, "\t")
		theory, err := l.Theory(filepath.Join(conformance, columns[0]))
		if err != nil {
			continue // reported for the file
		}
		x, err := l.Expr(theory, columns[1], nil)
		if err != nil {
			t.Error(err)
		} else if isTruth := columns[2] == "TRUE" || columns[2] == "FALSE"; typed.IsBool(x.Type()) != isTruth || typed.IsNumber(x.Type()) == isTruth {
			t.Errorf("%s has type %s, but its value is %s", columns[1], x.Type(), columns[2])
		}
	}
}

func TestRejectedFilesFailAtTheMarkedLine(t *testing.T) {
	for _, path := range glob(t, conformance+"/rejected/*.pvs") {
		want := 1 + slices.IndexFunc(lines(t, path), func(line string) bool { return strings.HasSuffix(line, "% ERROR") })
		_, err := New(Options{}).Theory(path)
		var fault *source.Error
		if !errors.As(err, &fault) || fault.Pos.Line() != want {
			t.Errorf("%s: want an error at line %d, got %v", path, want, err)
		}
		t.Log(err)
	}
}
