package child

import (
	"io"
	"os/exec"
)

// A Keeper is an idle shell that runs a script if this process ends first, even by SIGKILL.
// It reads a pipe that only we can write to. It has a process group of its own, out of reach of Ctrl-C.
//
// Where there is no /bin/sh the Keeper is nil, and its methods do nothing.
type Keeper struct {
	shell    *exec.Cmd
	lifeline io.WriteCloser
}

// Keep starts a keeper of script, which must be a constant: whatever varies goes in args, which it has as "$@".
// It has the last word that Tell gave as $told.
func Keep(script string, args ...string) *Keeper {
	shell := exec.Command("/bin/sh", append([]string{"-c", "while read -r word; do told=$word; done\n" + script, "pvsgo-keeper"}, args...)...)
	shell.Env = []string{}
	if !detach(shell) {
		return nil
	}
	lifeline, err := shell.StdinPipe()
	if err != nil || shell.Start() != nil {
		return nil
	}
	return &Keeper{shell, lifeline}
}

// Tell lets the script know how far we got.
func (k *Keeper) Tell(word string) {
	if k != nil {
		_, _ = io.WriteString(k.lifeline, word+"\n") // a keeper that was killed is no reason to stop
	}
}

// Dismiss ends the keeper without running its script. It may be called more than once.
func (k *Keeper) Dismiss() {
	if k != nil {
		_ = k.shell.Process.Kill()
		_ = k.shell.Wait()
	}
}
