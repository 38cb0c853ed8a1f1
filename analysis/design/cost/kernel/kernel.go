// Package kernel is the part of a built program that counts its steps.
// It reads a Request in JSON for each size, and writes an Answer.
package kernel

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/host"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// A probe's operand is the index of the definition that takes a step, or one of these.
const (
	Uncounted = -1 - iota // a step that only spends the budget
	Pause                 // until the matching Resume, every step is uncounted
	Resume
)

// A Request asks for one run of the first entry.
type Request struct {
	Size, Budget int64
	Definitions  int
}

// An Answer has the steps of each definition. They are whole unless the run has Overrun its budget, or has a Fault.
type Answer struct {
	Steps    []int64
	Spent    int64 // of the budget
	Overrun  bool
	Fault    string
	TooLarge bool // the Fault is only a limit of pvsgo
}

// overrun is the panic at the end of the budget. It is no fault, so no spec can catch it.
type overrun struct{}

// Main answers until standard input ends.
func Main(p *program.Program) {
	program.ManageMemory()
	host.Connect(strings.NewReader(""), io.Discard, io.Discard)
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var r Request
		if requests.Decode(&r) != nil || answers.Encode(count(p, r)) != nil {
			return
		}
	}
}

func count(p *program.Program, r Request) (a Answer) {
	a.Steps = make([]int64, r.Definitions)
	pauses := 0
	host.Probe = func(args []value.Value) value.Value {
		switch at, _ := args[0].Int64(); {
		case at == Pause:
			pauses++
		case at == Resume:
			pauses--
		case a.Spent == r.Budget:
			panic(overrun{})
		default:
			if a.Spent++; at != Uncounted && pauses == 0 {
				a.Steps[at]++
			}
		}
		return value.True
	}
	defer func() {
		cause := recover()
		if _, a.Overrun = cause.(overrun); cause != nil && !a.Overrun {
			panic(cause)
		}
	}()
	host.Seed(1)
	_, err := sym.New(sym.Options{Ground: true}).Run(func(c *sym.Context) value.Value {
		return p.Entries[0].Run(c, []value.Value{value.Int(r.Size)})
	})
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		a.Fault, a.TooLarge = p.Source.Locate(failure).Error(), fault.IsTooLarge(err)
	}
	return a
}
