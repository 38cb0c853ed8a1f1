package library_test

import (
	"path/filepath"
	"slices"
	"testing"

	"pvsgo/translate/library"
	"pvsgo/translate/load"
)

var truths = filepath.Join("testdata", "truths.pvs")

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
	listed := []string{truths}
	for _, file := range allFiles() {
		listed = append(listed, filepath.FromSlash(file.Name))
	}
	slices.Sort(listed)
	if !slices.Equal(listed, onDisk) {
		t.Errorf("listed %v, but the folders hold %v", listed, onDisk)
	}
}

func TestTruthsCheckAgainstTheLibrary(t *testing.T) {
	if _, err := load.New(load.Options{}).File(truths); err != nil {
		t.Error(err)
	}
}
