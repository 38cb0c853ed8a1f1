package passes

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// loopTailCalls turns the calls that f makes to itself in tail position into a loop.
// With chaining, that includes a call under a constructor, as in cons(x, f(l)).
func loopTailCalls(f *ir.Func, chaining bool) {
	outer := &ir.Block{Params: ir.Like(f.Body.Params, nil)}
	var chain *ir.Var
	if chaining && !f.General && f.Result.Kind == types.Data {
		chain = outer.Append(&ir.Stmt{Op: ir.Chain, Types: []*types.Type{f.Result}, Effect: true, Pos: f.Pos}, chainType)
		if !linkCalls(f, f.Body, chain) {
			chain, outer.Stmts = nil, nil
		}
	}
	if !jumpBack(f, f.Body) {
		return
	}
	loop := &ir.Stmt{Op: ir.Loop, Args: slices.Clone(outer.Params), Blocks: []*ir.Block{f.Body}, Pos: f.Pos, Effect: f.Body.Has((*ir.Stmt).Acts)}
	outer.Results = []*ir.Var{outer.Append(loop, f.Result)}
	if chain != nil {
		outer.Results = []*ir.Var{outer.Append(&ir.Stmt{Op: ir.Close, Args: []*ir.Var{chain, loop.Dst()}, Effect: true, Pos: f.Pos}, f.Result)}
	}
	f.Body = outer
}

var chainType = &types.Type{Kind: types.Opaque, Text: "chain"}

// linkCalls builds each constructor in tail position before the last call of f
// among its operands, which is then a tail call.
func linkCalls(f *ir.Func, b *ir.Block, chain *ir.Var) (found bool) {
	s := b.Tail()
	if s != nil && s.Branches() {
		for _, branch := range s.Blocks {
			found = linkCalls(f, branch, chain) || found
		}
		s.Effect = s.Effect || found
		return found
	}
	if s == nil || s.Op != ir.Construct {
		return false
	}
	at := len(b.Stmts) - 2
	for at >= 0 && b.Stmts[at].Func != f && !b.Stmts[at].Acts() {
		at--
	}
	if at < 0 || b.Stmts[at].Func != f {
		return false
	}
	call, rest := b.Stmts[at], &ir.Block{Stmts: slices.Clone(b.Stmts[at+1:])}
	operand := slices.Index(s.Args, call.Dst())
	if operand < 0 || rest.UseCounts()[call.Dst()] != 1 {
		return false
	}
	b.Stmts = b.Stmts[:at]
	s.Args[operand] = b.Emit(s.Pos, ir.Hole, f.Result)
	field := f.Result.Constructors[s.Index].Fields[operand]
	link := &ir.Stmt{Op: ir.Link, Args: []*ir.Var{chain, s.Dst()}, Index: field, Text: f.Name, Effect: true, Pos: f.Pos}
	b.Stmts, b.Results = append(append(b.Stmts, rest.Stmts...), link, call), slices.Clone(call.Dsts)
	return true
}

func jumpBack(f *ir.Func, b *ir.Block) (found bool) {
	s := b.Tail()
	switch {
	case s == nil:
	case s.Branches():
		for _, branch := range s.Blocks {
			found = jumpBack(f, branch) || found
		}
	case s.Op == ir.Call && s.Func == f && !f.General:
		s.Op, s.Func = ir.Continue, nil
		return true
	case s.Op == ir.Call && s.Func == f:
		// Under an undecided condition the result has yet to be merged, so the call goes on
		// the worklist. That may run a step twice, so a loop with effects makes a real call.
		s.Deferred = !s.Effect
		jump := yielding(&ir.Stmt{Op: ir.Continue, Args: slices.Clone(s.Args), Pos: s.Pos}, f.Result)
		b.Stmts = b.Stmts[:len(b.Stmts)-1]
		choice := &ir.Stmt{Op: ir.If, Args: []*ir.Var{b.Emit(s.Pos, ir.Settled, types.Boolean, dividers(b, s)...)}, Pos: s.Pos, Effect: s.Effect}
		choice.Blocks = []*ir.Block{jump, {Stmts: []*ir.Stmt{s}, Results: slices.Clone(s.Dsts)}}
		b.Results = []*ir.Var{b.Append(choice, f.Result)}
		return true
	}
	return found
}

// dividers adds to b the statements that pick the counters and flags out of the operands of a deferred call.
func dividers(b *ir.Block, call *ir.Stmt) (vs []*ir.Var) {
	for _, part := range call.Func.Control {
		if !call.Deferred || part.Role > sym.Flag {
			break
		}
		v := call.Args[part.Path[0]]
		for _, i := range part.Path[1:] {
			v = b.Append(&ir.Stmt{Op: ir.Field, Args: []*ir.Var{v}, Index: i, Pos: call.Pos}, v.Type.Fields[i].Type)
		}
		vs = append(vs, v)
	}
	return vs
}

// yielding returns a block that yields the value of s.
func yielding(s *ir.Stmt, t *types.Type) *ir.Block {
	b := &ir.Block{}
	b.Results = []*ir.Var{b.Append(s, t)}
	return b
}

// freePredicates drops the domain from each closure that is only the body of a
// quantifier: the quantifier keeps within it, and the closure need be no table.
func freePredicates(f *ir.Func) {
	uses := f.Body.UseCounts()
	f.Body.Walk(func(s *ir.Stmt) {
		if quantifies(s) && len(s.Args) == 3 && s.Args[0].Is(ir.Lambda) && uses[s.Args[0]] == 1 {
			s.Args[0].Def.Args = nil
		}
	})
}

func quantifies(s *ir.Stmt) bool { return s.Op == ir.Forall || s.Op == ir.Exists }

// limitComparison adds s to b. If s compares arrays whose size is known only at run time, it tests that first.
func limitComparison(b *ir.Block, s *ir.Stmt) {
	if s.Op == ir.Forall && s.Index == ir.Compares {
		size := b.Emit(s.Pos, ir.Sub, types.Int, s.Args[2], s.Args[1])
		fits := b.Emit(s.Pos, ir.Less, types.Boolean, size, b.Int(s.Pos, types.Int, fault.MaxSwept))
		s.Blocks = []*ir.Block{
			yielding(&ir.Stmt{Op: ir.Forall, Args: s.Args, Effect: s.Effect, Pos: s.Pos}, types.Boolean),
			yielding(&ir.Stmt{Op: ir.Fail, Text: fault.Uncompared, Index: int(fault.TooLarge), Pos: s.Pos}, types.Boolean),
		}
		s.Op, s.Args, s.Index = ir.If, []*ir.Var{fits}, 0
	}
	b.Stmts = append(b.Stmts, s)
}

// loopQuantifiers turns each bounded quantifier of a ground function into a loop. Over a vast range, that gives up.
func loopQuantifiers(f *ir.Func) {
	if f.General {
		return
	}
	f.Body.Rebuild(limitComparison)
	f.Body.Walk(func(s *ir.Stmt) {
		if !quantifies(s) || len(s.Args) != 3 {
			return
		}
		p, lo, hi := s.Args[0], s.Args[1], s.Args[2]
		truth := func(holds bool) *ir.Block {
			b := &ir.Block{}
			b.Results = []*ir.Var{b.Int(s.Pos, types.Boolean, num.Bit(holds))}
			return b
		}
		choose := func(b *ir.Block, c *ir.Var, then, otherwise *ir.Block) {
			b.Results = []*ir.Var{b.Append(&ir.Stmt{Op: ir.If, Args: []*ir.Var{c}, Blocks: []*ir.Block{then, otherwise}, Pos: s.Pos, Effect: s.Effect}, types.Boolean)}
		}
		i := &ir.Var{Name: "i", Type: types.Int}
		if p.Is(ir.Lambda) {
			i.Name = p.Def.Blocks[0].Params[0].Name
		}

		next := &ir.Block{}
		one := next.Int(s.Pos, types.Int, 1)
		next.Results = []*ir.Var{next.Emit(s.Pos, ir.Continue, types.Boolean, next.Emit(s.Pos, ir.Add, types.Int, i, one))}

		try := &ir.Block{}
		holds := try.Append(&ir.Stmt{Op: ir.Apply, Args: []*ir.Var{p, i}, Pos: s.Pos, Effect: s.Effect}, types.Boolean)
		if s.Op == ir.Forall {
			choose(try, holds, next, truth(false))
		} else {
			choose(try, holds, truth(true), next)
		}

		body, end := &ir.Block{Params: []*ir.Var{i}}, truth(s.Op == ir.Forall)
		if first, last := lo.Constant(), hi.Constant(); first != nil && last != nil && !num.LessInt(num.Sub(num.FromRat(last), num.FromRat(first)), fault.MaxSwept) {
			hi = body.Append(&ir.Stmt{Op: ir.Const, Number: num.AddInt(num.FromRat(first), fault.MaxSearched-1).Rat(), Pos: s.Pos}, types.Int)
			end = yielding(&ir.Stmt{Op: ir.Fail, Text: fault.Unsearched, Index: int(fault.TooLarge), Pos: s.Pos}, types.Boolean)
		}
		choose(body, body.Emit(s.Pos, ir.LessEq, types.Boolean, i, hi), try, end)
		s.Op, s.Args, s.Blocks = ir.Loop, []*ir.Var{lo}, []*ir.Block{body}
	})
}
