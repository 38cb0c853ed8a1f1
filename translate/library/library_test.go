package library_test

import (
	"path/filepath"
	"slices"
	"testing"

	"pvsgo/parser"
	"pvsgo/translate/library"
)

func allFiles() []library.File {
	files := slices.Clone(library.Prelude)
	for _, more := range library.Libraries {
		files = append(files, more...)
	}
	return files
}

func TestEveryFileIsListedOnce(t *testing.T) {
	onDisk, err := filepath.Glob("*/*.pvs")
	if err != nil {
		t.Fatal(err)
	}
	var listed []string
	for _, file := range allFiles() {
		listed = append(listed, filepath.FromSlash(file.Name))
	}
	slices.Sort(listed)
	if !slices.Equal(listed, onDisk) {
		t.Errorf("listed %v, but the folders hold %v", listed, onDisk)
	}
}

func TestEveryFileParses(t *testing.T) {
	for _, file := range allFiles() {
		if _, err := parser.ParseFile(file.Name, file.Text); err != nil {
			t.Error(err)
		}
	}
}
