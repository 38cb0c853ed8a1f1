//go:build !linux

package smt

import (
	"os"
	"os/exec"
)

// tieToParent has nothing to set here. If we end without Close, the solver
// finishes its check, reads the end of its input and exits.
func tieToParent(*exec.Cmd) {}

func kill(p *os.Process) {
	_ = p.Kill() // fails only if it is gone already
}
