package passes

import (
	"math/big"
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// accumulateSums gives a ground function that ends in x + f(...) a running total,
// which makes that a tail call. Exact addition may be regrouped.
func accumulateSums(f *ir.Func) {
	if f.General || f.Result.Kind != types.Number || !endsInSum(f, f.Body) {
		return
	}
	s := &summer{f: f, total: &ir.Var{Name: "total", Type: types.Real}}
	s.g = &ir.Func{Name: f.Name, Pos: f.Pos, Library: f.Library, Result: f.Result, Body: f.Body}
	params := ir.Like(f.Body.Params, nil)
	s.g.Body.Params = append(s.g.Body.Params, s.total)
	if !f.Library { // the user's recursion may be endless, and must still be told so
		s.depth = &ir.Var{Name: "calls", Type: types.Range(big.NewInt(0), big.NewInt(fault.MaxDepth))}
		s.g.Body.Params = append(s.g.Body.Params, s.depth)
	}
	s.tail(s.g.Body)
	s.restart(s.g.Body)
	f.Body = &ir.Block{Params: params}
	f.Body.Results = []*ir.Var{f.Body.Append(&ir.Stmt{Op: ir.Call, Func: f, Args: slices.Clone(params), Pos: f.Pos, Effect: s.g.Body.Has((*ir.Stmt).Acts)}, f.Result)}
	s.restart(f.Body)
}

type summer struct {
	f, g         *ir.Func
	total, depth *ir.Var
}

// summand returns the call of f that the tail of b adds to, if it can be made last, and the other operand.
func summand(f *ir.Func, b *ir.Block) (call *ir.Stmt, other *ir.Var) {
	sum := b.Tail()
	if sum == nil || sum.Op != ir.Add {
		return nil, nil
	}
	for i, v := range slices.Backward(sum.Args) {
		at := slices.Index(b.Stmts, v.Def)
		if at < 0 || !v.Is(ir.Call) || v.Def.Func != f {
			continue
		}
		if rest := (&ir.Block{Stmts: b.Stmts[at+1:]}); rest.UseCounts()[v] == 1 && !rest.Has((*ir.Stmt).Acts) {
			return v.Def, sum.Args[1-i]
		}
	}
	return nil, nil
}

func endsInSum(f *ir.Func, b *ir.Block) bool {
	if s := b.Tail(); s != nil && s.Branches() {
		return slices.ContainsFunc(s.Blocks, func(branch *ir.Block) bool { return endsInSum(f, branch) })
	}
	call, _ := summand(f, b)
	return call != nil
}

// tail makes b yield the total plus what it yielded.
func (s *summer) tail(b *ir.Block) {
	last := b.Tail()
	call, other := summand(s.f, b)
	switch {
	case b.Diverges():
	case last != nil && last.Branches():
		for _, branch := range last.Blocks {
			s.tail(branch)
		}
	case last != nil && last.Op == ir.Call && last.Func == s.f:
		last.Func, last.Args = s.g, append(last.Args, s.g.Body.Params[len(last.Args):]...)
	case call != nil:
		b.Stmts = slices.DeleteFunc(b.Stmts, func(stmt *ir.Stmt) bool { return stmt == call || stmt == last })
		call.Func, call.Args = s.g, append(call.Args, b.Emit(last.Pos, ir.Add, types.Real, s.total, other))
		s.descend(b, call)
	default:
		b.Results = []*ir.Var{b.Emit(s.f.Pos, ir.Add, types.Real, s.total, b.Results[0])}
	}
}

// descend ends b with call, one level deeper.
func (s *summer) descend(b *ir.Block, call *ir.Stmt) {
	pos := s.f.Pos
	deeper := b
	if s.depth != nil {
		deeper = &ir.Block{}
		call.Args = append(call.Args, deeper.Emit(pos, ir.Add, types.Int, s.depth, deeper.Int(pos, types.Int, 1)))
		allowed := b.Emit(pos, ir.Less, types.Boolean, s.depth, b.Int(pos, types.Int, fault.MaxDepth))
		endless := yielding(&ir.Stmt{Op: ir.Fail, Text: fault.Endless("", s.f.Name, fault.MaxDepth).Message, Index: int(fault.TooLarge), Pos: pos}, s.f.Result)
		b.Results = []*ir.Var{b.Append(&ir.Stmt{Op: ir.If, Args: []*ir.Var{allowed}, Blocks: []*ir.Block{deeper, endless}, Pos: pos, Effect: call.Effect}, s.f.Result)}
	}
	deeper.Stmts, deeper.Results = append(deeper.Stmts, call), slices.Clone(call.Dsts)
}

// restart makes each remaining call of f in b start a total of its own.
func (s *summer) restart(b *ir.Block) {
	b.Rebuild(func(b *ir.Block, stmt *ir.Stmt) {
		if stmt.Func == s.f {
			for stmt.Func = s.g; len(stmt.Args) < len(s.g.Body.Params); {
				stmt.Args = append(stmt.Args, b.Int(stmt.Pos, types.Int, 0))
			}
		}
		b.Stmts = append(b.Stmts, stmt)
	})
}
