//go:build !unix

package build

import (
	"os"
	"path/filepath"
)

// privateFolder has no modes to go by here: the folder takes the access rules of the one above it.
func privateFolder(parent, name string) (string, error) {
	dir := filepath.Join(parent, name)
	return dir, os.MkdirAll(dir, 0o700)
}
