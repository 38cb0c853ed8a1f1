//go:build linux || darwin || freebsd || netbsd || dragonfly

package child

// Only the group in the foreground may read the terminal or set its modes. The system stops any
// other that tries, as a whole. So an idle witness in a child's group is stopped too, and tells us
// when to lend the terminal. While it is lent, Ctrl-C and Ctrl-Z reach that group alone, and
// the witness tells us to pass them on to ours.

import (
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"
)

// deliveryTime is for a signal that we send to our own group to take effect.
const deliveryTime = 100 * time.Millisecond

// A loan is our terminal, and the group that may have it.
type loan struct {
	terminal *os.File
	group    int
}

// offerTerminal lets the group have our terminal, if we have one, from when it asks until withdraw is called.
func (t *tie) offerTerminal() (withdraw func()) {
	if t.group == 0 {
		return nil
	}
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return nil
	}
	witness := exec.Command("cat")
	witness.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: t.group}
	lifeline, err := witness.StdinPipe()
	if err != nil || witness.Start() != nil {
		terminal.Close()
		return nil
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		loan{terminal, t.group}.follow(witness.Process.Pid)
	}()
	return func() {
		lifeline.Close()
		<-ended
		_ = witness.Process.Release() // follow has reaped it
		terminal.Close()
	}
}

// follow acts on each signal that stops or ends the witness.
func (l loan) follow(witness int) {
	ours := syscall.Getpgrp()
	for {
		var status syscall.WaitStatus
		_, err := syscall.Wait4(witness, &status, syscall.WUNTRACED, nil)
		if err == syscall.EINTR {
			continue
		}
		lent := l.move(l.group, ours)
		if err != nil || !status.Stopped() {
			if signal := status.Signal(); lent && (signal == syscall.SIGINT || signal == syscall.SIGQUIT) {
				passOn(signal)
			}
			return
		}
		if signal := status.StopSignal(); signal == syscall.SIGTSTP || !l.move(ours, l.group) {
			passOn(signal) // we stop here, until the user's shell resumes us
		}
		_ = syscall.Kill(-l.group, syscall.SIGCONT) // fails only if it is gone already
	}
}

func passOn(signal syscall.Signal) {
	_ = syscall.Kill(0, signal) // our group has at least us
	time.Sleep(deliveryTime)
}

// move gives the terminal to a group if another has it, and reports whether it did.
// A new process does so, as it can with SIGTTOU blocked, which would stop us.
func (l loan) move(from, to int) bool {
	var holder int32
	if _, _, err := syscall.Syscall(syscall.SYS_IOCTL, l.terminal.Fd(), syscall.TIOCGPGRP, uintptr(unsafe.Pointer(&holder))); err != 0 || int(holder) != from {
		return false
	}
	mover := exec.Command("/bin/sh", "-c", ":")
	mover.SysProcAttr = &syscall.SysProcAttr{Foreground: true, Pgid: to, Ctty: int(l.terminal.Fd())}
	if mover.Start() != nil {
		return false
	}
	_ = mover.Process.Kill() // its work was done as it started, and Ctrl-Z might stop it
	_ = mover.Wait()
	return true
}
