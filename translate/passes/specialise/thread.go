package specialise

import (
	"maps"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/precompute"
	"pvsgo/translate/passes/simplify"
)

// A Listing is the likely program of a machine whose state is a record, with a field for
// the program counter and one for a table of instructions that no step writes.
type Listing struct {
	counter, code int
	expected      map[int64][]expectation
}

// list fills l, if f takes a count and a state, and the machine takes that many steps from that state.
func (u *unroller) list(f *ir.Func, l *Listing) {
	params := f.Body.Params
	if len(u.expected) == 0 || len(u.fetches) != 1 || len(params) < 2 || unchecked(u.loop.Args[u.fuel()]) != params[0] {
		return
	}
	counter, code := fieldOf(params[1], unchecked(u.loop.Args[u.pc])), fieldOf(params[1], u.fetches[0].Args[0])
	if counter != ir.None && code != ir.None {
		*l = Listing{counter, code, u.expected}
	}
}

func fieldOf(record, v *ir.Var) int {
	if v.Is(ir.Field) && v.Def.Args[0] == record {
		return v.Def.Index
	}
	return ir.None
}

// Thread returns a version of the finished function step for each instruction of l, or nil.
func (l *Listing) Thread(p *ir.Program, step *ir.Func) *ir.Threads {
	state := step.Body.Params[0].Type
	if l.expected == nil || state.Kind != types.Record || !state.Fields[l.counter].Type.Word() || !p.Tables[state.Fields[l.code].Type] {
		return nil
	}
	z := simplify.New(p, false)
	threads := &ir.Threads{Counter: l.counter, Code: l.code, Steps: map[int64]*ir.Block{}, Test: &ir.Block{Params: ir.Like(step.Body.Params, nil)}}
	test := threads.Test
	code := test.Append(&ir.Stmt{Op: ir.Field, Index: l.code, Args: test.Params[:1:1]}, state.Fields[l.code].Type)
	for _, pc := range slices.Sorted(maps.Keys(l.expected)) {
		e, f := l.expected[pc][0], step.Clone()
		substitute(f.Body, value.Int(pc), func(s *ir.Stmt) bool { return s.Op == ir.Field && fieldOf(f.Body.Params[0], s.Dst()) == l.counter })
		z.Func(f)
		substitute(f.Body, e.content, func(s *ir.Stmt) bool {
			return s.Op == ir.Apply && fieldOf(f.Body.Params[0], s.Args[0]) == l.code && s.Args[1].Is(ir.Const) &&
				s.Args[1].Constant().Cmp(e.address.Num().Rat()) == 0
		})
		// Arithmetic that was left to wrap in a word may have been folded to a number that is none.
		if z.Func(f); !f.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Const && !s.Number.Num().IsInt64() }) {
			threads.Steps[pc] = f.Body
		}
		fails := &ir.Block{Stmts: []*ir.Stmt{{Op: ir.Fail}}}
		test.Stmts = append(test.Stmts, &ir.Stmt{Op: ir.If, Args: []*ir.Var{e.met(test, code)}, Blocks: []*ir.Block{{}, fails}, Effect: true})
	}
	test.Results = test.Params[:1:1]
	return threads
}

// substitute replaces the chosen statements of body by the literal v.
func substitute(body *ir.Block, v value.Value, chosen func(*ir.Stmt) bool) {
	literals, names := &ir.Block{}, ir.Renaming{}
	var drop func(b *ir.Block)
	drop = func(b *ir.Block) {
		b.Stmts = slices.DeleteFunc(b.Stmts, func(s *ir.Stmt) bool {
			for _, inner := range s.Blocks {
				drop(inner)
			}
			if !chosen(s) {
				return false
			}
			names[s.Dst()] = precompute.Literal(literals, v, s.Dst().Type)
			return true
		})
	}
	drop(body)
	names.Apply(body)
	body.Stmts = append(literals.Stmts, body.Stmts...)
}
