// Package ownership lets tables be updated in place.
//
// A table has a mark, set once it may be reachable by two ways; an update
// overwrites an unmarked table and leaves a marked one as it is. Everything inside
// a marked table is marked, and so is every table in a datatype, a closure or a
// constant. This pass places the Share statements that set the mark.
//
// A statement reads a table or moves it: into an update, a call, a cell or a
// result. Going backwards, a move needs a Share if the table is used later, is
// borrowed from the caller, or is a cell of a table that is used later for anything
// but overwriting that very cell. A parameter is borrowed unless the function moves it.
package ownership

import (
	"maps"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// Run marks every update of p as in place, and shares tables where that would be wrong.
func Run(p *ir.Program) {
	funcs := p.Funcs()
	a := &analysis{tables: p.Tables, pathsOf: map[*types.Type][][]int{}, takes: map[*ir.Var][]bool{}, constants: map[*ir.Func]bool{}, measures: map[*ir.Func]bool{}}
	for _, f := range funcs {
		a.measures[f.Measure] = true
		f.Body.Walk(func(s *ir.Stmt) { a.constants[s.Func] = a.constants[s.Func] || s.Op == ir.Global })
		for _, param := range f.Body.Params {
			a.takes[param] = make([]bool, len(a.paths(param.Type)))
		}
	}
	for changed := true; changed; {
		changed = false
		for _, f := range funcs {
			changed = a.function(f) || changed
		}
	}
	for _, f := range funcs {
		a.function(f)
		a.rewrite(f.Body)
	}
}

type analysis struct {
	tables    map[*types.Type]bool
	pathsOf   map[*types.Type][][]int
	takes     map[*ir.Var][]bool // for each table in a parameter: whether the function takes it over
	constants map[*ir.Func]bool
	measures  map[*ir.Func]bool // these only borrow: the call that they measure has yet to run

	// Of the function at hand:
	held          map[*ir.Var][]*holding
	before, after map[any][]place // by statement, or by block for its results
	owner         *ir.Block
	restart       future // what follows a Continue
}

// A place is one table within a variable.
type place struct {
	v     *ir.Var
	table int
}

// A future tells which holdings are used later. The value is nil, or the index of
// the cell whose overwriting is the only use.
type future map[*holding]*ir.Var

func (f future) join(other future) {
	for h, index := range other {
		if mine, used := f[h]; used && mine != index {
			index = nil
		}
		f[h] = index
	}
}

// function finds the Shares of f, and reports whether it takes over more than was thought.
func (a *analysis) function(f *ir.Func) (changed bool) {
	a.held, a.before, a.after, a.owner = map[*ir.Var][]*holding{}, map[any][]place{}, map[any][]place{}, f.Body
	for _, param := range f.Body.Params {
		for i, h := range a.create(param, f.Body) {
			h.borrowed = !a.takes[param][i]
		}
	}
	a.assign(f.Body, f.Body)
	if a.constants[f] {
		a.freeze(f.Body, f.Body.Results, future{})
	}
	a.block(f.Body, future{})
	for _, param := range f.Body.Params {
		for i, h := range a.held[param] {
			if h.moved && h.borrowed && !a.measures[f] {
				a.takes[param][i], changed = true, true
			}
		}
	}
	return changed
}

// block turns later, the future of b, into the future of what comes before b.
func (a *analysis) block(b *ir.Block, later future) future {
	if !b.Diverges() {
		a.move(b, b.Results, later)
	}
	for _, s := range slices.Backward(b.Stmts) {
		later = a.statement(s, later)
	}
	return later
}

func (a *analysis) statement(s *ir.Stmt, later future) future {
	switch s.Op {
	case ir.Record, ir.Field, ir.SetField:
	case ir.If, ir.Switch:
		joined := future{}
		for _, b := range s.Blocks {
			joined.join(a.block(b, maps.Clone(later)))
		}
		later = joined
	case ir.Loop:
		later = a.loop(s, later)
	case ir.Continue:
		later = maps.Clone(a.restart)
		a.move(s, s.Args, later)
	case ir.Lambda:
		outer := a.owner
		a.owner = s.Blocks[0]
		a.captured(s, a.block(s.Blocks[0], future{}), later)
		a.owner = outer
	case ir.Construct, ir.List, ir.Host:
		a.freeze(s, s.Args, later)
	case ir.Array:
		a.move(s, s.Args, later)
	case ir.Update:
		a.update(s, later)
	case ir.Call:
		a.call(s, later)
	case ir.Apply:
		if a.takesArguments(s.Args[0].Type) {
			a.move(s, s.Args[1:], later)
		} else {
			a.read(s.Args, later)
		}
	default:
		a.read(s.Args, later)
	}
	if s.Op != ir.Record && s.Op != ir.Field && s.Op != ir.SetField {
		a.forget(s.Dsts, later)
	}
	return later
}

func (a *analysis) forget(defined []*ir.Var, later future) {
	for _, v := range defined {
		for _, h := range a.held[v] {
			delete(later, h)
		}
	}
}

// loop first finds what the body uses from outside, which each Continue must keep.
func (a *analysis) loop(s *ir.Stmt, later future) future {
	body, outer := s.Blocks[0], a.restart
	again := maps.Clone(later)
	a.forget(s.Dsts, again)
	a.read(body.Free(), again)
	a.restart = again
	later = a.block(body, later)
	a.restart = outer
	a.forget(body.Params, later)
	a.move(s, s.Args, later)
	return later
}

// captured shares what a closure uses from outside, since it may run at any later time.
func (a *analysis) captured(lambda *ir.Stmt, used, later future) {
	for _, v := range lambda.Blocks[0].Free() {
		for i, h := range a.held[v] {
			if _, ok := used[h]; ok {
				a.before[lambda] = append(a.before[lambda], place{v, i})
				later[h] = nil
			}
		}
	}
}

func (a *analysis) update(s *ir.Stmt, later future) {
	target := a.held[s.Args[0]][0]
	_, used := later[target]
	a.move(s, s.Args[:1], later)
	if target != nil && !used && len(s.Args) == 3 {
		later[target] = s.Args[1]
	}
	a.move(s, s.Args[1:], later)
}

func (a *analysis) call(s *ir.Stmt, later future) {
	for _, taken := range []bool{false, true} { // what is borrowed is in use during the moves
		for i, arg := range s.Args {
			for j, h := range a.held[arg] {
				switch {
				case h == nil || a.takes[s.Func.Body.Params[i]][j] != taken:
				case taken:
					a.moveOne(s, place{arg, j}, later)
				default:
					later[h] = nil
				}
			}
		}
	}
}

func (a *analysis) read(vs []*ir.Var, later future) {
	for _, v := range vs {
		for _, h := range a.held[v] {
			if h != nil {
				later[h] = nil
			}
		}
	}
}

// freeze shares every table in vs.
func (a *analysis) freeze(at any, vs []*ir.Var, later future) {
	for _, v := range vs {
		for i, h := range a.held[v] {
			if h != nil {
				a.before[at] = append(a.before[at], place{v, i})
			}
		}
	}
	a.read(vs, later)
}

func (a *analysis) move(at any, vs []*ir.Var, later future) {
	for _, v := range vs {
		for i, h := range a.held[v] {
			if h != nil {
				a.moveOne(at, place{v, i}, later)
			}
		}
	}
}

func (a *analysis) moveOne(at any, p place, later future) {
	h := a.held[p.v][p.table]
	h.moved = true
	if _, used := later[h]; used || !a.detachable(h, later) {
		a.before[at] = append(a.before[at], p)
	} else {
		a.protect(h.children, later)
	}
	later[h] = nil
}

// detachable reports whether h can be taken from wherever it is, with nobody noticing.
func (a *analysis) detachable(h *holding, later future) bool {
	if h.borrowed || h.owner != a.owner {
		return false
	}
	if h.parent == nil {
		return true
	}
	if index, used := later[h.parent]; used && (len(h.read.Args) != 2 || index != h.read.Args[1]) {
		return false
	}
	// Another reading of the parent may have been of the same cell.
	aliased := slices.ContainsFunc(h.parent.children, func(other *holding) bool { return other.read != h.read && inUse(other, later) })
	return !aliased && a.detachable(h.parent, later)
}

func inUse(h *holding, later future) bool {
	_, used := later[h]
	return used || slices.ContainsFunc(h.children, func(child *holding) bool { return inUse(child, later) })
}

// protect shares, as they are read, the cells that are used after their table has moved.
func (a *analysis) protect(cells []*holding, later future) {
	for _, h := range cells {
		if _, used := later[h]; used {
			v := h.read.Dst()
			a.after[h.read] = append(a.after[h.read], place{v, slices.Index(a.held[v], h)})
		} else {
			a.protect(h.children, later)
		}
	}
}

func (a *analysis) rewrite(b *ir.Block) {
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		for _, inner := range s.Blocks {
			a.rewrite(inner)
		}
		s.InPlace = s.Op == ir.Update
		a.share(b, a.before[s])
		b.Stmts = append(b.Stmts, s)
		a.share(b, a.after[s])
	}
	if !b.Diverges() {
		a.share(b, a.before[b])
	}
}

func (a *analysis) share(b *ir.Block, places []place) {
	done := map[*holding]bool{}
	for _, p := range places {
		if h := a.held[p.v][p.table]; !done[h] {
			done[h] = true
			v := p.v
			for _, i := range a.paths(v.Type)[p.table] {
				v = b.Append(&ir.Stmt{Op: ir.Field, Args: []*ir.Var{v}, Index: i}, v.Type.Fields[i].Type)
			}
			b.Stmts = append(b.Stmts, &ir.Stmt{Op: ir.Share, Args: []*ir.Var{v}})
		}
	}
}

// ShareTheRest shares the source of each update that is not yet in place, which is always right.
func ShareTheRest(b *ir.Block) {
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		for _, inner := range s.Blocks {
			ShareTheRest(inner)
		}
		if s.Op == ir.Update && !s.InPlace {
			s.InPlace = true
			b.Stmts = append(b.Stmts, &ir.Stmt{Op: ir.Share, Args: s.Args[:1]})
		}
		b.Stmts = append(b.Stmts, s)
	}
}
