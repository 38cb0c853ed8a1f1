// Command pvsgo compiles PVS specifications to native Go, and runs them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"pvsgo/runtime/program"
	"pvsgo/translate/passes"
)

type commands struct {
	Check   checkCommand   `cmd:"" help:"Parse and typecheck files."`
	Eval    evalCommand    `cmd:"" help:"Print the ground value of each expression."`
	Norm    normCommand    `cmd:"" help:"Print the symbolic normal form of an expression."`
	Build   buildCommand   `cmd:"" help:"Compile a function to a program that prints its value on the arguments."`
	Gen     genCommand     `cmd:"" help:"Compile definitions to a Go package."`
	Test    testCommand    `cmd:"" help:"Prove or test each lemma, and print counterexamples."`
	Sim     simCommand     `cmd:"" help:"Run a step function, and print or record what changes."`
	Explore exploreCommand `cmd:"" help:"Search the states of a protocol model for deadlocks, violations and goals."`
	Paths   pathsCommand   `cmd:"" help:"List the feasible paths of a function, and draw tests that cover them."`
	Ptc     ptcCommand     `cmd:"" help:"Run a probabilistic process, and print its outcomes."`
	Cost    costCommand    `cmd:"" help:"Bound and measure how the steps of a function grow with its input."`
	Design  designCommand  `cmd:"" help:"Execute an unfinished algorithm, and post its difficulties."`
	Repl    replCommand    `cmd:"" help:"Evaluate expressions as you type them."`
	Pvsio   pvsioCommand   `cmd:"" passthrough:"" help:"Stand in for the pvsio command of PVS."`
	Library libraryCommand `cmd:"" help:"Write out the theories that are built in."`

	Completion completionCommand `cmd:"" help:"Print a script that completes pvsgo's arguments in a shell."`
	Complete   completeCommand   `cmd:"" hidden:"" passthrough:""`
	Version    versionFlag       `help:"Print the version."`
}

// An interactive command stops what it is doing at Ctrl-C, and goes on.
type interactive interface{ HandlesInterrupts() }

func main() {
	args := os.Args[1:]
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "pvsio" { // a link that stands in for PVS's script
		args = append([]string{"pvsio"}, args...)
	}
	os.Exit(run(args))
}

func newParser() *kong.Kong {
	return kong.Must(&commands{}, kong.Name("pvsgo"), kong.Vars{"passes": strings.Join(passes.Optional(), ",")},
		kong.Vars(exploreLimits),
		kong.Description("Compile PVS specifications to native Go, and run them. SPEC is FILE[@THEORY]."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}))
}

func run(args []string) int {
	program.ManageMemory()
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	command, err := newParser().Parse(args)
	if err != nil {
		fmt.Fprintln(os.Stderr, describeUsage(err))
		return program.ExitUsage
	}
	signals := []os.Signal{syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	if _, ok := command.Selected().Target.Addr().Interface().(interactive); !ok {
		signals = append(signals, os.Interrupt)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	command.BindTo(ctx, (*context.Context)(nil))
	done := make(chan error, 1)
	go func() { done <- guarded(command) }()
	select {
	case err = <-done:
	case <-ctx.Done():
		return interrupted(done)
	}
	var status program.Status
	switch {
	case err != nil && ctx.Err() != nil:
		return exitInterrupted
	case stdout.failure != nil:
		err = stdout.failure
	case err == nil:
		return 0
	case errors.As(err, &status): // already reported
		return int(status)
	}
	fmt.Fprintln(os.Stderr, describe(err))
	return program.ExitFault
}

// guarded runs a command, and tells a fault of pvsgo itself from one of the spec.
func guarded(command *kong.Context) (err error) {
	defer func() {
		if os.Getenv("GOTRACEBACK") != "" {
			return
		}
		if raised := recover(); raised != nil {
			err = fmt.Errorf("internal error: %v\n  this is a fault in pvsgo, not in the spec; GOTRACEBACK=single shows where", raised)
		}
	}()
	return command.Run()
}
