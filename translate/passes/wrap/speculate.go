package wrap

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// maxSteps is the most operations that are written twice for one check.
const maxSteps = 8

// speculate rewrites the check of a number that bounds cannot keep within a word, though
// the spec says that it fits one. Its steps are done on words, and exactly only if one overflows.
func (r *rewriter) speculate(check *ir.Stmt) *ir.Stmt {
	t := trial{rewriter: r, slow: &ir.Block{}, names: ir.Renaming{}}
	guess := t.word(check.Args[0])
	if guess == nil || !ir.Unsigned(check.Types[0]) {
		return nil
	}
	spilled := t.spills[0]
	for _, spill := range t.spills[1:] {
		spilled = r.add(wrap(ir.WordOr, spilled, spill))
	}
	checked := func(b *ir.Block, v *ir.Var) *ir.Block {
		if !check.Dst().Type.Includes(v.Type) {
			v = b.Append(&ir.Stmt{Op: ir.Check, Args: []*ir.Var{v}, Types: check.Types, Pos: r.pos, Asserts: check.Asserts}, check.Dst().Type)
		}
		b.Results = []*ir.Var{v}
		return b
	}
	return &ir.Stmt{
		Op:     ir.If,
		Args:   []*ir.Var{r.out.Emit(r.pos, ir.Equal, types.Boolean, spilled, r.constant(0))},
		Blocks: []*ir.Block{checked(&ir.Block{}, guess), checked(t.slow, t.names[check.Args[0]])},
	}
}

// A trial computes a natural on words, and copies its exact steps to a block.
type trial struct {
	*rewriter
	spills []*ir.Var // all 0 unless a step overflows
	steps  int
	slow   *ir.Block
	names  ir.Renaming
}

// word returns a word that equals v unless something spills, or nil.
func (t *trial) word(v *ir.Var) *ir.Var {
	if ir.Unsigned(v.Type) {
		return v
	}
	s := t.definition(v)
	if t.steps++; t.steps > maxSteps || s.Op != ir.Add && s.Op != ir.Sub && s.Op != ir.Mul && !raisesTwo(s) {
		return nil
	}
	a, b := t.word(s.Args[0]), t.word(s.Args[1])
	if a == nil || b == nil {
		return nil
	}
	below := func(x, y *ir.Var) *ir.Var {
		return t.out.Emit(t.pos, ir.Ordinal, types.Range(word.Lo, t.constant(1).Type.Hi), t.out.Emit(t.pos, ir.Less, types.Boolean, x, y))
	}
	var result, spill *ir.Var
	switch s.Op {
	case ir.Add:
		result = t.add(wrap(ir.WordAdd, a, b))
		spill = below(result, a)
	case ir.Sub:
		result, spill = t.add(wrap(ir.WordSub, a, b)), below(a, b)
	case ir.Mul:
		result, spill = t.add(wrap(ir.WordMul, a, b)), t.add(wrap(ir.MulHigh, a, b))
	default:
		result, spill = t.add(wrap(ir.ShiftLeft, t.constant(1), b)), below(t.constant(wordBits-1), b)
	}
	t.spills = append(t.spills, spill)
	t.names[v] = t.slow.Emit(s.Pos, s.Op, v.Type, slices.Clone(t.names.Of(s.Args))...)
	return result
}
