package build

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// draftPrefix starts the name of a file that is being written. Go ignores a name that starts with a dot.
const draftPrefix = ".pvsgo-"

// replaceFiles writes each file, named by its path, in one step: a reader sees the old content
// or the new. It replaces none until all are written, so a full disk leaves them as they were.
func replaceFiles(files Files, mode fs.FileMode) error {
	drafts := map[string]string{}
	defer func() {
		for _, draft := range drafts {
			os.Remove(draft)
		}
	}()
	for _, path := range files.names() {
		dir := filepath.Dir(path)
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return &fs.PathError{Op: "write", Path: path, Err: errors.New("it is not a regular file")}
		}
		drafts[path] = filepath.Join(dir, draftPrefix+rand.Text())
		if err := os.WriteFile(drafts[path], files[path], mode); err != nil {
			return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
		}
	}
	for _, path := range files.names() {
		if err := os.Rename(drafts[path], path); err != nil {
			return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
		}
		delete(drafts, path)
	}
	return nil
}

// removeDrafts removes those that a killed run left in dir. A recent one may belong to a run that goes on.
func removeDrafts(dir string) {
	entries, _ := os.ReadDir(dir) // they do no harm if they stay
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), draftPrefix) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute && readStamp(path).role != "" {
			os.Remove(path)
		}
	}
}

// isWritable reports whether files can be made in dir, which it makes if need be.
func isWritable(dir string) bool {
	if os.MkdirAll(dir, 0o700) != nil {
		return false
	}
	probe, err := os.MkdirTemp(dir, draftPrefix)
	return err == nil && os.Remove(probe) == nil
}
