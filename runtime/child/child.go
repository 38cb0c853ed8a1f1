// Package child starts every process that pvsgo, or a program that it built, needs.
// None outlives the process that started it, however that ends.
//
// A program of our own (Start) stays in our process group, so it can read the terminal, and it
// ties its children in turn. Any other program (StartGroup) gets a group, which is killed as one.
// A user's command (StartJob) gets a group that can borrow the terminal, as to ask for a password.
//
// What acts once we are dead is the kernel on Linux (for the child alone) and on Windows
// (for its job), and otherwise a Keeper.
package child

import (
	"os/exec"
	"runtime"
	"sync"
)

// A Process is a child that has been started. The caller waits for it.
type Process struct {
	command *exec.Cmd

	mutex            sync.Mutex
	tie              tie
	withdrawTerminal func() // nil unless it was offered
	reaped           bool   // so its number may be another's by now
}

// A place is where a child stands among the groups of processes.
type place int

const (
	ourGroup place = iota
	ownGroup
	ownGroupWithTerminal
)

// Start starts a program that pvsgo built.
func Start(command *exec.Cmd) (*Process, error) { return start(command, ourGroup) }

// Run starts a program that pvsgo built, and waits for it.
func Run(command *exec.Cmd) error {
	p, err := Start(command)
	if err != nil {
		return err
	}
	return p.Wait()
}

// StartGroup starts a program that may start others. The end of the command's context kills them all.
func StartGroup(command *exec.Cmd) (*Process, error) { return start(command, ownGroup) }

// StartJob is StartGroup for a program that may use the terminal. The caller leaves the terminal alone until it has waited.
func StartJob(command *exec.Cmd) (*Process, error) { return start(command, ownGroupWithTerminal) }

func start(command *exec.Cmd, where place) (*Process, error) {
	p, group := &Process{command: command}, where != ourGroup
	if group && command.Cancel != nil {
		command.Cancel = func() error { p.Kill(); return nil }
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.tie.prepare(command, group)
	if where == ownGroupWithTerminal {
		p.withdrawTerminal = p.tie.offerTerminal()
	}
	started := make(chan error)
	lastingThread() <- func() { started <- command.Start() }
	if err := <-started; err != nil {
		p.release()
		return nil, err
	}
	p.tie.attach(command.Process)
	return p, nil
}

// lastingThread runs functions on a thread that never ends, as Linux ties a child to the thread that started it.
var lastingThread = sync.OnceValue(func() chan<- func() {
	work := make(chan func())
	go func() {
		runtime.LockOSThread()
		for f := range work {
			f()
		}
	}()
	return work
})

// Wait is that of exec.Cmd. What a program left in the background, and did not wait for, goes on.
func (p *Process) Wait() error {
	err := p.command.Wait()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.reaped {
		p.reaped = true
		p.release()
	}
	return err
}

func (p *Process) release() {
	if p.withdrawTerminal != nil {
		p.withdrawTerminal()
	}
	p.tie.release()
}

// Kill ends the process, and its group if it has one. It may be called at any time, from any goroutine.
func (p *Process) Kill() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.reaped {
		p.tie.killGroup()
		_ = p.command.Process.Kill() // fails only if it is gone already
	}
}
