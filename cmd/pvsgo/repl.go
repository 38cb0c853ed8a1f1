package main

import (
	"context"
	"errors"
	"os"
	"os/signal"

	"pvsgo/analysis/evaluate"
	"pvsgo/analysis/repl"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/translate"
	"pvsgo/translate/passes"
)

type replCommand struct {
	Spec string `arg:"" optional:"" predictor:"spec" help:"FILE[@THEORY]. Without it there is the prelude alone."`
	withFlag
	engineFlags
	strategyFlags
	compileFlags
}

func (*replCommand) Help() string {
	return `Type an expression, a declaration, or :help. Ctrl-C stops an evaluation, and Ctrl-D leaves.

Example:

	pvsgo repl collatz.pvs`
}

func (*replCommand) HandlesInterrupts() {}

func (c *replCommand) open() (spec *translate.Spec, err error) {
	switch {
	case c.Spec != "":
		spec, err = translate.Open(c.Spec, c.With...)
	case len(c.With) > 0:
		err = errors.New("--with needs a SPEC")
	default:
		spec, err = translate.OpenPrelude()
	}
	if err != nil {
		return nil, err
	}
	return spec, spec.Steer(c.Use, c.Opaque)
}

func (c *replCommand) Run(ctx context.Context) error {
	symbolic := c.symbolic()
	if strategy, err := symbolic.NewStrategy(); err != nil {
		return err
	} else if err := decide.Close(strategy); err != nil {
		return err
	}
	if c.Seed != nil {
		host.Seed(*c.Seed)
	}
	session := &evaluate.Session{Engine: c.Engine, Compile: c.options(passes.Ground), Symbolic: &symbolic}
	prompt := &repl.REPL{Session: session, Path: c.Spec, Read: c.open, Describe: describe}
	if err := prompt.Reload(); err != nil {
		return err
	}
	console := prompt.NewConsole()
	defer console.Close()
	return converse(ctx, session, func() error { return prompt.Run(ctx, console) })
}

// converse runs a prompt, and makes Ctrl-C stop only its evaluations. It does not wait for input once ctx is done.
func converse(ctx context.Context, session *evaluate.Session, prompt func() error) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	done := make(chan error, 1)
	go func() { done <- prompt() }()
	for {
		select {
		case <-interrupts:
			session.Interrupt()
		case err := <-done:
			return err
		case <-ctx.Done():
			session.Close()
			return program.Status(exitInterrupted)
		}
	}
}
