//go:build unix

package build

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// checkPrivate makes sure that no other user can write in dir, or swap it for a folder of their own.
func checkPrivate(dir string) error {
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	parent, err := os.Stat(filepath.Dir(dir))
	if err != nil {
		return err
	}
	if owner(info) != os.Geteuid() || info.Mode()&0o022 != 0 {
		return fmt.Errorf("other users can write in the cache %s", dir)
	}
	if owner(parent) != os.Geteuid() && owner(parent) != 0 || parent.Mode()&0o002 != 0 && parent.Mode()&fs.ModeSticky == 0 {
		return fmt.Errorf("other users can write in the cache %s", filepath.Dir(dir))
	}
	return nil
}

func owner(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Uid) }
