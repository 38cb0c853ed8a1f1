package cost

import (
	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// equalities holds the functions that compare values of two types.
type equalities map[[2]*types.Type]*ir.Func

// spellOutEqualities turns each = on lists and trees into a recursion, so that each pair of cells is a step.
func spellOutEqualities(root *ir.Func) {
	made := equalities{}
	for _, f := range ir.Reachable(root) {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Equal {
				made.spellOut(s)
			}
		})
	}
}

func (made equalities) spellOut(s *ir.Stmt) {
	if x, y := s.Args[0].Type, s.Args[1].Type; x.Contains((*types.Type).Recursive) {
		s.Op, s.Func = ir.Call, made.function(x, y, s.Pos)
	}
}

func (made equalities) function(a, b *types.Type, pos source.Pos) *ir.Func {
	pair := [2]*types.Type{a, b}
	if made[pair] != nil {
		return made[pair]
	}
	x, y := &ir.Var{Name: "a", Type: a}, &ir.Var{Name: "b", Type: b}
	f := &ir.Func{Name: "equality", Pos: pos, Library: true, Groups: []int{2}, Result: types.Boolean}
	made[pair] = f
	if a.Kind == types.Record {
		fields := make([]int, len(a.Fields))
		for i := range fields {
			fields[i] = i
		}
		f.Body = made.sameFields(ir.Field, x, y, fields, pos)
	} else {
		choice := &ir.Stmt{Op: ir.Switch, Args: []*ir.Var{x}}
		for tag, constructor := range a.Constructors {
			branch := &ir.Block{}
			same := branch.Append(&ir.Stmt{Op: ir.Is, Args: []*ir.Var{y}, Index: tag}, types.Boolean)
			choice.Cases = append(choice.Cases, []int{tag})
			choice.Blocks = append(choice.Blocks, and(branch, same, made.sameFields(ir.Access, x, y, constructor.Fields, pos)))
		}
		f.Body = &ir.Block{}
		f.Body.Results = []*ir.Var{f.Body.Append(choice, types.Boolean)}
	}
	f.Body.Params = []*ir.Var{x, y}
	return f
}

// sameFields compares the fields in order, and stops at the first that differs.
func (made equalities) sameFields(read ir.Op, x, y *ir.Var, fields []int, pos source.Pos) *ir.Block {
	if len(fields) == 0 {
		return truth(1)
	}
	b, test := &ir.Block{}, &ir.Stmt{Op: ir.Equal, Pos: pos}
	for _, v := range []*ir.Var{x, y} {
		test.Args = append(test.Args, b.Append(&ir.Stmt{Op: read, Args: []*ir.Var{v}, Index: fields[0], Pos: pos}, v.Type.Fields[fields[0]].Type))
	}
	made.spellOut(test)
	same := b.Append(test, types.Boolean)
	if len(fields) == 1 {
		b.Results = []*ir.Var{same}
		return b
	}
	return and(b, same, made.sameFields(read, x, y, fields[1:], pos))
}

// and makes b yield first AND rest.
func and(b *ir.Block, first *ir.Var, rest *ir.Block) *ir.Block {
	b.Results = []*ir.Var{b.Append(&ir.Stmt{Op: ir.If, Args: []*ir.Var{first}, Blocks: []*ir.Block{rest, truth(0)}}, types.Boolean)}
	return b
}

func truth(tag int64) *ir.Block {
	b := &ir.Block{}
	b.Results = []*ir.Var{b.Int(source.Pos{}, types.Boolean, tag)}
	return b
}
