// Package driver is the main function of a build that holds many programs. Unlike
// package program, it gives each entry its own arguments, and goes on after a fault.
package driver

import (
	"encoding/json"
	"errors"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/program"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// A Call asks for the value of an entry.
type Call struct {
	Entry    int
	Args     []string // in PVS syntax
	Symbolic bool
}

// Faulted starts the answer to a call that raised a fault.
const Faulted = "fault: "

// Answer returns the text of a value, or of the fault that came instead. It passes any other error on.
func Answer(text string, err error) (string, error) {
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		return Faulted + failure.Error(), nil
	}
	return text, err
}

// NewContext returns the context of one call.
func NewContext(symbolic bool) *sym.Context {
	if !symbolic {
		return sym.New(sym.Options{Ground: true})
	}
	strategy, _ := decide.ByName("assert") // it is built in
	return sym.New(sym.Options{Strategy: strategy})
}

// Main reads a list of Calls, and writes the answer to each, all as JSON.
func Main(p *program.Program) {
	var calls []Call
	must(json.NewDecoder(os.Stdin).Decode(&calls))
	progress := Watch(10 * time.Second)
	out := json.NewEncoder(os.Stdout)
	for _, call := range calls {
		progress()
		answer, err := Answer(run(p.Entries[call.Entry], call))
		must(err)
		must(out.Encode(answer))
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func run(entry program.Entry, call Call) (string, error) {
	args := make([]value.Value, len(call.Args))
	for i, word := range call.Args {
		var err error
		if args[i], err = value.Read(entry.Params[i].Type, word); err != nil {
			return "", err
		}
	}
	v, err := NewContext(call.Symbolic).Run(func(c *sym.Context) value.Value { return c.Normal(entry.Run(c, args)) })
	if err != nil {
		return "", err
	}
	return v.String(), nil
}

// Watch ends the process, with its stacks, if its work runs away. Each call of the result allows it patience anew.
// It counts its own turns, which a busy machine slows as it does the work.
func Watch(patience time.Duration) (progress func()) {
	const tick, mostBytes = 10 * time.Millisecond, 4 << 30
	var ticks atomic.Int64
	go func() {
		memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
		for ticks.Add(1) < int64(patience/tick) {
			time.Sleep(tick)
			if metrics.Read(memory); memory[0].Value.Uint64() > mostBytes {
				break
			}
		}
		debug.SetTraceback("all")
		panic("the work takes too much time or memory")
	}()
	return func() { ticks.Store(0) }
}
