//go:build unix

package child

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// A tie is what ends a child when we end.
type tie struct {
	keeper  *Keeper
	grouped bool
	group   int
}

// prepare starts a group's keeper first, as its leader, so there is no moment at which the child is loose.
func (t *tie) prepare(command *exec.Cmd, grouped bool) {
	if t.grouped = grouped; grouped {
		if t.keeper = Keep("kill -s KILL 0"); t.keeper != nil {
			t.group = t.keeper.shell.Process.Pid
		}
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: grouped, Pgid: t.group}
	askKernelToKill(command.SysProcAttr)
}

func (t *tie) attach(process *os.Process) {
	switch {
	case t.grouped && t.keeper == nil:
		t.group = process.Pid
	case !t.grouped && !kernelKills:
		t.keeper = Keep(`kill -s KILL "$1"`, strconv.Itoa(process.Pid))
	}
}

func (t *tie) killGroup() {
	if t.grouped {
		_ = syscall.Kill(-t.group, syscall.SIGKILL) // fails only if it is gone already
	}
}

func (t *tie) release() { t.keeper.Dismiss() }

// detach gives a keeper a group of its own, and reports whether this system can have keepers.
func detach(shell *exec.Cmd) bool {
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return true
}

// Pass lets the program of command have file. It returns the number that the program gives to Inherited.
func Pass(command *exec.Cmd, file *os.File) uintptr {
	command.ExtraFiles = append(command.ExtraFiles, file)
	return uintptr(syscall.Stderr + len(command.ExtraFiles))
}

// Inherited returns the file that our parent passed. Our own children do not get it.
func Inherited(number uintptr) *os.File {
	syscall.CloseOnExec(int(number))
	return os.NewFile(number, "inherited")
}
