// Package specialise compiles a machine's program: where a loop fetches and
// dispatches on instructions that are known at compile time, it removes the fetch,
// the decoding and the dispatch, and leaves the program as control flow.
//
// The loop's own body stays, and the compiled program goes in front of it as an inner
// loop that takes any number of steps, possibly none. That loop gives up whenever it
// meets anything else: an address that was not compiled, an instruction that has
// been overwritten, the end of the run. The body then takes one step, and tries again.
// So no result depends on which instructions were compiled, or on a guess being right.
//
// A head is an address that can be reached in several ways. The inner loop switches
// on the heads, and each runs in line until it reaches another.
package specialise

import (
	"maps"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/precompute"
	"pvsgo/translate/passes/simplify"
)

// The budget for one machine. Go's time to compile a function grows faster than its size.
const (
	maxInstructions = 400
	maxStatements   = 4000
	maxRun          = 24 // instructions in line from one head
)

// A Guess tells what to expect of a program that is an argument.
type Guess struct {
	Likely   *ir.Func // if not nil, a constant that serves as a guess at any parameter of its type
	MayFault bool     // a needless fault does no harm, so instructions may be read before they are reached
	Listing  *Listing // if not nil, gets the program that the function Runner runs
	Runner   *ir.Func
}

// Run compiles the programs of the machines in funcs, which are listed callees first.
func Run(p *ir.Program, funcs []*ir.Func, guess Guess) {
	// A program is usually made by some caller of the function that runs it.
	waiting := map[*ir.Func]bool{}
	z := simplify.Expanding(p, func(f *ir.Func) bool { return waiting[f] })
	for _, f := range funcs {
		if f.General {
			continue
		}
		if f.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Call && waiting[s.Func] }) {
			expanded := f.Clone()
			if z.Func(expanded); compileMachine(p, expanded, z, guess) == compiled {
				f.Body = expanded.Body
			} else {
				waiting[f] = !f.Recursive()
			}
			continue
		}
		waiting[f] = compileMachine(p, f, z, guess) == needsProgram && !f.Recursive()
	}
}

type outcome uint8

const (
	noMachine outcome = iota
	needsProgram
	compiled
)

// compileMachine compiles the first machine of f.
func compileMachine(p *ir.Program, f *ir.Func, z *simplify.Simplifier, guess Guess) outcome {
	var m *machine
	starts := map[*ir.Var]*ir.Var{}
	f.Body.Walk(func(s *ir.Stmt) {
		if s.Op == ir.Loop && m == nil {
			if m = detect(s, p.Tables); m == nil {
				for i, param := range s.Blocks[0].Params {
					starts[param] = s.Args[i]
				}
			}
		}
	})
	if m == nil {
		return noMachine
	}
	m.starts = starts
	m.Guess = guess
	program := readProgram(m)
	if program == nil {
		return needsProgram
	}
	program.foldCounts(m)
	u := &unroller{machine: m, program: program, simplifier: z, steps: map[int64]*ir.Block{}, entries: map[int64]int{}, expected: map[int64][]expectation{}}
	if !u.compile() {
		return needsProgram
	}
	if guess.Listing != nil && (f == guess.Runner || guess.Runner.Body.Has(func(s *ir.Stmt) bool { return s.Func == f })) {
		u.list(f, guess.Listing)
	}
	u.install()
	insertBefore(f.Body, m.loop, u.before.Stmts)
	z.Func(f)
	return compiled
}

type unroller struct {
	*machine
	program    *program
	simplifier *simplify.Simplifier
	flags      map[int]int64 // by parameter
	steps      map[int64]*ir.Block
	entries    map[int64]int // how many ways lead to each address
	size       int
	cut        []int64 // heads that were made to end a long run

	expected map[int64][]expectation // by address
	pending  []expectation           // of the head that is being unrolled
	before   ir.Block                // what goes in front of the loop
}

func (u *unroller) compile() bool {
	u.findFlags()
	u.explore(u.program.start)
	// What follows the code so far is reached by a return or a computed jump, unless it is mere filling.
	filling := u.program.at(u.loop.Blocks[0].Params[u.pc].Type.Hi.Int64())
	for grown := true; grown && u.hasComputedJump(); {
		grown = false
		for _, pc := range slices.Sorted(maps.Keys(u.steps)) {
			next := pc + u.stride()
			if u.entries[next] == 0 && !slices.EqualFunc(u.program.at(next), filling, value.Value.Same) {
				u.explore(next)
				grown = grown || u.steps[next] != nil
			}
		}
	}
	return len(u.steps) >= 2
}

func (u *unroller) hasComputedJump() (found bool) {
	for _, step := range u.steps {
		leaves(step, func(_ *ir.Block, jump *ir.Stmt) {
			_, known := u.target(jump)
			found = found || !known && u.running(jump)
		})
	}
	return found
}

// stride returns the least distance between two instructions.
func (u *unroller) stride() int64 {
	addresses := slices.Sorted(maps.Keys(u.steps))
	least := int64(1)
	for i := 1; i < len(addresses); i++ {
		if gap := addresses[i] - addresses[i-1]; i == 1 || gap < least {
			least = gap
		}
	}
	return least
}

// explore compiles the instructions that root leads to, nearest first, and makes root a head.
func (u *unroller) explore(root int64) {
	u.entries[root] += 2
	domain := u.loop.Blocks[0].Params[u.pc].Type
	for queue := []int64{root}; len(queue) > 0 && len(u.steps) < maxInstructions && u.size < maxStatements; queue = queue[1:] {
		pc := queue[0]
		instruction := u.program.at(pc)
		if instruction == nil || pc < domain.Lo.Int64() || pc > domain.Hi.Int64() {
			continue
		}
		step := u.stepAt(pc, instruction)
		if step == nil {
			continue
		}
		u.steps[pc], u.size = step, u.size+step.Size()
		leaves(step, func(_ *ir.Block, jump *ir.Stmt) {
			if next, known := u.target(jump); known {
				if u.entries[next]++; u.entries[next] == 1 {
					queue = append(queue, next)
				}
			}
		})
	}
}

// install puts the compiled program in front of the loop's body.
func (u *unroller) install() {
	body, pos := u.loop.Blocks[0], u.loop.Pos
	inner := &ir.Block{Params: ir.Like(body.Params, nil)}
	state := inner.Params
	dispatch := &ir.Stmt{Op: ir.Switch, Args: []*ir.Var{state[u.pc]}, Pos: pos}
	heads := slices.DeleteFunc(slices.Sorted(maps.Keys(u.steps)), func(pc int64) bool { return u.entries[pc] == 1 })
	for fuel := u.fuel(); len(heads) > 0; heads = heads[1:] {
		run := &ir.Block{}
		length := u.unroll(run, heads[0], state, 1)
		heads, u.cut = append(heads, u.cut...), nil
		if fuel >= 0 { // one test here decides the test of each step
			guard := &ir.Block{}
			var low *ir.Var
			if len(u.pending) > 0 {
				low, u.pending = guard.Emit(pos, ir.LessEq, types.Boolean, state[fuel], u.reserve(&u.before, length, u.pending)), nil
			} else {
				low = guard.Emit(pos, ir.Less, types.Boolean, state[fuel], precompute.Literal(guard, value.Int(int64(length)), types.Int))
			}
			run = guard.End(&ir.Stmt{Op: ir.If, Args: []*ir.Var{low}, Blocks: []*ir.Block{{Results: slices.Clone(state)}, run}, Pos: pos}, state)
		}
		dispatch.Cases, dispatch.Blocks = append(dispatch.Cases, []int{int(heads[0])}), append(dispatch.Blocks, run)
	}
	dispatch.Cases, dispatch.Blocks = append(dispatch.Cases, nil), append(dispatch.Blocks, &ir.Block{Results: slices.Clone(state)})
	inner.End(dispatch, state)

	// The inner loop starts only while the machine runs, and then its flags stay as they are.
	outer := ir.Like(body.Params, nil)
	attempt := new(ir.Block).End(&ir.Stmt{Op: ir.Loop, Args: slices.Clone(outer), Blocks: []*ir.Block{inner}, Proved: true, Pos: pos}, state)
	for _, i := range slices.Sorted(maps.Keys(u.flags)) {
		test := &ir.Block{}
		runs := test.Emit(pos, ir.Equal, types.Boolean, outer[i], test.Int(pos, outer[i].Type, u.flags[i]))
		ways := []*ir.Block{attempt, {Results: slices.Clone(outer)}}
		attempt = test.End(&ir.Stmt{Op: ir.If, Args: []*ir.Var{runs}, Blocks: ways, Pos: pos}, state)
	}
	after := ir.Renaming{}
	for i, param := range body.Params {
		after[param] = attempt.Results[i]
	}
	after.Apply(body)
	body.Params, body.Stmts = outer, append(attempt.Stmts, body.Stmts...)
}

// unroll adds to b the instruction at pc and those that only it leads to. It returns the longest run.
func (u *unroller) unroll(b *ir.Block, pc int64, state []*ir.Var, depth int) (length int) {
	step, names := u.steps[pc], ir.Renaming{}
	u.pending = append(u.pending, u.expected[pc]...)
	for i, param := range step.Params {
		names[param] = state[i]
	}
	b.Stmts = append(b.Stmts, names.Clone(&ir.Block{Stmts: step.Stmts}).Stmts...)
	return u.link(b, depth)
}

// link makes the tree b yield states, and follows its jumps.
func (u *unroller) link(b *ir.Block, depth int) (length int) {
	last, params := b.Last(), u.loop.Blocks[0].Params
	length = depth
	if last.Op != ir.Continue {
		for _, inner := range last.Blocks {
			length = max(length, u.link(inner, depth))
		}
		b.End(last, params)
		return length
	}
	next, known := u.target(last)
	inLine := known && u.steps[next] != nil && u.entries[next] == 1
	if inLine && depth == maxRun {
		u.entries[next], u.cut, inLine = 2, append(u.cut, next), false
	}
	switch {
	case inLine:
		b.Stmts = b.Stmts[:len(b.Stmts)-1]
		return u.unroll(b, next, last.Args, depth+1)
	case u.running(last):
		b.End(last, params)
	default:
		b.Stmts, b.Results = b.Stmts[:len(b.Stmts)-1], last.Args
	}
	return length
}
