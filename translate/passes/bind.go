package passes

// In the ground forms of a Go package, each application of an uninterpreted function becomes a
// call of the Go function that is bound to it. The call is an effect, so later passes keep it
// once and in order, and never run it. The general forms are copies by now, and keep the symbol.

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

func bindable(s *ir.Stmt) bool { return s.Op == ir.Unknown && s.Symbol.Bindable }

func (r *run) bindSymbols() {
	ground := &ir.Program{Entries: slices.DeleteFunc(slices.Clone(r.Entries), func(f *ir.Func) bool { return f.General })}
	funcs := ground.Funcs()
	if !slices.ContainsFunc(funcs, func(f *ir.Func) bool { return f.Body.Has(bindable) }) {
		return
	}
	// A global variable of PVSio belongs to the process, so no call's bindings may give its first value.
	var initial []*ir.Func
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Global && s.Func.Body.Has((*ir.Stmt).Acts) {
				initial = append(initial, s.Func)
			}
		})
	}
	initial = ir.Reachable(initial...)
	funcs = slices.DeleteFunc(funcs, func(f *ir.Func) bool { return slices.Contains(initial, f) })
	bound := reaching(funcs, bindable)
	for _, f := range funcs {
		if bound[f] {
			dropUnused(f.Body, map[*ir.Var]bool{}) // while it is still pure
			binder{bound, r.Tables, map[*ir.Var]partial{}}.block(f.Body)
			dropUnused(f.Body, map[*ir.Var]bool{})
		}
	}
	ground.MarkEffects()
	for _, f := range ground.Entries {
		f.Restartable = f.Restartable && !bound[f]
	}
}

// dropUnused removes what nothing needs. Unlike the sweep, it leaves each statement its destination, as the early passes expect.
func dropUnused(b *ir.Block, needed map[*ir.Var]bool) {
	for _, v := range b.Results {
		needed[v] = true
	}
	var kept []*ir.Stmt
	for _, s := range slices.Backward(b.Stmts) {
		if needed[s.Dst()] || s.Acts() || s.Asserts || s.Op == ir.Fail {
			for _, inner := range s.Blocks {
				dropUnused(inner, needed)
			}
			for _, v := range s.Args {
				needed[v] = true
			}
			kept = append(kept, s)
		}
	}
	slices.Reverse(kept)
	b.Stmts = kept
}

type binder struct {
	bound   map[*ir.Func]bool
	tables  map[*types.Type]bool
	partial map[*ir.Var]partial
}

// A partial is a symbol with its first argument lists.
type partial struct {
	symbol *ir.Symbol
	tables map[*types.Type]bool
	args   []*ir.Var
	slots  []*types.Type
	// The type of what is left: as the spec declares it, and as the program stores it.
	declared, stored *types.Type
}

// slotOf keeps a number's declared bounds, which the program's type may have lost by meeting others.
func slotOf(declared, stored *types.Type) *types.Type {
	if declared.Kind == types.Number {
		return declared
	}
	return stored
}

// applied adds to b the checks of one more argument list.
func (p partial) applied(b *ir.Block, args []*ir.Var, pos source.Pos) partial {
	next := partial{p.symbol, p.tables, slices.Clone(p.args), slices.Clone(p.slots), p.declared.Result, p.stored.Result}
	for i, arg := range args {
		slot := slotOf(p.declared.Params[i], p.stored.Params[i])
		if slot.Kind == types.Number && slot != types.Real {
			arg = b.Append(&ir.Stmt{Op: ir.Check, Args: []*ir.Var{arg}, Types: []*types.Type{slot}, Pos: pos}, slot)
		}
		next.args, next.slots = append(next.args, arg), append(next.slots, slot)
	}
	return next
}

// complete reports whether p has all the lists that its Go function takes. That returns a bit vector whole,
// if the spec writes it as one.
func (p partial) complete() bool {
	t := p.declared
	return t.Kind != types.Func || t.Notation == types.Bits && t.Name != "" && t.Params[0].Word()
}

// value returns the statement for p: the call, or a closure that takes the next list. It adds what that needs to b.
func (p partial) value(b *ir.Block, pos source.Pos) (*ir.Stmt, *types.Type) {
	if p.complete() {
		result := slotOf(p.declared, p.stored)
		if result.Kind == types.Func {
			p.tables[result] = true
		}
		return &ir.Stmt{Op: ir.Host, Text: ir.Bound, Symbol: p.symbol, Args: p.args, Types: append(p.slots, result), Effect: true, Pos: pos}, result
	}
	body := &ir.Block{}
	for _, t := range p.stored.Params {
		body.Params = append(body.Params, &ir.Var{Name: "x", Type: t})
	}
	body.Results = []*ir.Var{body.Append(p.applied(body, body.Params, pos).value(body, pos))}
	lambda := &ir.Stmt{Op: ir.Lambda, Blocks: []*ir.Block{body}, Types: slices.Clone(p.declared.Params), Pos: pos}
	if domain := p.declared.Params[0]; p.tables[p.stored] && len(body.Params) == 1 && domain.Word() {
		lambda.Args = []*ir.Var{b.Int(pos, domain, domain.Lo.Int64()), b.Int(pos, domain, domain.Hi.Int64())}
	}
	return lambda, p.stored
}

func (z binder) block(b *ir.Block) {
	b.Rebuild(func(b *ir.Block, s *ir.Stmt) {
		var p partial
		switch {
		case s.Op == ir.Global && z.bound[s.Func]: // it must not outlive the call
			s.Op = ir.Call
		case bindable(s):
			p = partial{symbol: s.Symbol, tables: z.tables, declared: s.Symbol.Type, stored: s.Dst().Type}
		case s.Op == ir.Apply && z.partial[s.Args[0]].symbol != nil:
			p = z.partial[s.Args[0]].applied(b, s.Args[1:], s.Pos)
		}
		if p.symbol != nil { // a closure that is only applied is left unused, and dropped
			dst := s.Dst()
			made, t := p.value(b, s.Pos)
			if *s = *made; !p.complete() {
				z.partial[dst] = p
			}
			s.Dsts, dst.Type = []*ir.Var{dst}, t
		}
		b.Stmts = append(b.Stmts, s)
	})
}
