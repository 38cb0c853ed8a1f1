package main

import (
	"pvsgo/translate/library"
)

type libraryCommand struct {
	Dir string `arg:"" help:"The folder to write to."`
}

func (*libraryCommand) Help() string {
	return `PVS itself needs them to typecheck a spec that imports one.

Example:

	pvsgo library lib`
}

func (c *libraryCommand) Run() error { return library.Write(c.Dir) }
