package emit

// This file finds the pieces of a LAMBDA that moves the cells of other tables: see package rope.
// Its body compares the index with numbers that do not depend on it, and then either reads
// a table at a fixed distance from the index, or computes a cell with no loop.

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

const maxPieces = 8

// A later writes an expression. It is called only once the whole LAMBDA is known to have pieces.
type later func() expr

// A cutter finds the pieces of one LAMBDA.
type cutter struct {
	*function
	t      *types.Type
	index  *ir.Var
	free   []*ir.Var
	found  []later
	copies bool // some piece is from a table
}

// pieces returns the rope.Pieces of the Lambda s, or nil if it has none.
func (w *function) pieces(s *ir.Stmt) (pieces []expr) {
	if len(s.Args) != 2 || s.Effect || !s.Args[0].Is(ir.Const) || s.Args[0].Constant().Sign() != 0 {
		return nil
	}
	body := s.Blocks[0]
	if body.Params[0].Type.Kind != types.Number || body.Has(unbounded) {
		return nil
	}
	c := &cutter{function: w, t: s.Dst().Type, index: body.Params[0], free: body.Free()}
	if !c.cut(body, c.next(func() expr { return w.number(s.Args[1]) })) || !c.copies {
		return nil
	}
	for _, piece := range c.found {
		pieces = append(pieces, piece())
	}
	return pieces
}

// unbounded reports whether s may take long.
func unbounded(s *ir.Stmt) bool {
	return slices.Contains([]ir.Op{ir.Call, ir.Global, ir.Loop, ir.Host, ir.Unknown, ir.Power, ir.Forall, ir.Exists}, s.Op)
}

// cut adds the pieces of b that lie before end, and reports whether there is room for them.
func (c *cutter) cut(b *ir.Block, end later) bool {
	if tail := b.Tail(); tail != nil && !slices.ContainsFunc(b.Stmts, func(s *ir.Stmt) bool { return s != tail && !total(s) || s != tail && s.Branches() }) {
		switch {
		case tail.Op == ir.If && len(tail.Dsts) == 1:
			if ok, matched := c.cutAt(tail.Args[0], tail.Blocks[0], tail.Blocks[1], end); matched {
				return ok
			}
		case tail.Op == ir.Apply && len(tail.Args) == 2 && c.tables[tail.Args[0].Type] && tail.Args[0].Type.Result == c.t.Result:
			if from, shift := c.fixed(tail.Args[0]), c.distance(tail.Args[1]); from != nil && shift != nil {
				c.copies = true
				return c.piece(end, from, shift)
			}
		}
	}
	opaque := b.Has(func(s *ir.Stmt) bool { return s.Op == ir.Apply && !c.tables[s.Args[0].Type] })
	return !opaque && c.piece(end, nil, nil)
}

// cutAt is cut for a choice between yes and no, if its test compares the index.
func (c *cutter) cutAt(test *ir.Var, yes, no *ir.Block, end later) (ok, matched bool) {
	if test.Is(ir.Not) {
		return c.cutAt(test.Def.Args[0], no, yes, end)
	}
	if !test.Is(ir.Less) && !test.Is(ir.LessEq) && !test.Is(ir.Equal) || test.Def.Args[0].Type.Kind != types.Number {
		return false, false
	}
	left, right, orEqual := test.Def.Args[0], test.Def.Args[1], test.Is(ir.LessEq)
	if c.distance(left) == nil {
		if left, right, orEqual = right, left, !orEqual; !test.Is(ir.Equal) {
			yes, no = no, yes
		}
	}
	shift, limit := c.distance(left), c.fixedInteger(right)
	if shift == nil || limit == nil {
		return false, false
	}
	at := c.combined(c.rt("num", "Sub"), limit, shift)
	before := func(x later) later { return c.combined(c.rt("rope", "Least"), x, end) }
	switch {
	case test.Is(ir.Equal):
		return c.cut(no, before(at)) && c.cut(yes, before(c.next(at))) && c.cut(no, end), true
	case orEqual:
		at = c.next(at)
	}
	return c.cut(yes, before(at)) && c.cut(no, end), true
}

func (c *cutter) piece(end, from, shift later) bool {
	c.found = append(c.found, func() expr {
		fields := []jen.Code{field("End", end().code)}
		if from != nil {
			fields = append(fields, field("From", from().code), field("Shift", shift().code))
		}
		return atom(c.rt("rope", "Piece").Index(c.cellType(c.t.Result)).Values(fields...))
	})
	return len(c.found) <= maxPieces
}

func (c *cutter) next(x later) later {
	return func() expr { return call(c.rt("num", "AddInt"), x(), integer(1)) }
}

// combined returns f of a and b, or nil if either is.
func (c *cutter) combined(f *jen.Statement, a, b later) later {
	if a == nil || b == nil {
		return nil
	}
	return func() expr { return call(f.Clone(), a(), b()) }
}

// fixed returns v if it is known outside the LAMBDA, or is a field of such a value, and else nil.
func (c *cutter) fixed(v *ir.Var) later {
	if slices.Contains(c.free, v) {
		return func() expr { return c.use(v) }
	}
	if v.Is(ir.Field) {
		record := v.Def.Args[0]
		if whole := c.fixed(record); whole != nil && record.Type.Fields[v.Def.Index].Type == v.Type {
			return func() expr { return c.fieldOf(whole(), record.Type, v.Def.Index) }
		}
	}
	return nil
}

// fixedInteger returns v as a num.Num, if it is an integer that does not depend on the index, and else nil.
func (c *cutter) fixedInteger(v *ir.Var) later {
	switch x := c.fixed(v); {
	case !v.Type.Integer:
	case v.Is(ir.Const):
		return func() expr { return c.constant(v.Constant(), types.Real) }
	case x != nil:
		return func() expr { return c.represent(x(), storageOf(v.Type), inNum) }
	case v.Is(ir.Narrow):
		return c.fixedInteger(v.Def.Args[0])
	case v.Is(ir.Add):
		return c.combined(c.rt("num", "Add"), c.fixedInteger(v.Def.Args[0]), c.fixedInteger(v.Def.Args[1]))
	case v.Is(ir.Sub):
		return c.combined(c.rt("num", "Sub"), c.fixedInteger(v.Def.Args[0]), c.fixedInteger(v.Def.Args[1]))
	}
	return nil
}

// distance returns v less the index, if that does not depend on the index, and else nil.
func (c *cutter) distance(v *ir.Var) later {
	switch {
	case v == c.index:
		return func() expr { return call(c.rt("num", "Int"), integer(0)) }
	case v.Is(ir.Narrow):
		return c.distance(v.Def.Args[0])
	case v.Is(ir.Sub):
		return c.combined(c.rt("num", "Sub"), c.distance(v.Def.Args[0]), c.fixedInteger(v.Def.Args[1]))
	case v.Is(ir.Add):
		a, b := v.Def.Args[0], v.Def.Args[1]
		if c.distance(a) == nil {
			a, b = b, a
		}
		return c.combined(c.rt("num", "Add"), c.distance(a), c.fixedInteger(b))
	}
	return nil
}
