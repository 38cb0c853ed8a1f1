// Command pvsgo compiles PVS specifications to native Go, and runs them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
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
	Library libraryCommand `cmd:"" help:"Write out the theories that are built in."`
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	program.RelaxCollector()
	parser := kong.Must(&commands{}, kong.Name("pvsgo"), kong.Vars{"passes": strings.Join(passes.Optional(), ",")},
		kong.Description("Compile PVS specifications to native Go, and run them. SPEC is FILE[@THEORY]."))
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "pvsgo: %v\nRun pvsgo --help for the commands. Put -- before an expression that starts with a minus sign.\n", err)
		return program.ExitUsage
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command.BindTo(ctx, (*context.Context)(nil))
	done := make(chan error, 1)
	go func() { done <- command.Run() }()
	select {
	case err = <-done:
	case <-ctx.Done():
		return interrupted(done)
	}
	var status program.Status
	switch {
	case err == nil:
		return 0
	case errors.As(err, &status): // already reported
		return int(status)
	}
	fmt.Fprintln(os.Stderr, describe(err))
	return program.ExitFault
}
