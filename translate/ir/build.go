package ir

import (
	"math/big"
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
)

// Append adds s to b with one new destination of type t, and returns that.
func (b *Block) Append(s *Stmt, t *types.Type) *Var {
	s.Dsts = []*Var{{Type: t, Def: s}}
	b.Stmts = append(b.Stmts, s)
	return s.Dsts[0]
}

// Emit adds a statement that needs nothing but operands.
func (b *Block) Emit(pos source.Pos, op Op, t *types.Type, args ...*Var) *Var {
	return b.Append(&Stmt{Op: op, Args: args, Pos: pos}, t)
}

// Int adds a whole constant: a number or a tag, according to t.
func (b *Block) Int(pos source.Pos, t *types.Type, n int64) *Var {
	return b.Append(&Stmt{Op: Const, Number: big.NewRat(n, 1), Pos: pos}, t)
}

// Constant returns the number or tag that v is defined as, or nil.
func (v *Var) Constant() *big.Rat {
	if v.Is(Const) {
		return v.Def.Number
	}
	return nil
}

// Is reports whether v is defined by a statement with the given operation.
func (v *Var) Is(op Op) bool { return v.Def != nil && v.Def.Op == op }

// Walk visits each statement of b, before the statements nested in it.
func (b *Block) Walk(visit func(*Stmt)) {
	for _, s := range b.Stmts {
		visit(s)
		for _, inner := range s.Blocks {
			inner.Walk(visit)
		}
	}
}

// Uses visits each use of a variable in b, as an operand or as a result.
func (b *Block) Uses(visit func(*Var)) {
	for _, s := range b.Stmts {
		for _, v := range s.Args {
			visit(v)
		}
		for _, inner := range s.Blocks {
			inner.Uses(visit)
		}
	}
	for _, v := range b.Results {
		visit(v)
	}
}

// Last returns the final statement of b, or nil.
func (b *Block) Last() *Stmt {
	if len(b.Stmts) == 0 {
		return nil
	}
	return b.Stmts[len(b.Stmts)-1]
}

// Tail returns the final statement of b if b yields exactly its destinations, or nil.
func (b *Block) Tail() *Stmt {
	if s := b.Last(); s != nil && slices.Equal(s.Dsts, b.Results) {
		return s
	}
	return nil
}

// Roots lists the functions that are run from outside the program.
func (p *Program) Roots() []*Func {
	roots := slices.Clone(p.Entries)
	for _, f := range slices.Concat(p.Axioms, p.Assumptions) {
		roots = append(roots, f.Func)
	}
	return roots
}

// Funcs lists the functions of p, callees before their callers.
func (p *Program) Funcs() []*Func { return Reachable(p.Roots()...) }

// Reachable lists the roots and what they call, callees before their callers.
func Reachable(roots ...*Func) []*Func {
	var order []*Func
	seen := map[*Func]bool{}
	var visit func(*Func)
	visit = func(f *Func) {
		if f == nil || seen[f] {
			return
		}
		seen[f] = true
		f.Body.Walk(func(s *Stmt) { visit(s.Func) })
		visit(f.Measure)
		visit(f.Words)
		order = append(order, f)
	}
	for _, f := range roots {
		visit(f)
	}
	return order
}

// Diverges reports whether control never reaches the end of b with a value.
func (b *Block) Diverges() bool {
	s := b.Last()
	return s != nil && (s.Op == Fail || s.Op == Continue)
}

// Size counts the statements of b that take code.
func (b *Block) Size() (n int) {
	b.Walk(func(s *Stmt) {
		if s.Op != Const {
			n++
		}
	})
	return n
}

// Has reports whether any statement of b satisfies test.
func (b *Block) Has(test func(*Stmt) bool) bool {
	return slices.ContainsFunc(b.Stmts, func(s *Stmt) bool {
		return test(s) || slices.ContainsFunc(s.Blocks, func(inner *Block) bool { return inner.Has(test) })
	})
}

// UseCounts tells how often each variable is used in b.
func (b *Block) UseCounts() map[*Var]int {
	counts := map[*Var]int{}
	b.Uses(func(v *Var) { counts[v]++ })
	return counts
}

// Free lists the variables that b uses and does not define, in order of first use.
func (b *Block) Free() []*Var {
	known := map[*Var]bool{}
	b.Vars(func(v *Var) { known[v] = true })
	var free []*Var
	b.Uses(func(v *Var) {
		if !known[v] {
			known[v] = true
			free = append(free, v)
		}
	})
	return free
}

// Vars visits each variable that b defines.
func (b *Block) Vars(visit func(*Var)) {
	for _, v := range b.Params {
		visit(v)
	}
	for _, s := range b.Stmts {
		for _, inner := range s.Blocks {
			inner.Vars(visit)
		}
		for _, v := range s.Dsts {
			visit(v)
		}
	}
}

// Recursive reports whether f calls itself.
func (f *Func) Recursive() bool {
	return f.Body.Has(func(s *Stmt) bool { return s.Func == f })
}

// Jumps lists the statements of b that restart the loop around it.
func (b *Block) Jumps() (found []*Stmt) {
	for _, s := range b.Stmts {
		if s.Op == Continue {
			found = append(found, s)
		} else if s.Branches() {
			for _, inner := range s.Blocks {
				found = append(found, inner.Jumps()...)
			}
		}
	}
	return found
}

// Continues reports whether b may restart the loop around it.
func (b *Block) Continues() bool { return slices.ContainsFunc(b.Stmts, (*Stmt).Continues) }

// Continues reports whether s may restart the loop around it.
func (s *Stmt) Continues() bool {
	return s.Op == Continue || s.Branches() && slices.ContainsFunc(s.Blocks, (*Block).Continues)
}

// Literal reports whether f only puts constants together, so that it can be run at any time.
func (f *Func) Literal() bool {
	return !f.Body.Has(func(s *Stmt) bool {
		return s.Op != Const && s.Op != Array && s.Op != Record && s.Op != List && s.Op != Construct && s.Op != Share
	})
}

// End makes s the last statement of b, which yields its new destinations, shaped as like. It returns b.
func (b *Block) End(s *Stmt, like []*Var) *Block {
	if s != b.Last() {
		b.Stmts = append(b.Stmts, s)
	}
	s.Dsts = Like(like, s)
	b.Results = slices.Clone(s.Dsts)
	return b
}

// Rebuild empties b and each block within it, and has add put back whatever stands for each statement.
// The blocks of a statement are rebuilt before it.
func (b *Block) Rebuild(add func(to *Block, s *Stmt)) {
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		for _, inner := range s.Blocks {
			inner.Rebuild(add)
		}
		add(b, s)
	}
}
