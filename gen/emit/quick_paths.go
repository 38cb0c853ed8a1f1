package emit

// This file finds the paths through a step that can be quick: see quick.go.

import (
	"slices"

	"pvsgo/runtime/table"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// maxJoined is the most statements that are copied into each branch that leads to them.
const maxJoined = 64

const maxAddressBits = 60

// plain reports whether a value of t holds no pointer.
func plain(t *types.Type) bool {
	return !t.Contains(func(t *types.Type) bool {
		return t.Kind == types.Number && storageOf(t) == inNum || !t.Scalar() && t.Kind != types.Record && !ir.Unboxed(t)
	})
}

// probes reports whether s reads or updates a table that may be too large to be flat, and goes to its writes if so.
func (q *quickStep) probes(s *ir.Stmt) bool { return !q.leaf && mayBeVast(s) }

func mayBeVast(s *ir.Stmt) bool {
	if s.Op != ir.Apply && s.Op != ir.Update {
		return false
	}
	size := fixedSize(s.Args[0].Type)
	return size == 0 || size > table.MaxCopied
}

// neverFlat reports whether s reads or updates a table whose type has a constant range that is too large to be flat.
// An index with more values stands for an unbounded one, whose table may have any size.
func neverFlat(s *ir.Stmt) bool {
	if !mayBeVast(s) {
		return false
	}
	index := s.Args[0].Type.Params[0]
	return index.Word() && index.Hi.Int64() >= table.MaxTabulated && index.Hi.BitLen() <= maxAddressBits
}

// calls reports whether the Go for s may make a call.
func calls(s *ir.Stmt) bool {
	boxed := func(v *ir.Var) bool {
		return v.Type.Kind == types.Number && storageOf(v.Type) == inNum && !v.Is(ir.Const)
	}
	switch s.Op {
	case ir.Global, ir.Share, ir.Call, ir.List, ir.Array:
		return true
	case ir.Construct:
		return len(s.Args) > 0 && !ir.Unboxed(s.Dst().Type)
	case ir.Update:
		return !plain(s.Dst().Type.Result)
	case ir.Equal:
		return !plain(s.Args[0].Type) || !plain(s.Args[1].Type)
	}
	return slices.ContainsFunc(s.Args, boxed) || !s.Branches() && slices.ContainsFunc(s.Dsts, boxed)
}

// cutPointerStores makes each path of b give up if it would store a pointer in the state.
func (q *quickStep) cutPointerStores(b *ir.Block) {
	if tail := b.Tail(); tail != nil && tail.Branches() {
		for _, way := range tail.Blocks {
			q.cutPointerStores(way)
		}
		return
	}
	if last := b.Last(); last != nil && last.Op == ir.Fail {
		return
	}
	q.changes(b.Results[0], q.m.core().dot("Words"), q.m.words, "state", func(_ *ir.Var, _ expr, t *types.Type) {
		if !plain(t) {
			b.Stmts = append(b.Stmts, &ir.Stmt{Op: ir.Hole}) // which prepare cuts at
		}
	})
}

// testable reports whether misfit can test a value of t.
func testable(t *types.Type) bool {
	return !t.Contains(func(t *types.Type) bool {
		wide := t.Lo != nil && !t.Lo.IsInt64() || t.Hi != nil && !t.Hi.IsInt64()
		return wide || !t.Scalar() && t.Kind != types.Record && !(ir.Unboxed(t) && plain(t))
	})
}

// anyUint64 reports whether t has just the values of that Go type, as a vector of 64 bits does.
func anyUint64(t *types.Type) bool { return ir.Unsigned(t) && t.Includes(ir.PackedType(64)) }

// prepare cuts each path of b short at a statement that cannot be made safe. It takes the
// updates that may have run before b, and returns those that may have run after it.
func (q *quickStep) prepare(b *ir.Block, written []*ir.Stmt) []*ir.Stmt {
	for i, s := range b.Stmts {
		if !total(s) && !q.tested(s) || s.Op == ir.Share && len(written) > 0 && s.Args[0].Type.HoldsFunction() || q.leaf && (calls(s) || neverFlat(s)) {
			q.cut++
			s = &ir.Stmt{Op: ir.Fail}
			b.Stmts = append(b.Stmts[:i], s)
		}
		q.written[s] = written
		switch s.Op {
		case ir.Fail:
			s.Args, s.Dsts, b.Results = nil, nil, nil
			return nil
		case ir.Update:
			written = append(slices.Clip(written), s)
		case ir.Global:
			if !slices.Contains(q.constants, s.Func) {
				q.constants = append(q.constants, s.Func)
			}
		}
		before := written
		for _, inner := range s.Blocks {
			if after := q.prepare(inner, before); len(after) > len(before) {
				written = append(slices.Clip(written), after[len(before):]...)
			}
		}
	}
	return written
}

// total reports whether s, apart from its blocks, can neither fault nor overwrite anything.
func total(s *ir.Stmt) bool {
	switch s.Op {
	case ir.Const, ir.String, ir.Literal, ir.List, ir.Array, ir.Record, ir.Field, ir.SetField, ir.Is, ir.Ordinal, ir.Enumerator,
		ir.Neg, ir.Add, ir.Sub, ir.Mul, ir.Floor, ir.Ceiling, ir.Numerator, ir.Denominator, ir.BitAnd, ir.BitOr, ir.BitXor,
		ir.IsInteger, ir.Less, ir.LessEq, ir.Equal, ir.Not, ir.Narrow, ir.Wrap, ir.If, ir.Switch:
		return true
	case ir.Div, ir.FloorDiv, ir.Mod:
		return s.Args[1].Type.Lo != nil && s.Args[1].Type.Lo.Sign() > 0
	case ir.Construct:
		return !s.Proved
	case ir.Access:
		return s.Proved || len(s.Args[0].Type.Constructors) == 1
	case ir.Call:
		return !s.Func.Recursive() && !s.Func.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Call || !total(s) })
	}
	return false
}

// tested reports whether a quick step can run s, after a test of its own.
func (q *quickStep) tested(s *ir.Stmt) bool {
	indexed := func() bool {
		index := s.Args[1].Type
		return q.m.program.Tables[s.Args[0].Type] && index.Scalar() && (index.Kind != types.Number || index.Word())
	}
	switch s.Op {
	case ir.Global, ir.Share, ir.Access:
		return true
	case ir.Call: // it is attempted, and has nothing to overwrite
		return !s.Effect && !s.Func.Body.Has((*ir.Stmt).Acts) && !q.m.binds(s.Func) &&
			!slices.ContainsFunc(s.Args, func(v *ir.Var) bool { return q.m.program.Markable(v.Type) })
	case ir.Check:
		return checksWord(s) || testable(s.Types[0])
	case ir.Apply:
		return len(s.Args) == 2 && indexed()
	case ir.Update:
		return len(s.Args) == 3 && s.InPlace && indexed()
	}
	return false
}

// splitJoin moves the statements that only assemble the result of b into the branches before them.
func splitJoin(b *ir.Block) {
	at := len(b.Stmts) - 1
	for at >= 0 && slices.Contains([]ir.Op{ir.Const, ir.Record, ir.Field, ir.SetField}, b.Stmts[at].Op) {
		at--
	}
	if early := slices.IndexFunc(b.Stmts, func(s *ir.Stmt) bool { return choosesField(b, s) }); early >= 0 {
		at = early
	}
	if at < 0 || !b.Stmts[at].Branches() || len(b.Stmts)-at > maxJoined {
		return
	}
	s, rest := b.Stmts[at], &ir.Block{Stmts: b.Stmts[at+1:], Results: b.Results}
	for _, way := range s.Blocks {
		if last := way.Last(); last != nil && last.Op == ir.Fail {
			continue
		}
		names := ir.Renaming{}
		for i, dst := range s.Dsts {
			names[dst] = way.Results[i]
		}
		copied := names.Clone(rest)
		way.Stmts, way.Results = append(way.Stmts, copied.Stmts...), copied.Results
		splitJoin(way)
	}
	b.Stmts = b.Stmts[:at+1]
	b.End(s, b.Results)
}

// choosesField reports whether s, near the end of b, chooses a number for a field of its result, such as
// the next address. Go would choose with a conditional move, which the next step has to wait for.
func choosesField(b *ir.Block, s *ir.Stmt) bool {
	const maxRest = 16
	result := b.Results[0]
	return s.Op == ir.If && len(s.Dsts) == 1 && s.Dst().Type.Word() && result.Is(ir.Record) && slices.Contains(result.Def.Args, s.Dst()) &&
		(&ir.Block{Stmts: b.Stmts[slices.Index(b.Stmts, s)+1:]}).Size() <= maxRest
}

// dropUnused removes from b the values that only the paths which give up would have used.
func dropUnused(b *ir.Block, uses map[*ir.Var]int) (dropped bool) {
	b.Stmts = slices.DeleteFunc(b.Stmts, func(s *ir.Stmt) bool {
		for i := len(s.Dsts) - 1; i >= 0 && s.Branches(); i-- {
			if uses[s.Dsts[i]] == 0 {
				s.Dsts, dropped = slices.Delete(s.Dsts, i, i+1), true
				for _, way := range s.Blocks {
					if len(way.Results) > 0 {
						way.Results = slices.Delete(slices.Clone(way.Results), i, i+1)
					}
				}
			}
		}
		for _, way := range s.Blocks {
			dropped = dropUnused(way, uses) || dropped
		}
		unused := total(s) && !slices.ContainsFunc(s.Dsts, func(v *ir.Var) bool { return uses[v] > 0 }) &&
			!slices.ContainsFunc(s.Blocks, func(way *ir.Block) bool { return len(way.Stmts) > 0 })
		dropped = dropped || unused
		return unused
	})
	return dropped
}
