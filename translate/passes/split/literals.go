package split

import (
	"slices"
	"strings"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
)

// maxItems is the length of the longest list or array that is written as one Go expression.
const maxItems = 256

// shortenLiterals turns each long list or array of constants into a Literal, and reports whether there was one.
func shortenLiterals(b *ir.Block) (found bool) {
	b.Walk(func(s *ir.Stmt) {
		if s.Op != ir.List && s.Op != ir.Array || len(s.Args) <= maxItems {
			return
		}
		items, ok := constants(s.Args, map[*ir.Var]bool{})
		if !ok {
			return
		}
		lines := make([]string, len(items))
		for i, item := range items {
			lines[i] = item.String()
		}
		s.Op, s.Args, s.Text, found = ir.Literal, nil, strings.Join(lines, "\n"), true
	})
	return found
}

// constants returns the values of vs if each is built of constants alone. An aggregate
// that is used twice does not count, as text would repeat what the program shares.
func constants(vs []*ir.Var, seen map[*ir.Var]bool) ([]value.Value, bool) {
	values := make([]value.Value, len(vs))
	for i, v := range vs {
		s, t := v.Def, v.Type
		if s == nil || seen[v] && len(s.Args) > 0 {
			return nil, false
		}
		seen[v] = true
		switch {
		case s.Op == ir.Const && t.Kind == types.Number:
			values[i] = value.Number(num.FromRat(s.Number))
		case s.Op == ir.Const && t.Kind == types.Bool:
			values[i] = value.Bool(s.Number.Sign() != 0)
		case s.Op == ir.Const:
			values[i] = value.Enum(t, int(s.Number.Num().Int64()))
		case s.Op == ir.String:
			values[i] = value.String(t, s.Text)
		case s.Op != ir.Record && s.Op != ir.Construct && s.Op != ir.List:
			return nil, false
		default:
			parts, ok := constants(s.Args, seen)
			if !ok {
				return nil, false
			}
			values[i] = aggregate(s, parts)
		}
	}
	return values, true
}

func aggregate(s *ir.Stmt, parts []value.Value) value.Value {
	switch t := s.Dst().Type; s.Op {
	case ir.Record:
		return value.Record(t, parts...)
	case ir.Construct:
		return value.Construct(t, s.Index, parts...)
	default:
		return value.List(t, parts...)
	}
}

// consLongLists builds each long list of b cell by cell, computing an item just before
// its cell. Otherwise all the items would be live at once, and there would be no place to cut.
func (c *cutter) consLongLists(b *ir.Block) {
	long := func(s *ir.Stmt) bool { return s.Op == ir.List && len(s.Args) > maxItems }
	if !slices.ContainsFunc(b.Stmts, long) {
		return
	}
	const null, cons = 0, 1
	out := &ir.Block{}
	movable, moved := map[*ir.Stmt]int{}, map[int]bool{} // by position in out
	var bring func(v *ir.Var)
	bring = func(v *ir.Var) {
		if at, ok := movable[v.Def]; ok && c.uses[v] == 1 {
			moved[at] = true
			for _, arg := range v.Def.Args {
				bring(arg)
			}
			out.Stmts = append(out.Stmts, v.Def)
		}
	}
	for _, s := range b.Stmts {
		if long(s) {
			items, t := s.Args, s.Dst().Type
			rest := out.Append(&ir.Stmt{Op: ir.Construct, Index: null, Pos: s.Pos}, t)
			for _, item := range slices.Backward(items[1:]) {
				bring(item)
				rest = out.Append(&ir.Stmt{Op: ir.Construct, Index: cons, Args: []*ir.Var{item, rest}, Pos: s.Pos}, t)
			}
			s.Op, s.Index, s.Args = ir.Construct, cons, []*ir.Var{items[0], rest}
		} else if s.Acts() {
			clear(movable)
		} else if len(s.Dsts) == 1 && !s.Continues() {
			movable[s] = len(out.Stmts)
		}
		out.Stmts = append(out.Stmts, s)
	}
	b.Stmts = nil
	for at, s := range out.Stmts {
		if !moved[at] {
			b.Stmts = append(b.Stmts, s)
		}
	}
}
