// Package outfile writes the files that a user asks an analysis for. Each is whole or absent, and only Rewrite replaces a spec.
package outfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pvsgo/translate"
)

// A File is where a result goes. A regular file is written under another name, and renamed once it is whole.
type File struct {
	*os.File
	target string // "" if it needs no renaming
}

// Create starts the file at path, or returns standard output if that is "". The caller defers Discard.
func Create(path string, spec *translate.Spec) (*File, error) {
	if path == "" {
		return &File{File: os.Stdout}, nil
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	mode := fs.FileMode(0o666)
	old, missing := os.Stat(target)
	switch {
	case strings.EqualFold(filepath.Ext(target), ".pvs"), missing == nil && isSource(old, spec):
		return nil, fmt.Errorf("-o %s would put a result in the place of a spec", path)
	case missing != nil:
	case !old.Mode().IsRegular(): // a device or a pipe must stay what it is
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &File{File: file}, err
	default:
		mode = old.Mode().Perm()
	}
	return beside(path, target, mode)
}

// Rewrite gives an existing file new contents, all or nothing. It keeps the file's mode, and any symbolic link to it.
func Rewrite(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	old, err := os.Stat(target)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() || old.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("%s is read-only or no regular file, so it is left as it is", path)
	}
	file, err := beside(path, target, old.Mode().Perm())
	if err != nil {
		return err
	}
	defer file.Discard()
	_, err = file.Write(data)
	if err := errors.Join(err, file.Chmod(old.Mode()), file.Sync()); err != nil { // Chmod undoes the umask
		return err
	}
	return file.Keep()
}

// beside starts a file in the folder of target, which the user knows as path.
func beside(path, target string, mode fs.FileMode) (*File, error) {
	file, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".pvsgo-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	return &File{file, target}, nil
}

func isSource(file fs.FileInfo, spec *translate.Spec) bool {
	for _, source := range spec.Loader.Sources() {
		if info, err := os.Stat(source.Name); err == nil && os.SameFile(file, info) {
			return true
		}
	}
	return false
}

// Keep puts the finished file in its place.
func (f *File) Keep() error {
	if f.target == "" {
		return nil
	}
	if err := f.Close(); err != nil {
		return err
	}
	return os.Rename(f.Name(), f.target)
}

// Discard removes a file that has not been kept.
func (f *File) Discard() {
	if f.File != os.Stdout {
		_ = f.Close() // Keep may have done so
	}
	if f.target != "" {
		_ = os.Remove(f.Name())
	}
}
