package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"pvsgo/gen"
	"pvsgo/gen/whole"
	"pvsgo/translate/passes"
)

type buildCommand struct {
	specFlags
	Function string `arg:"" help:"The name of a function or a constant."`
	Output   string `short:"o" required:"" placeholder:"PROGRAM" help:"The program to write."`
	compileFlags
}

func (*buildCommand) Help() string {
	return `Example:

	pvsgo build collatz.pvs steps -o steps
	./steps 27 1000`
}

func (c *buildCommand) Run(ctx context.Context) error {
	if strings.EqualFold(filepath.Ext(whole.Target(c.Output)), ".pvs") {
		return fmt.Errorf("-o %s would put a program in the place of a spec", c.Output)
	}
	spec, err := c.open()
	if err != nil {
		return err
	}
	p, err := spec.Function(c.Function, c.options(passes.Ground))
	if err != nil {
		return err
	}
	executable, err := gen.Executable(ctx, p)
	if err != nil {
		return err
	}
	defer executable.Close()
	return executable.CopyTo(c.Output)
}
