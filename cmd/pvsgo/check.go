package main

import (
	"pvsgo/parser/source"
	"pvsgo/translate/load"
)

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"PVS files."`
}

func (*checkCommand) Help() string {
	return `It prints nothing if all is well.

Example:

	pvsgo check *.pvs`
}

func (c *checkCommand) Run() error {
	loader := load.Default()
	var problems source.ErrorList
	for _, file := range c.Files {
		var err error
		if _, theory := load.SplitSpec(file); theory != "" {
			_, err = loader.Theory(file)
		} else {
			_, err = loader.File(file)
		}
		if err != nil {
			problems.Add(err)
		}
	}
	return problems.Err()
}
