package parser_test

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pvsgo/parser"
	"pvsgo/parser/ast"
	"pvsgo/parser/printer"
	"pvsgo/parser/source"
)

// pvsFiles reads every .pvs file under root, but for the folders of files that are wrong on purpose.
func pvsFiles(t testing.TB, root string) map[string][]byte {
	files := map[string][]byte{}
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && (entry.Name() == "rejected" || entry.Name() == ".git"):
			return filepath.SkipDir
		case !entry.IsDir() && filepath.Ext(path) == ".pvs":
			files[path], err = os.ReadFile(path)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d .pvs files under %s; error: %v", len(files), root, err)
	}
	return files
}

// corpusRoot is the folder that PVSGO_CORPUS names, or else the project.
func corpusRoot() string { return cmp.Or(os.Getenv("PVSGO_CORPUS"), "..") }

func checkRoundTrip(t *testing.T, file *ast.File) {
	t.Helper()
	text := printer.File(file)
	again, err := parser.ParseFile("printed", []byte(text))
	if err != nil {
		t.Errorf("%s does not parse once printed: %v", file.Source.Name, err)
		return
	}
	if want, got := shape(file), shape(again); got != want {
		i := 0
		for i < min(len(want), len(got)) && want[i] == got[i] {
			i++
		}
		i = max(i-150, 0)
		t.Errorf("%s changes once printed:\n was %.300s\n now %.300s", file.Source.Name, want[i:], got[i:])
	}
}

func TestCorpusParsesAndPrintsBack(t *testing.T) {
	for path, data := range pvsFiles(t, corpusRoot()) {
		file, err := parser.ParseFile(path, data)
		if err != nil {
			t.Error(err)
			continue
		}
		checkRoundTrip(t, file)
	}
}

func BenchmarkParseCorpus(b *testing.B) {
	files, size := pvsFiles(b, corpusRoot()), 0
	for _, data := range files {
		size += len(data)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for path, data := range files {
			if _, err := parser.ParseFile(path, data); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func TestRejectedFilesFailAtTheMarkedLine(t *testing.T) {
	for _, name := range []string{"equals_in_update", "no_else", "no_measure", "no_semicolon", "reserved_word", "wrong_end_name"} {
		data, err := os.ReadFile("../testdata/conformance/rejected/" + name + ".pvs")
		if err != nil {
			t.Fatal(err)
		}
		_, err = parser.ParseFile(name, data)
		var fault *source.Error
		if !errors.As(err, &fault) || !strings.HasSuffix(fault.Pos.SourceLine(), "% ERROR") {
			t.Errorf("%s: want an error at the marked line, got %v", name, err)
		}
	}
}

func TestConformanceExpressionsParse(t *testing.T) {
	for _, table := range []string{"cases.tsv", "beyond.tsv"} {
		data, err := os.ReadFile("../testdata/conformance/" + table)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			mustParseExpr(t, strings.Split(line, "\t")[1])
		}
	}
}
