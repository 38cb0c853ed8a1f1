package specialise

import (
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/precompute"
)

// A step is a machine's loop body as a tree: each block yields nothing, and ends in
// a fault, in a branch, or in a Continue. A Continue with this Index gives up, and
// hands the state to the loop's own body.
const giveUp = 1

// maxDuplicated is the most statements that are copied into each branch to expose a jump.
const maxDuplicated = 60

// asStep makes b, a copy of a loop's body with the given parameters, a step.
// It reports false if the loop continues from the middle of a block.
func asStep(b *ir.Block, params []*ir.Var) bool {
	b.Results = nil
	at := slices.IndexFunc(b.Stmts, (*ir.Stmt).Continues)
	if at < 0 { // the loop ends here, which its own body will find again
		b.Stmts = []*ir.Stmt{{Op: ir.Continue, Index: giveUp, Args: slices.Clone(params)}}
		return true
	}
	if slices.ContainsFunc(b.Stmts[at+1:], (*ir.Stmt).Continues) {
		return false
	}
	b.Stmts = b.Stmts[:at+1]
	b.Last().Dsts = nil
	return !slices.ContainsFunc(b.Last().Blocks, func(inner *ir.Block) bool { return !asStep(inner, params) })
}

// leaves visits the blocks of a step that end in a Continue.
func leaves(b *ir.Block, visit func(leaf *ir.Block, jump *ir.Stmt)) {
	if last := b.Last(); last != nil && last.Op == ir.Continue {
		visit(b, last)
	} else if last != nil && last.Branches() {
		for _, inner := range last.Blocks {
			leaves(inner, visit)
		}
	}
}

// stepAt returns the step of the machine for one instruction, or nil.
func (u *unroller) stepAt(pc int64, instruction []value.Value) *ir.Block {
	names := ir.Renaming{}
	step := names.Clone(u.loop.Blocks[0])
	if !asStep(step, step.Params) {
		return nil
	}
	for i, fetch := range u.fetches {
		tested := u.program.fetches[i].guessed && !u.expectEarly(fetch, pc, instruction[i])
		assumeFetched(step, step.Params, names[fetch.Dst()], instruction[i], tested)
	}
	known := &ir.Block{}
	fixed := ir.Renaming{step.Params[u.pc]: precompute.Literal(known, value.Int(pc), types.Int)}
	for i, running := range u.flags {
		fixed[step.Params[i]] = known.Int(u.loop.Pos, step.Params[i].Type, running)
	}
	fixed.Apply(step)
	step.Stmts = append(known.Stmts, step.Stmts...)
	step = u.simplified(step)
	for u.exposeJumps(step) {
		step = u.simplified(step)
	}
	return step
}

func (u *unroller) simplified(step *ir.Block) *ir.Block {
	f := &ir.Func{Body: step}
	u.simplifier.Func(f)
	return f.Body
}

// assumeFetched makes what follows the fetch of x use v instead. If v is a guess, it is tested first.
func assumeFetched(b *ir.Block, params []*ir.Var, x *ir.Var, v value.Value, guessed bool) {
	at := slices.Index(b.Stmts, x.Def)
	if at < 0 {
		holds := func(inner *ir.Block) bool { return slices.Contains(inner.Stmts, x.Def) }
		if at = slices.IndexFunc(b.Stmts, func(s *ir.Stmt) bool { return slices.ContainsFunc(s.Blocks, holds) }); at >= 0 && at < len(b.Stmts)-1 {
			endInBranches(b, at)
		}
		for _, inner := range b.Last().Blocks {
			assumeFetched(inner, params, x, v, guessed)
		}
		return
	}
	rest := &ir.Block{Stmts: slices.Clone(b.Stmts[at+1:])}
	b.Stmts = b.Stmts[:at+1]
	expected := precompute.Literal(b, v, x.Type)
	ir.Renaming{x: expected}.Apply(rest)
	if !guessed {
		b.Stmts = append(b.Stmts, rest.Stmts...)
		return
	}
	other := &ir.Block{}
	asStep(other, params)
	same := b.Emit(x.Def.Pos, ir.Equal, types.Boolean, x, expected)
	b.Stmts = append(b.Stmts, &ir.Stmt{Op: ir.If, Args: []*ir.Var{same}, Blocks: []*ir.Block{rest, other}, Pos: x.Def.Pos})
}

// exposeJumps moves a Continue into the branches that choose its program counter
// or its flags, so that each copy has constants there. It reports whether it moved any.
func (u *unroller) exposeJumps(step *ir.Block) (moved bool) {
	leaves(step, func(leaf *ir.Block, jump *ir.Stmt) {
		at := slices.IndexFunc(leaf.Stmts, func(s *ir.Stmt) bool {
			decides := func(i int) bool { return unchecked(jump.Args[i]).Def == s }
			for i := range u.flags {
				if decides(i) && s.Branches() {
					return true
				}
			}
			return s.Branches() && decides(u.pc)
		})
		if at < 0 || jump.Index == giveUp {
			return
		}
		if rest := (&ir.Block{Stmts: leaf.Stmts[at+1:]}); rest.Size() <= maxDuplicated && step.Size() <= maxStatements {
			endInBranches(leaf, at)
			moved = true
		}
	})
	return moved
}

// endInBranches moves what follows b.Stmts[at], a branch, into each of its blocks.
func endInBranches(b *ir.Block, at int) {
	choice, rest := b.Stmts[at], &ir.Block{Stmts: b.Stmts[at+1:]}
	for _, branch := range choice.Blocks {
		if branch.Diverges() {
			branch.Last().Dsts = nil
		} else {
			names := ir.Renaming{}
			for i, dst := range choice.Dsts {
				names[dst] = branch.Results[i]
			}
			branch.Stmts = append(branch.Stmts, names.Clone(rest).Stmts...)
		}
		branch.Results = nil
	}
	choice.Dsts, b.Stmts = nil, b.Stmts[:at+1]
}

// findFlags finds the booleans and enumerations that stop the machine, such as halted, with the tag that each has while it runs.
func (u *unroller) findFlags() {
	u.flags = map[int]int64{}
	body := u.loop.Blocks[0]
	moves := func(jump *ir.Stmt) bool { return unchecked(jump.Args[u.pc]) != body.Params[u.pc] }
	for i, param := range body.Params {
		if !mayBeFlag(param) {
			continue
		}
		var running []int64
		for tag := range int64(len(param.Type.Constructors)) {
			trial := &ir.Block{}
			names := ir.Renaming{param: trial.Int(u.loop.Pos, param.Type, tag)}
			copied := names.Clone(&ir.Block{Stmts: body.Stmts, Results: body.Results})
			trial.Stmts, trial.Results = append(trial.Stmts, copied.Stmts...), copied.Results
			if slices.ContainsFunc(u.simplified(trial).Jumps(), moves) { // else the loop ends, or idles
				running = append(running, tag)
			}
		}
		if len(running) == 1 {
			u.flags[i] = running[0]
		}
	}
}

// running reports whether a jump keeps the machine running.
func (u *unroller) running(jump *ir.Stmt) bool {
	for i, tag := range u.flags {
		if c := jump.Args[i].Constant(); c == nil || c.Cmp(big.NewRat(tag, 1)) != 0 {
			return false
		}
	}
	return jump.Index != giveUp
}

// target returns where a jump goes, if that is known.
func (u *unroller) target(jump *ir.Stmt) (pc int64, known bool) {
	if c := jump.Args[u.pc].Constant(); c != nil && u.running(jump) {
		return c.Num().Int64(), true
	}
	return 0, false
}

// fuel returns the parameter that each step counts down by one, or -1.
func (u *unroller) fuel() int {
	body := u.loop.Blocks[0]
	for i, param := range body.Params {
		if param.Type.Integer && !slices.ContainsFunc(body.Jumps(), func(jump *ir.Stmt) bool {
			v := unchecked(jump.Args[i])
			return !v.Is(ir.Sub) || v.Def.Args[0] != param || v.Def.Args[1].Constant() == nil || v.Def.Args[1].Constant().Cmp(big.NewRat(1, 1)) != 0
		}) {
			return i
		}
	}
	return -1
}

func unchecked(v *ir.Var) *ir.Var {
	for v.Is(ir.Check) {
		v = v.Def.Args[0]
	}
	return v
}
