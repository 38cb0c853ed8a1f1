//go:build !unix && !windows

package child

import (
	"os"
	"os/exec"
)

// A tie does nothing here. This file lets a generated package compile for WebAssembly, which has no processes.
type tie struct{}

func (tie) prepare(*exec.Cmd, bool) {}
func (tie) attach(*os.Process)      {}
func (tie) killGroup()              {}
func (tie) release()                {}

func detach(*exec.Cmd) bool { return false }
