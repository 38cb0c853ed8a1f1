package gen

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestPackageName(t *testing.T) {
	for _, c := range []struct{ folder, file, text, want string }{
		{folder: "Stack-Machine", want: "stackmachine"},
		{folder: "x_test", want: "xtest"},
		{folder: "a\n;b", want: "ab"},
		{folder: "6502", want: "spec6502"},
		{folder: "_", want: "spec"},
		{folder: "go", want: "specgo"},
		{folder: "main", want: "specmain"},
		{folder: "init", want: "specinit"},
		{folder: "documentation", want: "specdocumentation"},
		{"cpu", "doc.go", "package other\n", "other"},
		{"cpu", "a_test.go", "package cpu_test\n", "cpu"},
		{"cpu", "make.go", "//go:build ignore\n\npackage main\n", "cpu"},
		{"cpu", "_old.go", "package old\n", "cpu"},
	} {
		dir := filepath.Join(t.TempDir(), c.folder)
		if c.file != "" {
			if err := os.CopyFS(dir, fstest.MapFS{c.file: {Data: []byte(c.text)}}); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := packageName(dir); got != c.want || err != nil {
			t.Errorf("%q with %q: got %q, %v; want %q", c.folder, c.file, got, err, c.want)
		}
	}
}
