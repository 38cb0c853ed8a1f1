package ownership

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// isRecursive reports whether t is a datatype with a field of its own type.
func isRecursive(t *types.Type) bool { return t.Kind == types.Data && slices.Contains(t.Parts(), t) }

// recursiveTypes finds those that funcs construct.
func recursiveTypes(funcs []*ir.Func) map[*types.Type]bool {
	found := map[*types.Type]bool{}
	for _, f := range funcs {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Construct && isRecursive(s.Dst().Type) {
				found[s.Dst().Type] = true
			}
		})
	}
	return found
}

func (a *analysis) rebuiltTypes(funcs []*ir.Func) map[*types.Type]bool {
	found := map[*types.Type]bool{}
	for _, f := range funcs {
		a.function(f)
		for _, cell := range a.rebuilds {
			found[cell.Type] = true
		}
		for access := range a.releases {
			found[access.Args[0].Type] = true
		}
	}
	return found
}

// fieldBit stands for the field that an Access reads. Fields past the 63rd share a bit.
func fieldBit(access *ir.Stmt) uint64 { return 1 << min(access.Index, 63) }

// want records that h would be moved if it were owned, as would the cells that lead to it.
func (h *holding) want() {
	for h.moved = true; h.parent != nil && h.parent.data; h.moved = true {
		h = h.parent
	}
}

// look records that s reads just the outermost cell of its operand.
func (a *analysis) look(s *ir.Stmt, later future) {
	var u use
	if s.Op == ir.Access && len(a.held[s.Dst()]) > 0 {
		u.fields = fieldBit(s)
	}
	for _, h := range a.held[s.Args[0]] {
		if _, used := later[h]; h != nil && !used && a.pooled[s] {
			if h.want(); a.detachable(h, later) {
				a.releases[s] = true
			}
		}
		later.add(h, u)
	}
}

// findPools finds the loops that both take cells apart and build them, perhaps in
// different rounds, as with a stack. They keep the cells that they have finished with.
func (a *analysis) findPools(b *ir.Block) {
	for _, s := range b.Stmts {
		if s.Branches() {
			for _, inner := range s.Blocks {
				a.findPools(inner)
			}
		} else if s.Op == ir.Loop {
			a.pool(s.Blocks[0])
		}
	}
}

func (a *analysis) pool(body *ir.Block) {
	accesses, constructs := map[*types.Type][]*ir.Stmt{}, map[*types.Type][]*ir.Stmt{}
	var collect func(*ir.Block)
	collect = func(b *ir.Block) {
		for _, s := range b.Stmts {
			switch {
			case s.Op == ir.Access && a.recycled[s.Args[0].Type]:
				accesses[s.Args[0].Type] = append(accesses[s.Args[0].Type], s)
			case s.Op == ir.Construct && len(s.Args) > 0:
				constructs[s.Dst().Type] = append(constructs[s.Dst().Type], s)
			case s.Op != ir.Lambda:
				for _, inner := range s.Blocks {
					collect(inner)
				}
			}
		}
	}
	collect(body)
	for t := range accesses {
		// A Construct with no spare cell of its own, or one of several, needs the pool.
		if slices.ContainsFunc(constructs[t], func(s *ir.Stmt) bool { return len(a.spare[s]) == 0 }) || len(constructs[t]) > len(accesses[t]) {
			for _, s := range slices.Concat(accesses[t], constructs[t]) {
				a.pooled[s] = true
			}
		}
	}
}

// construct puts the operands of s in a datatype value, and that in a spare cell if there is one.
func (a *analysis) construct(s *ir.Stmt, later future) {
	for _, v := range s.Args {
		for i, h := range a.held[v] {
			switch {
			case h == nil:
			case h.data && a.recycled[s.Dst().Type]:
				a.moveOne(s, place{v, i}, later)
			default:
				a.before[s] = append(a.before[s], marking{place{v, i}, "a datatype value keeps it"})
				later[h] = wholly
			}
		}
	}
	if a.pooled[s] { // its spare cell goes through the pool, and so is not lost on other paths
		return
	}
	for _, cell := range slices.Backward(a.spare[s]) {
		h := a.held[cell][0]
		if _, used := later[h]; used {
			continue
		}
		if h.want(); a.detachable(h, later) {
			// The use keeps anything earlier from moving the cell unmarked, or rebuilding it too.
			a.rebuilds[s], later[h] = cell, use{}
			return
		}
	}
}

// findSpares lists for each Construct the cells that have been taken apart and not passed on.
// It returns those that are still so at the end of b.
func (a *analysis) findSpares(b *ir.Block, cells []*ir.Var) []*ir.Var {
	if len(a.recycled) == 0 {
		return nil
	}
	const maxSpares = 16
	cells = slices.Clone(cells)
	passOn := func(v *ir.Var) {
		cells = slices.DeleteFunc(cells, func(cell *ir.Var) bool { return a.held[cell][0].within(a.held[v]) })
	}
	for _, s := range b.Stmts {
		switch s.Op {
		case ir.Record, ir.Field, ir.SetField, ir.Is, ir.Ordinal, ir.Equal:
		case ir.Access:
			if d := s.Args[0]; a.recycled[d.Type] && a.held[d][0] != nil && !slices.Contains(cells, d) && len(cells) < maxSpares {
				cells = append(cells, d)
			}
		case ir.If, ir.Switch:
			before := slices.Clone(cells)
			for _, inner := range s.Blocks {
				if left := a.findSpares(inner, before); !inner.Diverges() {
					cells = slices.DeleteFunc(cells, func(cell *ir.Var) bool { return !slices.Contains(left, cell) })
				}
			}
		default:
			(&ir.Block{Stmts: []*ir.Stmt{s}}).Uses(func(v *ir.Var) {
				if s.Op != ir.Call || a.takesAny(s, v) {
					passOn(v)
				}
			})
			for _, inner := range s.Blocks {
				a.findSpares(inner, nil)
			}
			if s.Op == ir.Construct && len(s.Args) > 0 {
				a.spare[s] = slices.DeleteFunc(slices.Clone(cells), func(cell *ir.Var) bool { return cell.Type != s.Dst().Type })
			}
		}
	}
	for _, v := range b.Results {
		passOn(v)
	}
	return cells
}

// within reports whether h is one of the others, or was read from one.
func (h *holding) within(others []*holding) bool {
	return h != nil && (slices.Contains(others, h) || h.parent.within(others))
}

func (a *analysis) takesAny(call *ir.Stmt, v *ir.Var) bool {
	for i, arg := range call.Args {
		for j := range a.held[arg] {
			if arg == v && a.takes[place{call.Func.Body.Params[i], j}] {
				return true
			}
		}
	}
	return false
}
