// Package whole writes every file that a user asks for. A file is whole or as it was before,
// whether the disk fills up or the process is killed.
//
// A draft is the new content, under a hidden name beside its target. One rename puts it in place.
// The target is the file at the end of any symbolic links, and it keeps its mode and owner.
// A device, a pipe or a standard stream has no draft: it is written directly.
package whole

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pvsgo/runtime/child"
)

// The modes of new files, before the umask.
const (
	Plain      fs.FileMode = 0o666
	Executable fs.FileMode = 0o777
	Private    fs.FileMode = 0o600
)

// DraftPrefix starts the name of a draft. Go ignores a name that starts with a dot.
const DraftPrefix = ".pvsgo-"

// A File is being written. Its maker defers Discard, and calls Keep once it is whole.
type File struct {
	*os.File
	path   string      // as the user knows it
	old    fs.FileInfo // nil for a new file
	target string
	draft  string // "" if it is written directly
	keeper *child.Keeper
}

// Create starts the file at path, or returns standard output if that is "".
func Create(path string, mode fs.FileMode) (*File, error) {
	f, err := plan(path)
	if err != nil {
		return nil, err
	}
	if f.draft != "" {
		f.keeper = RemoveIfKilled(f.draft)
	}
	if err := f.open(mode); err != nil {
		f.Discard()
		return nil, err
	}
	return f, nil
}

// Write gives the file at path that content, which is on the disk before the old content goes.
func Write(path string, content []byte, mode fs.FileMode) error {
	f, err := Create(path, mode)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err = f.Write(content); err == nil && f.draft != "" && f.old != nil {
		err = f.explain(f.Sync())
	}
	if err != nil {
		return err
	}
	return f.Keep()
}

// RemoveIfKilled has a temporary file or folder removed if this process ends before it dismisses the keeper.
// The second try is for a folder in which a dying child was still writing.
func RemoveIfKilled(path string) *child.Keeper {
	return child.Keep(`command -p rm -rf -- "$1" || { command -p sleep 1; command -p rm -rf -- "$1"; }`, path)
}

// plan decides how to write path, and changes nothing.
func plan(path string) (*File, error) {
	f := &File{path: path}
	if path == "" {
		return &File{File: os.Stdout, path: os.Stdout.Name()}, nil
	}
	if old, err := os.Stat(path); err == nil {
		f.old = old
		for _, stream := range []*os.File{os.Stdout, os.Stderr} {
			if info, err := stream.Stat(); err == nil && os.SameFile(old, info) {
				f.File = stream // a rename would lose what else is printed there
				return f, nil
			}
		}
		switch {
		case !old.Mode().IsRegular() || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/"):
			return f, nil
		case old.Mode().Perm()&0o222 == 0 || isForbidden(path):
			return nil, f.explain(errors.New("it is read-only"))
		}
	} else if !errors.Is(err, fs.ErrNotExist) { // such as a loop of links
		return nil, f.explain(err)
	}
	f.target = Target(path)
	f.draft = filepath.Join(filepath.Dir(f.target), DraftPrefix+rand.Text())
	return f, nil
}

// isForbidden reports whether this user may not write the file, which a rename would replace all the same.
func isForbidden(path string) bool {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		file.Close()
	}
	return errors.Is(err, fs.ErrPermission)
}

// Target returns the file that path leads to, which need not exist.
func Target(path string) string {
	const maxLinks = 255
	for range maxLinks {
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(cmp.Or(dir, ".")); err == nil {
			dir = resolved + string(filepath.Separator)
			path = filepath.Join(dir, name)
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = link; !filepath.IsAbs(link) {
			path = dir + link // Join would cancel a ".." against a link
		}
	}
	return path
}

func (f *File) open(mode fs.FileMode) (err error) {
	switch {
	case f.File != nil:
	case f.draft == "":
		f.File, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
	case f.old == nil:
		f.File, err = os.OpenFile(f.draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	default:
		if f.File, err = os.OpenFile(f.draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, Private); err == nil {
			keepOwner(f.File, f.old)
			kept := f.old.Mode().Perm()
			_ = f.Chmod(kept | kept>>2&mode&0o111) // whoever may read a program may run it; some file systems have no modes
		} else if errors.Is(err, fs.ErrPermission) {
			err = errors.New("its folder is read-only, so it cannot be replaced in one step")
		}
	}
	return f.explain(err)
}

// Write is that of os.File, with the user's name for the file in an error.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	return n, f.explain(err)
}

// WriteString is like Write.
func (f *File) WriteString(s string) (int, error) { return f.Write([]byte(s)) }

func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: f.path, Err: cmp.Or(errors.Unwrap(err), err)}
}

// Keep puts the finished file in its place.
func (f *File) Keep() error {
	if f.draft == "" {
		return nil
	}
	if err := f.Close(); err != nil {
		return f.explain(err)
	}
	return f.explain(os.Rename(f.draft, f.target))
}

// Discard removes a file that has not been kept.
func (f *File) Discard() {
	if f.File != os.Stdout && f.File != os.Stderr {
		_ = f.Close() // Keep may have done so
	}
	if f.draft != "" {
		_ = os.Remove(f.draft)
	}
	f.keeper.Dismiss()
}
