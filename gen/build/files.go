package build

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pvsgo/gen/whole"
	"pvsgo/runtime/child"
)

// removeDrafts removes those that a crash of the system left in dir. A recent one may belong to a run that goes on.
func removeDrafts(dir string) {
	entries, _ := os.ReadDir(dir) // they do no harm if they stay
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), whole.DraftPrefix) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute && readStamp(path).role != "" {
			os.Remove(path)
		}
	}
}

// A scratch is a folder that goes when it is closed, or when this process ends.
type scratch struct {
	dir    string
	keeper *child.Keeper
}

func newScratch(parent string) (*scratch, error) {
	dir, err := filepath.Abs(filepath.Join(parent, "pvsgo-"+rand.Text()))
	if err != nil {
		return nil, err
	}
	s := &scratch{dir, whole.RemoveIfKilled(dir)}
	if err := os.Mkdir(dir, 0o700); err != nil {
		s.keeper.Dismiss()
		return nil, err
	}
	return s, nil
}

func (s *scratch) close() error {
	defer s.keeper.Dismiss()
	return os.RemoveAll(s.dir)
}
