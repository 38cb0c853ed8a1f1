package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"pvsgo/gen/whole"
	"pvsgo/translate/library"
)

type libraryCommand struct {
	Dir string `arg:"" help:"The folder to write to."`
}

func (*libraryCommand) Help() string {
	return `PVS itself needs them to typecheck a spec that imports one.

Example:

	pvsgo library lib`
}

func (c *libraryCommand) Run() error {
	files := map[string][]byte{}
	for _, file := range library.All() {
		path := filepath.Join(c.Dir, file.Name)
		if present, err := os.ReadFile(path); errors.Is(err, fs.ErrNotExist) {
			files[path] = file.Text
		} else if err != nil {
			return err
		} else if !bytes.Equal(present, file.Text) {
			return fmt.Errorf("%s exists and differs, so nothing was written; move it, or choose another folder", path)
		}
	}
	return whole.WriteAll(files)
}
