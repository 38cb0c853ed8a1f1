// Package kernel is the part of a built program that gives the results of a function on drawn inputs.
// It reads a line of JSON for each test, the array of its arguments, and writes an Answer for each.
// An empty line ends a batch.
package kernel

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// An Answer has a Result or a Fault. It has neither if the arguments or the result have no form in JSON.
type Answer struct {
	Result json.RawMessage `json:",omitempty"`
	Fault  string          `json:",omitempty"`
}

// Main answers for the first entry of p until standard input ends.
func Main(p *program.Program) {
	program.ManageMemory()
	out, _ := host.Reserve() // what the spec prints goes to standard error
	in, answers, c := bufio.NewReader(os.Stdin), json.NewEncoder(out), sym.New(sym.Options{Ground: true})
	for {
		line, err := in.ReadBytes('\n')
		switch {
		case err != nil:
		case len(line) == 1:
			err = errors.Join(host.Flush(), out.Flush())
		default:
			err = answers.Encode(answer(p, c, line))
		}
		if err != nil {
			return
		}
	}
}

func answer(p *program.Program, c *sym.Context, line []byte) Answer {
	entry := p.Entries[0]
	var texts []json.RawMessage
	if json.Unmarshal(line, &texts) != nil || len(texts) != len(entry.Params) {
		return Answer{}
	}
	args := make([]value.Value, len(texts))
	for i, text := range texts {
		var err error
		if args[i], err = value.ReadJSON(entry.Params[i].Type, text); err != nil {
			return Answer{}
		}
	}
	result, err := c.Run(func(c *sym.Context) value.Value { return c.Normal(entry.Run(c, args)) })
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		return Answer{Fault: p.Source.Locate(failure).Error()}
	} else if !result.Known() {
		return Answer{}
	}
	return Answer{Result: result.AppendJSON(nil)}
}
