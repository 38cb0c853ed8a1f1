package smt

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"pvsgo/runtime/child"
)

// An answer is a solver's reply to one check.
type answer uint8

const (
	unknown answer = iota
	sat
	unsat
)

var answers = map[string]answer{"unknown": unknown, "sat": sat, "unsat": unsat}

// endMark is echoed after every script, to show where its replies end.
const endMark = "pvsgo-end"

// A process is a running solver that reads SMT-LIB on its standard input.
type process struct {
	child   *child.Process
	input   *os.File
	output  *os.File
	replies *bufio.Scanner
	reap    sync.Once
	unwatch func() bool // set by the Solver
}

func startProcess(command []string) (*process, error) {
	childInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childInput.Close()
	output, childOutput, err := os.Pipe()
	if err != nil {
		input.Close()
		return nil, err
	}
	defer childOutput.Close()

	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout = childInput, childOutput
	started, err := child.StartGroup(cmd) // the solver may be behind a wrapper script
	if err != nil {
		input.Close()
		output.Close()
		return nil, err
	}
	return &process{child: started, input: input, output: output, replies: bufio.NewScanner(output)}, nil
}

// ask sends a script in one write, and returns the answers to its checks.
// After an error the solver's state is not known, so it must be stopped.
func (p *process) ask(script string, checks int, limit time.Duration) ([]answer, error) {
	watchdog := time.AfterFunc(limit, p.interrupt)
	replies, err := p.exchange(script+`(echo "`+endMark+"\")\n", checks)
	if !watchdog.Stop() {
		return nil, fmt.Errorf("it gave no answer in %v", limit)
	}
	return replies, err
}

func (p *process) exchange(script string, checks int) ([]answer, error) {
	errExited := errors.New("it exited")
	if _, err := io.WriteString(p.input, script); err != nil {
		return nil, errExited
	}
	var replies []answer
	for p.replies.Scan() {
		line := strings.TrimSpace(p.replies.Text())
		reply, isAnswer := answers[line]
		switch {
		case isAnswer && len(replies) < checks:
			replies = append(replies, reply)
		case strings.Trim(line, `"`) == endMark && len(replies) == checks:
			return replies, nil
		case line == "" || line == "unsupported" || line[0] == ';':
			// Other solvers say this of Z3's options.
		default:
			return nil, fmt.Errorf("it replied %.200q", line)
		}
	}
	return nil, errExited
}

// interrupt kills the solver and wakes whoever waits on its pipes.
func (p *process) interrupt() {
	p.child.Kill()
	p.input.Close()
	p.output.Close()
}

// stop returns once the solver is gone.
func (p *process) stop() {
	p.interrupt()
	p.reap.Do(func() { _ = p.child.Wait() }) // how it ended shows in its replies
}
