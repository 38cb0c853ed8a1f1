//go:build unix

package whole

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a draft the group and the owner of the file that it replaces, as far as this user may.
func keepOwner(draft *os.File, old fs.FileInfo) {
	was := old.Sys().(*syscall.Stat_t)
	_ = draft.Chown(-1, int(was.Gid))
	_ = draft.Chown(int(was.Uid), -1)
}
