package ownership

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A holding is one table, or one value of a recycled datatype, that a function has a
// reference to. Records only pass holdings on, so a variable has one per such part of
// its type, in field order. A nil holding is known to be marked as shared.
type holding struct {
	owner    *ir.Block // the body of the function or closure that may overwrite it
	parent   *holding  // what it was read from, if any
	read     *ir.Stmt  // that reading
	children []*holding
	data     bool // it is no table
	moved    bool // something took it over
	borrowed bool
}

// paths lists the field paths to the tables in a value of type t.
func (a *analysis) paths(t *types.Type) [][]int {
	found, ok := a.pathsOf[t]
	if ok {
		return found
	}
	if a.tables[t] || a.recycled[t] {
		found = [][]int{nil}
	} else if t.Kind == types.Record {
		for i, f := range t.Fields {
			for _, path := range a.paths(f.Type) {
				found = append(found, append([]int{i}, path...))
			}
		}
	}
	a.pathsOf[t] = found
	return found
}

// span returns where the holdings of field i are among those of a record of type t.
func (a *analysis) span(t *types.Type, i int) (from, to int) {
	paths := a.paths(t)
	from, _ = slices.BinarySearchFunc(paths, i, func(path []int, i int) int { return path[0] - i })
	return from, from + len(a.paths(t.Fields[i].Type))
}

func (a *analysis) create(v *ir.Var, owner *ir.Block) []*holding {
	var held []*holding
	for _, path := range a.paths(v.Type) {
		t := v.Type
		for _, i := range path {
			t = t.Fields[i].Type
		}
		held = append(held, &holding{owner: owner, data: t.Kind == types.Data})
	}
	a.held[v] = held
	return held
}

// receive makes the holdings of the parameters of a function or a loop. Each is
// borrowed until something is found to move it, unless it is taken from the start.
func (a *analysis) receive(params []*ir.Var, owner *ir.Block, taken func(*holding) bool) {
	for _, param := range params {
		held := a.create(param, owner)
		for i, h := range held {
			a.takes[place{param, i}] = a.takes[place{param, i}] || taken(h)
			h.borrowed = !a.takes[place{param, i}]
		}
	}
	a.params = append(a.params, params...)
}

// assign finds the holdings of each variable that b defines.
func (a *analysis) assign(b, owner *ir.Block) {
	for _, s := range b.Stmts {
		for _, inner := range s.Blocks {
			innerOwner := owner
			if s.Op == ir.Lambda {
				innerOwner = inner
			}
			if s.Op == ir.Loop {
				a.receive(inner.Params, owner, func(h *holding) bool { return !h.data })
			}
			for _, param := range inner.Params {
				if s.Op == ir.Lambda {
					for _, h := range a.create(param, inner) {
						h.borrowed = !a.takesArguments(s.Dst().Type)
					}
				}
			}
			a.assign(inner, innerOwner)
		}
		for _, dst := range s.Dsts {
			if len(a.paths(dst.Type)) > 0 {
				a.assignResult(s, dst, owner)
			}
		}
	}
}

func (a *analysis) assignResult(s *ir.Stmt, dst *ir.Var, owner *ir.Block) {
	switch s.Op {
	case ir.Record:
		for _, field := range s.Args {
			a.held[dst] = append(a.held[dst], a.held[field]...)
		}
	case ir.Field:
		from, to := a.span(s.Args[0].Type, s.Index)
		a.held[dst] = a.held[s.Args[0]][from:to]
	case ir.SetField:
		from, to := a.span(dst.Type, s.Index)
		old := a.held[s.Args[0]]
		a.held[dst] = slices.Concat(old[:from], a.held[s.Args[1]], old[to:])
	case ir.Access:
		held, container := a.create(dst, owner), a.held[s.Args[0]]
		for i, h := range held {
			if held[i] = nil; h.data && len(container) > 0 && container[0] != nil {
				held[i], h.parent, h.read = h, container[0], s
				h.parent.children = append(h.parent.children, h)
			}
		}
	case ir.Global, ir.String, ir.Literal, ir.Hole:
		a.held[dst] = make([]*holding, len(a.paths(dst.Type)))
	case ir.Unknown, ir.Host:
		for _, h := range a.create(dst, owner) {
			h.borrowed = true
		}
	case ir.Apply:
		held := a.create(dst, owner)
		if !a.tables[s.Args[0].Type] {
			return
		}
		parent := a.held[s.Args[0]][0]
		for _, h := range held {
			if h.parent, h.read = parent, s; parent == nil {
				h.borrowed = true
			} else {
				parent.children = append(parent.children, h)
			}
		}
	default:
		a.create(dst, owner)
	}
}

// takesArguments tells the convention for closures of type t: one that can return a
// table takes its arguments over, and any other borrows them.
func (a *analysis) takesArguments(t *types.Type) bool {
	return !a.tables[t] && len(a.paths(t.Result)) > 0
}
