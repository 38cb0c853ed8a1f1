package agreement

import (
	"fmt"
	"os"
	"testing"
)

// TestMain keeps the programs that the tests build out of the user's cache.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "agreement")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(dir)
	os.Setenv("PVSGO_CACHE", dir)
	m.Run()
}
