// Package machine runs the step function of a generated package, in place across calls.
//
// Vocabulary:
//
//   - S is the state as Go code sees it, with exact numbers. W is its word form, which
//     is quicker, and whose steps fault when a number outgrows a word. I holds a step's inputs.
//   - The base is the latest state that has been shared, so that no step can have changed it.
//   - A step that faults may have overwritten part of the state. To rewind is to start
//     from the base, and take again the steps that have succeeded since. Their calls of bound
//     Go functions are answered from the Tape. A step with any other effect is never taken
//     again, so the base moves up before each.
//   - A quick step is generated code that Step tries first. It works on Core.Words, never
//     faults, and leaves whatever is unusual to Core.Run.
package machine

import (
	"errors"
	"fmt"
	"sync"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/table"
)

// minLog is the fewest inputs and answers that are logged before the base moves up.
const minLog = 4096

// A Form is the step function on one representation of the state.
type Form[T, I any] struct {
	Step  func(T, I) T
	Run   func(int64, T, I) T
	Share func(T)
	// Own returns a shared state with copies of its arrays, and how many cells those have.
	Own func(T) (T, int64)
}

// Own replaces a shared array with a copy, if it can be copied, and returns how many cells that took.
func Own[T any](array **table.Table[T]) int64 {
	if *array = table.Own(*array); (*array).IsShared() {
		return 0
	}
	return table.Size(*array)
}

// Code is what a generated package tells about its step function.
type Code[S, W, I any] struct {
	Source      fault.Source
	AdmitState  func(S) // each checks and shares what comes from Go code
	AdmitInputs func(I)
	Deliver     func(S) S // makes a shared state ready for Go code

	Exact     Form[S, I]
	Words     Form[W, I] // its Step is nil if there is no word form
	ToWords   func(S) W
	FromWords func(W) S
	Constants func() // computes those that a quick step reads

	InPlace bool // a step may overwrite part of the state
	Logs    bool // and a rewind needs its inputs, or the answers of its bound functions
	Effects bool // a step may not be taken twice, unless it Logs
}

// An Entry of the log is some steps with the same inputs.
type Entry[I any] struct {
	Inputs I
	Count  int64
}

// A Snapshot is a shared state.
type Snapshot[S, W, I any] struct {
	code    *Code[S, W, I]
	exact   S
	words   W
	inWords bool
	steps   int64
}

// A Core is a running machine. Only generated code uses its fields.
type Core[S, W, I any] struct {
	Words   W
	Steps   int64
	Quick   bool // a quick step may be taken
	Pinned  bool // and the pointers that generated code keeps to the cells of Words are good
	InWords bool // the state is Words, not Exact
	Log     []Entry[I]
	Exact   S

	code     *Code[S, W, I]
	base     Snapshot[S, W, I]
	logLimit int64
	torn     bool // a step has begun and not ended
	primed   bool // the constants have been computed

	Tape Tape // further up, it made a quick step a tenth slower

	_ [0]sync.Mutex // so that go vet reports a copy, which would share the arrays
}

// ErrGaveUp is how a quick step leaves the step to Core.Run. No caller of Step sees it.
var ErrGaveUp = errors.New("the quick step gave up")

var errUnmade = errors.New("the machine was not made by NewMachine")

// Start puts c in the state s.
func (c *Core[S, W, I]) Start(code *Code[S, W, I], s S) (err error) {
	defer code.Source.Recover(&err)
	code.AdmitState(s)
	c.code, c.primed = code, code.Constants == nil || fault.Catch(code.Constants) == nil
	c.load(Snapshot[S, W, I]{code: code, exact: s})
	c.preferWords()
	c.own()
	return nil
}

func (c *Core[S, W, I]) load(s Snapshot[S, W, I]) {
	c.base, c.Exact, c.Words, c.Steps, c.torn = s, s.exact, s.words, s.steps, false
	c.InWords, c.Quick, c.Pinned = s.inWords, s.inWords && c.primed, false
	clear(c.Log)
	c.Log = c.Log[:0]
	c.Tape.erase()
}

// preferWords moves from the base, which is the state, to its word form if it has one.
func (c *Core[S, W, I]) preferWords() {
	if c.InWords || c.code.Words.Step == nil {
		return
	}
	if words, fits := fault.Attempt(func() W { return c.code.ToWords(c.Exact) }); fits {
		c.code.Words.Share(words)
		c.load(Snapshot[S, W, I]{code: c.code, words: words, inWords: true, steps: c.Steps})
	}
}

// own makes the arrays of the state, which is shared, writable at once.
func (c *Core[S, W, I]) own() {
	var cells int64
	if c.InWords {
		c.Words, cells = c.code.Words.Own(c.Words)
	} else {
		c.Exact, cells = c.code.Exact.Own(c.Exact)
	}
	c.logLimit = max(minLog, cells) // so the copying comes to a cell for each step
}

// Snapshot shares the state, which makes it the base.
func (c *Core[S, W, I]) Snapshot() Snapshot[S, W, I] {
	switch {
	case c.code == nil:
		return c.base
	case c.InWords:
		c.code.Words.Share(c.Words)
	default:
		c.code.Exact.Share(c.Exact)
	}
	c.load(Snapshot[S, W, I]{c.code, c.Exact, c.Words, c.InWords, c.Steps})
	return c.base
}

// Restore puts c in the state of s.
func (c *Core[S, W, I]) Restore(s Snapshot[S, W, I]) error {
	switch {
	case c.code == nil:
		return errUnmade
	case s.code == nil:
		return errors.New("the snapshot was not taken from a machine")
	}
	c.load(s)
	return nil
}

// Steps returns how many steps led to s.
func (s Snapshot[S, W, I]) Steps() int64 { return s.steps }

// State returns s with exact numbers.
func (s Snapshot[S, W, I]) State() S {
	if s.code == nil {
		return s.exact
	}
	if s.inWords {
		s.exact = s.code.FromWords(s.words)
	}
	return s.code.Deliver(s.exact)
}

// Run takes count steps, and stops before one that fails.
func (c *Core[S, W, I]) Run(count int64, inputs I) error {
	c.Pinned = false
	switch {
	case c.code == nil:
		return errUnmade
	case count < 0:
		return fmt.Errorf("cannot take %d steps", count)
	case c.code.Effects:
		return c.runOnce(count, inputs)
	}
	c.boundLog()
	err := c.try(count, inputs)
	if !c.torn {
		return err
	}
	// The fault may be only the word form's.
	wasInWords := c.InWords
	if c.rewind(); wasInWords {
		if err = c.try(count, inputs); err == nil {
			return nil
		}
		c.rewind()
	}
	if count > 1 { // find the step that fails
		for err = nil; err == nil && count > 0; count-- {
			err = c.try(1, inputs)
		}
		c.rewind()
	}
	c.preferWords()
	return err
}

// boundLog moves the base up if the log is full.
func (c *Core[S, W, I]) boundLog() {
	if c.code.Logs && int64(len(c.Log))+c.Tape.length >= c.logLimit {
		c.Snapshot()
		c.own()
	}
}

// runOnce is Run for a step with effects, none of which may happen twice.
func (c *Core[S, W, I]) runOnce(count int64, inputs I) (err error) {
	defer func() { // also if a Go function that the step calls has panicked
		if c.torn {
			c.rewind()
		}
	}()
	for ; count > 0 && err == nil; count-- {
		if c.code.InPlace && !c.code.Logs {
			c.Snapshot()
		}
		c.boundLog()
		err = c.try(1, inputs)
	}
	return err
}

// try takes the steps. If the inputs are admitted and a step fails, it leaves c torn.
func (c *Core[S, W, I]) try(count int64, inputs I) (err error) {
	code := c.code
	defer code.Source.Recover(&err)
	code.AdmitInputs(inputs)
	c.torn = true
	if c.InWords {
		c.Words = code.Words.advance(count, c.Words, inputs)
	} else {
		c.Exact = code.Exact.advance(count, c.Exact, inputs)
	}
	c.torn, c.Steps = false, c.Steps+count
	if code.Logs {
		c.Log = append(c.Log, Entry[I]{inputs, count})
	}
	return nil
}

func (f *Form[T, I]) advance(count int64, state T, inputs I) T {
	if count == 1 {
		return f.Step(state, inputs)
	}
	return f.Run(count, state, inputs)
}

// rewind leaves c in the exact form of the state after its last good step, and makes that the base.
func (c *Core[S, W, I]) rewind() {
	if !c.code.InPlace {
		c.Snapshot()
	}
	state, log := c.base.State(), c.Log
	if !c.code.Logs && c.Steps > c.base.steps {
		log = []Entry[I]{{Count: c.Steps - c.base.steps}}
	}
	c.Tape.Playing = true
	for _, entry := range log {
		state = c.code.Exact.advance(entry.Count, state, entry.Inputs)
	}
	c.code.Exact.Share(state)
	c.load(Snapshot[S, W, I]{code: c.code, exact: state, steps: c.Steps})
}
