//go:build unix

package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// privateFolder returns a folder in parent that no other user can open, or swap for one of their own.
// Its name has the user's number, so several can share parent. Its path has no link, which could be changed later.
func privateFolder(parent, name string) (string, error) {
	parent, err := filepath.EvalSymlinks(parent)
	if err != nil {
		return "", err
	}
	if err := checkTrusted(parent); err != nil {
		return "", err
	}
	dir := filepath.Join(parent, fmt.Sprint(name, "-", os.Geteuid()))
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	info, err := os.Lstat(dir)
	switch {
	case err != nil:
		return "", err
	case !info.IsDir():
		return "", fmt.Errorf("%s is a file or a link, not a folder", dir)
	case owner(info) != os.Geteuid() || info.Mode()&0o022 != 0:
		return "", fmt.Errorf("other users can write in %s", dir)
	case info.Mode()&0o077 != 0:
		os.Chmod(dir, info.Mode()&0o700) // on a read-only disk it still serves what it has
	}
	return dir, nil
}

// checkTrusted makes sure that no other user can rename dir or a folder above it, or what we put there.
// The owner of / counts as the superuser, whose number is not 0 in a user namespace.
func checkTrusted(dir string) error {
	top, err := os.Stat("/")
	if err != nil {
		return err
	}
	for ; ; dir = filepath.Dir(dir) {
		info, err := os.Stat(dir)
		if err != nil {
			return err
		}
		foreign := owner(info) != os.Geteuid() && owner(info) != 0 && owner(info) != owner(top)
		group := int(info.Sys().(*syscall.Stat_t).Gid)
		open := info.Mode()&0o002 != 0 || info.Mode()&0o020 != 0 && group != os.Getegid() && group != 0
		if foreign || open && info.Mode()&fs.ModeSticky == 0 {
			return fmt.Errorf("other users can write in %s", dir)
		}
		if dir == "/" {
			return nil
		}
	}
}

func owner(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Uid) }
