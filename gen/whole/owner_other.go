//go:build !unix

package whole

import (
	"io/fs"
	"os"
)

func keepOwner(*os.File, fs.FileInfo) {}
