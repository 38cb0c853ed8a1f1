// Package passes turns the IR that lowering builds into IR that is ready to run fast.
package passes

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"pvsgo/translate/ir"
	"pvsgo/translate/passes/control"
	"pvsgo/translate/passes/ownership"
	"pvsgo/translate/passes/pack"
	"pvsgo/translate/passes/pin"
	"pvsgo/translate/passes/precompute"
	"pvsgo/translate/passes/ranges"
	"pvsgo/translate/passes/represent"
	"pvsgo/translate/passes/simplify"
	"pvsgo/translate/passes/specialise"
	"pvsgo/translate/passes/split"
	"pvsgo/translate/passes/wrap"
)

// Mode says what the entries do with unknowns.
type Mode uint8

// The modes.
const (
	Ground   Mode = iota // reaching an unknown is a fault
	Symbolic             // an entry that may reach one takes the general form
	Both                 // the entries stay ground, and their general forms follow them
	General              // every entry takes the general form, for a caller that keeps its values between calls
)

// Options control a run of the passes.
type Options struct {
	Mode   Mode
	Skip   []string  // optional passes to leave out, by name
	Dump   io.Writer // if set, gets the program after each pass
	Verify bool      // check the IR after each pass
	Native bool      // the program is for the emitter: run the passes that help only native code
	Check  bool      // for lowering: test predicate subtypes and measures at run time
	// AsWritten keeps each decision and each call of the spec, for the interpreter to follow.
	AsWritten bool
}

type pass struct {
	name string
	kind kind
	run  func(*run)
}

// reshapes reports whether the pass may merge, move or remove a decision or a call.
func (p pass) reshapes() bool {
	return p.kind != required || p.name == "control" || p.name == "tailcalls" || p.name == "quantifiers"
}

type kind uint8

const (
	required kind = iota
	optional
	native // optional, and run only under Options.Native
)

// table lists the passes in order. No value depends on an optional one.
func table() []pass {
	return []pass{
		// Keeps a quantifier's body from becoming a table.
		{"predicates", required, eachFunc(freePredicates)},
		// Makes aggregate types that meet one type, so that no list or array is ever converted.
		{"unify", required, func(r *run) { represent.Unify(r.Program) }},
		// Marks what must happen once and in order.
		{"effects", required, func(r *run) { r.MarkEffects() }},
		// Gives a symbolic entry a word form, which serves until an unknown cell is read.
		{"holes", native, (*run).makeHoledForms},
		// Binding time: gives the general form to what an unknown can reach.
		{"forms", required, func(r *run) { chooseForms(r.Program, r.Mode) }},
		// Turns the uninterpreted functions in a package's ground forms into ordered calls of Go bindings.
		{"bind", required, (*run).bindSymbols},
		// Keeps bit vectors of one constant width as numbers in ground code.
		{"bits", optional, func(r *run) { pack.Run(r.Program) }},
		// Takes a copy of the entries through the table, as their word forms.
		{"words", native, (*run).makeWordForms},
		// Turns bounded FORALL and EXISTS into loops.
		{"quantifiers", required, eachFunc(loopQuantifiers)},
		// Gives a recursion of the form x + f(...) a running total, so that it becomes a loop.
		{"sums", optional, eachFunc(accumulateSums)},
		// Narrows each parameter, field and cell to the numbers that enter it.
		{"slots", optional, func(r *run) { represent.Narrow(r.Program, r.inWords) }},
		// Tests each number that enters a narrower slot. Later passes trust only slots.
		{"checks", required, eachFunc(represent.Check)},
		// Finds the parts of a loop's state that a symbolic run keeps concrete.
		{"control", required, func(r *run) { control.Run(r.Program) }},
		// Has tailcalls turn cons(x, f(l)) into a loop, and ownership build datatype values in dead cells.
		{"recycle", native, func(r *run) { r.recycling = true }},
		// Turns tail calls into loops.
		{"tailcalls", required, func(r *run) { eachFunc(func(f *ir.Func) { loopTailCalls(f, r.recycling) })(r) }},
		// Turns a function that loops, over at most 1,024 values, into a constant table of scalars or lists.
		// Has other costly constant arrays keep each cell that is read.
		{"precompute", native, func(r *run) { precompute.Run(r.Program, r.Funcs()) }},
		// Inlines, folds constants, and applies a curried call where its closure is chosen.
		{"inline", optional, func(r *run) { simplifyAll(r.Program, true, nil) }},
		// Carries records through branches and loops as separate variables.
		{"explode", optional, func(r *run) { simplifyAll(r.Program, false, simplify.Explode) }},
		// Compiles a machine's program to control flow.
		{"specialise", native, (*run).compilePrograms},
		// Takes a field round a branch that leaves it as it is.
		{"bypass", native, eachFunc(simplify.BypassBranches)},
		// Bounds each number, and removes checks that cannot fail.
		{"ranges", optional, eachFunc(func(f *ir.Func) { simplify.Sweep(f.Body); ranges.Run(f) })},
		// Folds what the ranges decided.
		{"tidy", optional, func(r *run) { simplifyAll(r.Program, false, nil) }},
		// Computes modulo 2^64, with shifts and rotations, where only a word of the result matters.
		{"wrap", native, eachFunc(wrap.Run)},
		// Removes what nothing uses.
		{"sweep", required, eachFunc(func(f *ir.Func) { simplify.Sweep(f.Body) })},
		// Delays an update past the reads of the old table.
		{"sink", optional, eachFunc(func(f *ir.Func) { simplify.Sink(f.Body) })},
		// Stores each field of a wide record as soon as it is computed.
		{"fill", native, eachFunc(func(f *ir.Func) { simplify.FillEarly(f.Body) })},
		// Turns a long literal into text that is read at start-up, and cuts a huge function into parts.
		{"split", native, eachFunc(split.Run)},
		// Finds the updates that can overwrite their table.
		{"ownership", optional, func(r *run) { ownership.Run(r.Program, r.recycling) }},
		// Protects the source of every other update.
		{"copies", required, eachFunc(func(f *ir.Func) { ownership.ShareTheRest(f.Body) })},
		// Gives an inner loop a second copy that indexes its arrays as plain slices.
		{"pin", native, func(r *run) { pin.Run(r.Program, r.hot()) }},
	}
}

// Optional lists the passes that Options.Skip may name. No result depends on them.
func Optional() (names []string) {
	for _, pass := range table() {
		if pass.kind != required {
			names = append(names, pass.name)
		}
	}
	return names
}

// A run is one trip through the table.
type run struct {
	*ir.Program
	Options
	recycling bool                  // tailcalls builds datatype values from the outside in, and ownership reuses their cells
	inWords   bool                  // the entries are word forms
	inHoles   bool                  // and are to have holes
	words     map[*ir.Func]*ir.Func // the word forms of the entries, until they join the program
	holed     map[int]*ir.Func      // the word forms with holes, by the place of their entries
	inner     []*ir.Program         // of both kinds
	listing   *specialise.Listing   // gets the program of a package's machine
	err       error
}

// Run rewrites p. An error is its Refusal, or a fault in a pass, which only Options.Verify finds.
func Run(p *ir.Program, o Options) error {
	if p.Refusal != nil {
		return p.Refusal
	}
	return (&run{Program: p, Options: o}).all()
}

func (r *run) all() error {
	typed := false
	for _, pass := range table() {
		typed = typed || pass.name == "checks"
		if pass.kind != required && slices.Contains(r.Skip, pass.name) || pass.kind == native && !r.Native || r.AsWritten && pass.reshapes() {
			continue
		}
		pass.run(r)
		if r.Dump != nil {
			fmt.Fprintf(r.Dump, "== after %s\n%s", pass.name, r.Program)
		}
		if r.Verify && r.err == nil {
			r.err = verify(r.Program, typed)
		}
		if r.err != nil {
			return fmt.Errorf("after pass %s: %w", pass.name, r.err)
		}
	}
	for entry, words := range r.words {
		entry.Words = words
	}
	for i, words := range r.holed {
		r.Entries[i].Words = words
	}
	for _, inner := range r.inner {
		maps.Copy(r.Tables, inner.Tables)
		maps.Copy(r.Recycled, inner.Recycled)
	}
	return nil
}

// hot lists the functions that are worth more code: not those that run only when a word form fails.
func (r *run) hot() []*ir.Func {
	return ir.Reachable(slices.DeleteFunc(r.Roots(), func(f *ir.Func) bool { return r.words[f] != nil })...)
}

func eachFunc(rewrite func(*ir.Func)) func(*run) {
	return func(r *run) {
		for _, f := range r.Funcs() {
			rewrite(f)
		}
	}
}

func simplifyAll(p *ir.Program, inlining bool, prepare func(*ir.Block)) {
	z := simplify.New(p, inlining)
	for _, f := range p.Funcs() {
		if prepare != nil {
			prepare(f.Body)
		}
		z.Func(f)
	}
}
