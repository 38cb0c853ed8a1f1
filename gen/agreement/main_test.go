package agreement

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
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
	debug.SetGCPercent(400)
	sharedToolchain = sync.OnceValues(func() (Toolchain, error) { return NewToolchain(context.Background(), filepath.Join(dir, "toolchain")) })
	m.Run()
}

var sharedToolchain func() (Toolchain, error)

func toolchain(t *testing.T) Toolchain {
	t.Helper()
	tools, err := sharedToolchain()
	if err != nil {
		t.Fatal(err)
	}
	return tools
}
