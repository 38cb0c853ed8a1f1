// Package outfile starts the files that a user asks an analysis for, none of which may replace a spec.
package outfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pvsgo/gen/whole"
	"pvsgo/translate"
)

// A File is where a result goes.
type File = whole.File

// Create starts the file at path, or returns standard output if that is "". The caller defers Discard.
func Create(path string, spec *translate.Spec) (*File, error) {
	if err := Check(path, spec); err != nil {
		return nil, err
	}
	return whole.Create(path, whole.Plain)
}

// Check refuses a path that leads to a spec.
func Check(path string, spec *translate.Spec) error {
	if strings.EqualFold(filepath.Ext(whole.Target(path)), ".pvs") || isSource(path, spec) {
		return fmt.Errorf("-o %s would put a result in the place of a spec", path)
	}
	return nil
}

func isSource(path string, spec *translate.Spec) bool {
	file, err := os.Stat(path)
	if err != nil || !file.Mode().IsRegular() {
		return false
	}
	for _, source := range spec.Loader.Sources() {
		if info, err := os.Stat(source.Name); err == nil && os.SameFile(file, info) {
			return true
		}
	}
	return false
}
