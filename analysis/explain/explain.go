// Package explain tells what the passes left in a program's loops that costs time.
package explain

import (
	"cmp"
	"fmt"
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A Cost is something slow that is done over and over.
type Cost struct {
	Pos    source.Pos
	Kind   string // "array copy", "boxed number" or "closure"
	Reason string
}

func (c Cost) String() string { return fmt.Sprintf("%s: %s: %s", c.Pos, c.Kind, c.Reason) }

// Costs lists the costs in the ground code of p, which has been through the passes, in
// the order of the source. Of an entry with a word form, it looks at that, which is what usually runs.
func Costs(p *ir.Program) []Cost {
	f := &finder{program: p, visited: map[visit]bool{}}
	for _, entry := range p.Entries {
		if !entry.General {
			f.function(cmp.Or(entry.Words, entry), false, source.Pos{})
		}
	}
	slices.SortStableFunc(f.costs, func(a, b Cost) int {
		return cmp.Or(cmp.Compare(a.Pos.Filename(), b.Pos.Filename()), cmp.Compare(a.Pos.Line(), b.Pos.Line()),
			cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Pos.Offset, b.Pos.Offset))
	})
	return slices.CompactFunc(f.costs, func(a, b Cost) bool {
		return a.Pos.Filename() == b.Pos.Filename() && a.Pos.Line() == b.Pos.Line() && a.Kind == b.Kind && a.Reason == b.Reason
	})
}

type finder struct {
	program *ir.Program
	visited map[visit]bool
	costs   []Cost
}

type visit struct {
	f        *ir.Func
	repeated bool
}

// function reports what is in the library at the site of the call that leads there.
func (f *finder) function(fn *ir.Func, repeated bool, site source.Pos) {
	repeated = repeated || fn.Recursive()
	if !fn.Library {
		site = source.Pos{}
	}
	if !f.visited[visit{fn, repeated}] {
		f.visited[visit{fn, repeated}] = true
		f.block(fn.Body, repeated, site)
	}
}

func (f *finder) block(b *ir.Block, repeated bool, site source.Pos) {
	for _, s := range b.Stmts {
		pos := cmp.Or(site, s.Pos)
		if kind, reason := f.cost(s); repeated && kind != "" && pos.IsValid() {
			f.costs = append(f.costs, Cost{pos, kind, reason})
		}
		if s.Op == ir.Call {
			f.function(s.Func, repeated, pos)
		}
		for _, inner := range s.Blocks {
			f.block(inner, repeated || s.Op == ir.Loop, site)
		}
	}
}

func (f *finder) cost(s *ir.Stmt) (kind, reason string) {
	switch s.Op {
	case ir.Share:
		if a := s.Args[0]; f.program.Tables[a.Type] {
			return "array copy", fmt.Sprintf("the next update of %s cannot be in place, since %s", cmp.Or(a.Name, "this array"), s.Text)
		}
	case ir.Lambda:
		if f.program.Tables[s.Dst().Type] {
			return "closure", "a new array is made from a LAMBDA"
		}
		if captures := slices.DeleteFunc(s.Blocks[0].Free(), func(v *ir.Var) bool { return v.Is(ir.Const) }); len(captures) > 0 {
			return "closure", "it is stored, returned, or passed to a function that is not inlined"
		}
	case ir.Neg, ir.Add, ir.Sub, ir.Mul, ir.Div, ir.FloorDiv, ir.Mod, ir.Power:
		if t := s.Dst().Type; !t.Word() {
			return "boxed number", whyBoxed(t)
		}
	}
	return "", ""
}

func whyBoxed(t *types.Type) string {
	switch {
	case !t.Integer:
		return "the result may be a fraction"
	case t.Lo == nil || t.Hi == nil:
		return "the result has no known bound; a range type would give it one"
	}
	return "the result may not fit 64 bits"
}
