// Package evaluate runs a program's entries, on the interpreter or natively.
package evaluate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"pvsgo/gen"
	"pvsgo/runtime/program"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
)

// An Engine says what runs a program.
type Engine string

// The engines.
const (
	Auto        Engine = "auto" // interpret, and start again natively if that takes long
	Native      Engine = "native"
	Interpreter Engine = "interp"
)

// Run prints the value of each entry of p, which has no parameters. A failure of
// the run itself is reported on standard error, and returned as a program.Status.
func Run(ctx context.Context, p *ir.Program, engine Engine, o program.Options) error {
	if engine == Interpreter {
		program.RelaxCollector()
		return interp.Run(p, o, 0, os.Stderr)
	}
	return native(ctx, p, o)
}

func native(ctx context.Context, p *ir.Program, o program.Options) error {
	executable, err := gen.Executable(ctx, p)
	if err != nil {
		return err
	}
	defer executable.Close()
	if executable.Uncached != nil {
		fmt.Fprintln(os.Stderr, "pvsgo: the build is not cached:", executable.Uncached)
	}
	options, err := json.Marshal(o)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, executable.Path, program.OptionsFlag, string(options))
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	var exit *exec.ExitError
	if err = command.Run(); errors.As(err, &exit) && exit.Exited() {
		return program.Status(exit.ExitCode())
	}
	return err
}
