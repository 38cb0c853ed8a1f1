package main

import (
	"context"
	"fmt"
	"os"

	"golang.org/x/term"

	"pvsgo/analysis/pvsio"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
)

type pvsioCommand struct {
	Args []string `arg:"" optional:"" help:"PVSio's own options and arguments."`
}

func (*pvsioCommand) Help() string {
	return pvsio.Usage + `

Example:

	pvsgo pvsio @collatz:steps 27 1000`
}

func (*pvsioCommand) HandlesInterrupts() {}

func (c *pvsioCommand) Run(ctx context.Context) error {
	options, err := pvsio.ParseArguments(c.Args)
	switch {
	case err != nil:
		fmt.Printf("%s\nError: %v\n", pvsio.Usage, err)
		return program.Status(program.ExitFault) // as PVSio does
	case options.Help:
		_, err = fmt.Println(c.Help())
		return err
	case options.Version:
		_, err = fmt.Println(pvsio.Version)
		return err
	}
	// A front end may never read standard error, so only a person is shown more there.
	options.Debug = options.Debug || term.IsTerminal(int(os.Stderr.Fd()))
	host.Connect(host.Interruptible(os.Stdin), os.Stdout, os.Stderr)
	evaluator, err := pvsio.Open(options)
	if err != nil {
		return err
	}
	err = converse(ctx, evaluator.Session, func() error { return evaluator.Run(ctx) })
	if err == host.ErrInterrupted {
		return program.Status(exitInterrupted)
	}
	return err
}
