// Package fast runs the code that package native generates: guards, successors and
// properties, computed straight on packed states.
//
// That code decides a case only if the compiled spec would give the same result with no
// fault. It leaves every other case to the general path, which is the Model given here.
package fast

import (
	"math/bits"
	"slices"

	"pvsgo/analysis/explore/kernel/search"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// Code is what is generated for one model.
type Code struct {
	Width, Slots int
	Most         int       // successors that Expand may add itself
	Constants    [][]int64 // the first cells of each Heap, as operands of Cell
	// Effects has, for each instance that Fire applies itself, two words for each of a state: the bits to clear, and to set.
	Effects [][]uint64
	Expand  []func(w *Worker, state []uint64)       // between them, every instance in order
	Tests   []func(w *Worker, state []uint64) int64 // by property: 0, 1 or Undecided
}

// Undecided is what a test gives if it leaves the answer to the general path.
const Undecided = -1

// Linked is the code in this program, or nil. A generated file sets it.
var Linked *Code

// A Model is one worker's general path.
type Model interface {
	// Successors appends to out those of one instance, if it is enabled.
	Successors(instance int, state []uint64, out *search.Successors)
	// Value and Number convert the contents of an interned slot, whose type is Type.
	Value(slot int, number uint64) value.Value
	Number(slot int, v value.Value) uint64
	Type(slot int) *types.Type
}

// A Worker serves one goroutine. Its fields are for generated code.
type Worker struct {
	Heap
	States []uint64 // the buffer of successors, with room for Code.Most more
	Labels []uint32
	Count  int // of successors in the buffer

	code *Code
	out  *search.Successors
	_    [64]byte // keeps workers out of each other's cache lines
}

// NewWorker returns a worker that runs c.
func (c *Code) NewWorker(model Model) *Worker {
	w := &Worker{code: c}
	w.reset(c, model)
	return w
}

// Expand appends the successors of state to out, in the order of their instances, which label them.
func (w *Worker) Expand(state []uint64, out *search.Successors) {
	w.trim()
	w.out = out
	w.borrow()
	for _, expand := range w.code.Expand {
		expand(w, state)
	}
	w.giveBack()
}

// Test returns whether a property holds in state, unless that is left to the general path.
func (w *Worker) Test(property int, state []uint64) (holds, decided bool) {
	w.trim()
	result := w.code.Tests[property](w, state)
	return result == 1, result != Undecided
}

// Leave has the general path add the successors of the instances from first to last.
func (w *Worker) Leave(first, last int, state []uint64) {
	w.giveBack()
	for instance := first; instance <= last; instance++ {
		w.model.Successors(instance, state, w.out)
	}
	w.borrow()
}

// Fire adds the successors of the instances first + i, for each bit i that is set in enabled.
func (w *Worker) Fire(first int, enabled uint64, state []uint64) {
	effects, states, labels, n := w.code.Effects, w.States, w.Labels, w.Count
	for ; enabled != 0; enabled &= enabled - 1 {
		instance := first + bits.TrailingZeros64(enabled)
		switch effect := effects[instance]; len(effect) {
		case 0:
			w.Count = n
			w.Leave(instance, instance, state)
			states, labels, n = w.States, w.Labels, w.Count
			continue
		case 2:
			states[n] = state[0]&^effect[0] | effect[1]
		case 4:
			states[2*n], states[2*n+1] = state[0]&^effect[0]|effect[1], state[1]&^effect[2]|effect[3]
		default:
			next := states[n*len(state):][:len(state)]
			for i, word := range state {
				next[i] = word&^effect[2*i] | effect[2*i+1]
			}
		}
		labels[n] = uint32(instance)
		n++
	}
	w.Count = n
}

func (w *Worker) borrow() {
	out, most := w.out, w.code.Most
	if room := most * w.code.Width; cap(out.States)-len(out.States) < room || cap(out.Labels)-len(out.Labels) < most {
		out.States, out.Labels = slices.Grow(out.States, room), slices.Grow(out.Labels, most)
	}
	w.States, w.Labels, w.Count = out.States[:cap(out.States)], out.Labels[:cap(out.Labels)], len(out.Labels)
}

func (w *Worker) giveBack() {
	w.out.States, w.out.Labels = w.out.States[:w.Count*w.code.Width], w.out.Labels[:w.Count]
}

func (w *Worker) trim() {
	if len(w.Words) > maxWords {
		w.reset(w.code, w.model)
	}
}

// Bit returns 1 for true and 0 for false.
func Bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// FloorDiv returns floor(a / b), for b > 0.
func FloorDiv(a, b int64) int64 { return a/b + (a%b)>>63 }

// Mod returns a - b * floor(a / b), for b > 0.
func Mod(a, b int64) int64 { return a%b + b&((a%b)>>63) }
