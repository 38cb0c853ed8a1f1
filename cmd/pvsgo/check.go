package main

import (
	"slices"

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
	reported := map[string]bool{} // a fault in an import comes back for each file that imports it
	return slices.DeleteFunc(problems, func(e *source.Error) bool {
		again := reported[e.Error()]
		reported[e.Error()] = true
		return again
	}).Err()
}
