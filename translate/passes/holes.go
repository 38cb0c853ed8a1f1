package passes

// A symbolic run often has unknowns only in cells that it never reads. Such an entry
// gets a word form, in which those cells hold a hole: a number that no cell may have.
// Reading one is a fault, so the general form then runs, and no result depends on holes.

import (
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// holeOfInt is the hole among numbers that have no lower bound: the least that a word form keeps.
var holeOfInt = new(big.Int).Lsh(big.NewInt(-1), 61)

func (r *run) makeHoledForms() {
	if r.inHoles {
		punchHoles(r.Program)
	}
	r.holed = map[int]*ir.Func{}
	for i, f := range r.Entries {
		if r.Mode == Symbolic && r.err == nil && !slices.Contains(r.Skip, "words") && worthHoles(f, r.Tables) {
			r.holed[i] = r.wordForms([]*ir.Func{f}, true)[0]
		}
	}
}

// worthHoles reports whether the ground form of the entry f, if it gives a value, gives the normal form.
func worthHoles(f *ir.Func, tables map[*types.Type]bool) bool {
	funcs := ir.Reachable(f)
	isFunction := func(t *types.Type) bool { return t.Kind == types.Func }
	return len(f.Body.Params) == 0 && !f.Result.Contains(isFunction) && len(holedTables(funcs, tables)) > 0 &&
		!reaching(funcs, func(s *ir.Stmt) bool { return s.Op == ir.Host })[f]
}

// holedTables finds the tables of integers that may be given an unknown cell, with the type of their cells.
func holedTables(funcs []*ir.Func, tables map[*types.Type]bool) map[*types.Type]*types.Type {
	open, holed := opens(funcs), map[*types.Type]*types.Type{}
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if t := s.Dst().Type; tables[t] && t.Result.Integer && (unknownArray(s) || storesUnknown(s) || s.Op == ir.Lambda && meetsUnknown(s.Blocks[0].Stmts, open)) {
				holed[t] = t.Result
			}
		})
	}
	return holed
}

func unknownArray(s *ir.Stmt) bool {
	return s.Op == ir.Unknown && len(s.Symbol.Type.Params) == 1 && s.Symbol.Type.Params[0].Word()
}

func storesUnknown(s *ir.Stmt) bool {
	if s.Op != ir.Update {
		return false
	}
	v := s.Args[len(s.Args)-1]
	return v.Is(ir.Unknown) || v.Is(ir.Apply) && v.Def.Args[0].Is(ir.Unknown)
}

func meetsUnknown(stmts []*ir.Stmt, open map[*ir.Func]bool) bool {
	return (&ir.Block{Stmts: stmts}).Has(func(s *ir.Stmt) bool { return s.Op == ir.Unknown || open[s.Func] })
}

type puncher struct {
	open   map[*ir.Func]bool
	cells  map[*types.Type]*types.Type // by holed table: the type of its cells that are no hole
	stores map[*ir.Stmt]bool           // the updates that store an unknown
}

// punchHoles rewrites a word form.
func punchHoles(p *ir.Program) {
	funcs := p.Funcs()
	u := puncher{opens(funcs), holedTables(funcs, p.Tables), map[*ir.Stmt]bool{}}
	for t, cell := range u.cells {
		hole := holeOfInt
		if cell.Lo != nil {
			hole = new(big.Int).Sub(cell.Lo, big.NewInt(1))
		}
		t.Result, u.cells[t] = types.Range(hole, cell.Hi), types.Range(new(big.Int).Add(hole, big.NewInt(1)), cell.Hi)
	}
	// Rules come first, as they copy in the bodies of functions.
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if t := s.Dst().Type; s.Op == ir.Lambda && u.cells[t] != nil {
				u.rule(s.Blocks[0], s, t)
			}
			u.stores[s] = storesUnknown(s)
		})
	}
	for _, f := range funcs {
		u.block(f.Body)
	}
}

func hole(b *ir.Block, near *ir.Stmt, table *types.Type) *ir.Var {
	return b.Append(&ir.Stmt{Op: ir.Const, Number: new(big.Rat).SetInt(table.Result.Lo), Pos: near.Pos}, table.Result)
}

// filled adds to b the test that v is fit for a cell of table, and no hole.
func (u puncher) filled(b *ir.Block, v *ir.Var, near *ir.Stmt, table *types.Type) *ir.Var {
	cell := u.cells[table]
	return b.Append(&ir.Stmt{Op: ir.Check, Args: []*ir.Var{v}, Types: []*types.Type{cell}, Pos: near.Pos}, cell)
}

// rule makes b, which computes a cell, yield a hole in each branch that may meet an unknown.
func (u puncher) rule(b *ir.Block, lambda *ir.Stmt, table *types.Type) {
	tail := b.Tail()
	switch before := b.Stmts[:max(0, len(b.Stmts)-1)]; {
	case !meetsUnknown(b.Stmts, u.open):
		b.Results = []*ir.Var{u.filled(b, b.Results[0], lambda, table)}
	case tail != nil && tail.Branches() && !meetsUnknown(before, u.open):
		for _, branch := range tail.Blocks {
			u.rule(branch, lambda, table)
		}
		tail.Dst().Type = table.Result
	case tail != nil && tail.Op == ir.Call && !tail.Func.Recursive() && !meetsUnknown(before, u.open):
		b.Stmts = before
		names, callee := ir.Renaming{}, tail.Func.Body
		for i, param := range callee.Params {
			if names[param] = tail.Args[i]; param.Type.Kind == types.Number {
				names[param] = b.Append(&ir.Stmt{Op: ir.Check, Args: tail.Args[i : i+1], Types: []*types.Type{param.Type}, Pos: tail.Pos}, param.Type)
			}
		}
		copied := names.Clone(&ir.Block{Stmts: callee.Stmts, Results: callee.Results})
		b.Stmts, b.Results = append(b.Stmts, copied.Stmts...), copied.Results
		u.rule(b, lambda, table)
	default:
		b.Stmts = nil
		b.Results = []*ir.Var{hole(b, lambda, table)}
	}
}

// block tests each cell that b reads or writes, and puts holes for its unknowns.
func (u puncher) block(b *ir.Block) {
	b.Rebuild(func(b *ir.Block, s *ir.Stmt) {
		switch t := s.Dst().Type; {
		case s.Op == ir.Apply && u.cells[s.Args[0].Type] != nil:
			read := *s
			cell := b.Append(&read, s.Args[0].Type.Result)
			*s = ir.Stmt{Op: ir.Check, Dsts: s.Dsts, Args: []*ir.Var{cell}, Types: []*types.Type{u.cells[s.Args[0].Type]}, Pos: s.Pos}
		case u.cells[t] == nil:
		case unknownArray(s):
			domain := s.Symbol.Type.Params[0]
			rule := &ir.Block{Params: []*ir.Var{{Type: domain}}}
			rule.Results = []*ir.Var{hole(rule, s, t)}
			s.Args = []*ir.Var{b.Int(s.Pos, domain, domain.Lo.Int64()), b.Int(s.Pos, domain, domain.Hi.Int64())}
			s.Op, s.Blocks, s.Types, s.Symbol = ir.Lambda, []*ir.Block{rule}, []*types.Type{domain}, nil
		case u.stores[s]:
			s.Args = append(slices.Clone(s.Args[:len(s.Args)-1]), hole(b, s, t))
		case s.Op == ir.Update, s.Op == ir.Array:
			for i := range s.Args {
				if s.Op == ir.Array || i == len(s.Args)-1 {
					s.Args[i] = u.filled(b, s.Args[i], s, t)
				}
			}
		}
		b.Stmts = append(b.Stmts, s)
	})
}
