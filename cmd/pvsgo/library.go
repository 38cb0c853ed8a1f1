package main

import (
	"pvsgo/translate/library"
)

type libraryCommand struct {
	Dir string `arg:"" help:"The folder to write to."`
}

func (c *libraryCommand) Run() error { return library.Write(c.Dir) }
