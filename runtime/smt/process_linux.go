package smt

import (
	"os"
	"os/exec"
	"syscall"
)

// tieToParent has the kernel kill the solver when we end, however we end.
// The solver leads a group of its own, so that kill reaches past a wrapper script.
func tieToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

func kill(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // fails only if it is gone already
}
