// Command stackmachine runs the program MIN on the machine that stack_machine.pvs
// specifies: first on numbers, and then on memories that are unknown.
//
// With pvsgo on PATH, run it with
//
//	go generate && go run .
package main

//go:generate pvsgo gen least.pvs boot run answer MEM FALLING -o machine

import (
	"fmt"
	"log"

	"example.com/stackmachine/machine"
	"example.com/stackmachine/pvsrt/decide"
	"example.com/stackmachine/pvsrt/num"
	"example.com/stackmachine/pvsrt/sym"
	"example.com/stackmachine/pvsrt/value"
)

const (
	memorySize = 32
	firstCell  = 6 // MIN uses the cells below for itself
	maxSteps   = 1000
)

func main() {
	fmt.Println("least of 40, 17, 23, 8, 15 in cells 6..10:", concrete(40, 17, 23, 8, 15))

	strategy := decide.Default()
	defer decide.Close(strategy)
	c := machine.NewContext(sym.Options{Strategy: strategy})
	fmt.Println("least of MEM in cells 6..7:", symbolic(c, must(machine.MemSymbolic(c)), 7))
	// Z3 finds the answer from the axiom. Without Z3 it stays a term.
	fmt.Println("least of FALLING in cells 6..8:", symbolic(c, must(machine.FallingSymbolic(c)), 8))
}

// concrete returns the address of the least of values.
func concrete(values ...int64) num.Num {
	cells := make([]num.Num, memorySize)
	for i, v := range values {
		cells[firstCell+i] = num.Int(v)
	}
	state := must(machine.Boot(machine.NewBootMemory(cells...), firstCell, int64(firstCell+len(values)-1)))
	state = must(machine.Run(num.Int(maxSteps), state))
	return must(machine.Answer(state))
}

// symbolic returns the address of the least cell of memory up to lastCell, as a PVS term.
func symbolic(c *sym.Context, memory value.Value, lastCell int64) value.Value {
	state := must(machine.BootSymbolic(c, memory, value.Int(firstCell), value.Int(lastCell)))
	state = must(machine.RunSymbolic(c, value.Int(maxSteps), state))
	return must(machine.AnswerSymbolic(c, state))
}

func must[T any](result T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return result
}
