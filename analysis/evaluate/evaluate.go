// Package evaluate evaluates expressions, on the interpreter or natively:
// once, as a Job, or one after another at a prompt, in a Session.
package evaluate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"pvsgo/gen"
	"pvsgo/runtime/child"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes"
)

// An Engine says what runs a program.
type Engine string

// The engines.
const (
	Auto        Engine = "auto" // interpret, and start again natively if that takes long
	Native      Engine = "native"
	Interpreter Engine = "interp"
)

// available returns the engine to use for e, given whether there is a Go to build with.
func (e Engine) available() Engine {
	if _, err := exec.LookPath("go"); err != nil && e == Auto {
		return Interpreter
	}
	return e
}

// Patience returns how many statements of p Auto interprets: a fair part of the time that building p takes.
func Patience(p *ir.Program) int {
	steps := 2_000_000
	for _, f := range p.Funcs() {
		steps += 3000 * f.Body.Size()
	}
	return steps
}

// A Job is expressions to evaluate.
type Job struct {
	Spec    *translate.Spec
	Exprs   []string
	Assume  []string
	Compile passes.Options
	Options program.Options
}

// Run prints the value of each expression. A failure of the run itself is reported
// on standard error, and returned as a program.Status.
func (j Job) Run(ctx context.Context, engine Engine) error {
	if engine = engine.available(); engine == Native {
		return j.native(ctx)
	}
	j.Compile.Native = false
	p, err := j.Spec.Expressions(j.Exprs, j.Assume, j.Compile)
	if err != nil {
		return err
	}
	if engine == Interpreter {
		return interp.Run(p, j.Options, 0, host.Stderr)
	}
	// An attempt that does not finish leaves no trace, so no effect happens twice.
	stopped := host.Attempt(func() bool {
		err = interp.Run(p, j.Options, Patience(p), host.Stderr)
		return !errors.Is(err, interp.ErrSteps)
	})
	if errors.Is(stopped, host.ErrIrreversible) || errors.Is(err, interp.ErrSteps) {
		return j.native(ctx)
	}
	return cmp.Or(stopped, err)
}

func (j Job) native(ctx context.Context) error {
	j.Compile.Native = true
	p, err := j.Spec.Expressions(j.Exprs, j.Assume, j.Compile)
	if err != nil {
		return err
	}
	executable, err := gen.Executable(ctx, p)
	if err != nil {
		return err
	}
	defer executable.Close()
	options, err := json.Marshal(j.Options)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, executable.Path, program.OptionsFlag, string(options))
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	var exit *exec.ExitError
	if err = child.Run(command); errors.As(err, &exit) && exit.Exited() {
		return program.Status(exit.ExitCode())
	} else if err != nil {
		return fmt.Errorf("the native program stopped: %w", err)
	}
	return nil
}
