package link

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"pvsgo/gen/build"
	"pvsgo/runtime/child"
)

// A Process is a running kernel that reads its work from In, and answers in JSON on Out.
type Process struct {
	In      io.WriteCloser
	Out     *json.Decoder
	process *child.Process
}

// Start runs executable until ctx ends. It is then killed or, if grace is not 0,
// has In closed and that long to give its last answer.
func Start(ctx context.Context, executable *build.Program, grace time.Duration) (*Process, error) {
	command := exec.CommandContext(ctx, executable.Path)
	command.Stderr = os.Stderr
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if grace > 0 {
		command.Cancel, command.WaitDelay = in.Close, grace
	}
	process, err := child.Start(command)
	return &Process{in, json.NewDecoder(out), process}, err
}

// Finish closes In and waits for the process. If failure, which the pipes gave, is not nil, it returns the cause.
func (p *Process) Finish(ctx context.Context, failure error) error {
	p.In.Close()
	ended := p.process.Wait()
	switch {
	case failure == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	if ended != nil && errors.Is(failure, io.EOF) { // which only follows from the end
		failure = nil
	}
	return fmt.Errorf("the run ended abruptly: %w", errors.Join(ended, failure))
}

// Kill ends a process from which no more answers are wanted.
func (p *Process) Kill() {
	p.process.Kill()
	_ = p.process.Wait()
}
