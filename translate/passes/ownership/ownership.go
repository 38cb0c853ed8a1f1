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
//
// The cells of a recycled datatype have the same mark and follow the same rules, with
// fields for cells. A value in one of them is marked only if it may be shared.
package ownership

import (
	"maps"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// Run marks every update of p as in place, and shares tables where that would be wrong.
// With recycling, ground code also builds datatype values in cells that it has finished with.
func Run(p *ir.Program, recycling bool) {
	var ground, general []*ir.Func
	for _, f := range p.Funcs() {
		if f.General {
			general = append(general, f)
		} else {
			ground = append(ground, f)
		}
	}
	p.Recycled = map[*types.Type]bool{}
	if recycling {
		// Marks cost time, so only a type that turns out to have a cell to spare keeps them.
		if recursive := recursiveTypes(ground); len(recursive) > 0 {
			p.Recycled = settle(ground, p.Tables, recursive).rebuiltTypes(ground)
		}
	}
	for _, f := range p.Entries { // the mark also spares Go callers a second validation of what they pass
		for _, param := range f.Body.Params {
			param.Type.Contains(func(t *types.Type) bool {
				if recycling && isRecursive(t) {
					p.Recycled[t] = true
				}
				return false
			})
		}
	}
	settle(ground, p.Tables, p.Recycled).apply(ground)
	settle(general, p.Tables, nil).apply(general)
}

// settle finds which parameters the functions take over.
func settle(funcs []*ir.Func, tables, recycled map[*types.Type]bool) *analysis {
	a := &analysis{
		tables: tables, recycled: recycled, pathsOf: map[*types.Type][][]int{},
		takes: map[place]bool{}, constants: map[*ir.Func]bool{}, measures: map[*ir.Func]bool{},
	}
	for _, f := range funcs {
		a.measures[f.Measure] = true
		f.Body.Walk(func(s *ir.Stmt) { a.constants[s.Func] = a.constants[s.Func] || s.Op == ir.Global })
	}
	for changed := true; changed; {
		changed = false
		for _, f := range funcs {
			changed = a.function(f) || changed
		}
	}
	return a
}

func (a *analysis) apply(funcs []*ir.Func) {
	for _, f := range funcs {
		a.function(f)
		a.rewrite(f)
	}
}

type analysis struct {
	tables, recycled map[*types.Type]bool
	pathsOf          map[*types.Type][][]int
	takes            map[place]bool // whether a function or a loop takes over this part of its parameter
	constants        map[*ir.Func]bool
	measures         map[*ir.Func]bool // these only borrow: the call that they measure has yet to run

	// Of the function at hand:
	params        []*ir.Var // its own and its loops'
	held          map[*ir.Var][]*holding
	spare         map[*ir.Stmt][]*ir.Var // the cells that each Construct might be built in
	pooled        map[*ir.Stmt]bool      // the Constructs and Accesses of a loop that has both for a type
	releases      map[*ir.Stmt]bool      // the Accesses after which their cell is free
	rebuilds      map[*ir.Stmt]*ir.Var
	before, after map[any][]marking // by statement, or by block for its results
	owner         *ir.Block
	restart       *restart
}

// A restart is what follows a Continue.
type restart struct {
	params []*ir.Var
	future future
}

// A place is one holding within a variable.
type place struct {
	v     *ir.Var
	table int
}

// A marking is a Share that is to be placed, and why it is needed.
type marking struct {
	place
	reason string
}

// A future tells which holdings are used later, and how.
type future map[*holding]use

// A use that is not whole leaves some children of its holding free to be moved.
type use struct {
	whole  bool
	index  *ir.Var // a table is only overwritten, at this cell
	fields uint64  // a datatype value is only looked at; these fields are read
}

var wholly = use{whole: true}

func (f future) add(h *holding, u use) {
	if h == nil {
		return
	}
	if mine, used := f[h]; used {
		u = use{u.whole || mine.whole || u.index != mine.index, u.index, u.fields | mine.fields}
	}
	f[h] = u
}

func (f future) join(other future) {
	for h, u := range other {
		f.add(h, u)
	}
}

// function finds the Shares of f, and reports whether it takes over more than was thought.
func (a *analysis) function(f *ir.Func) (changed bool) {
	a.held, a.before, a.after, a.owner = map[*ir.Var][]*holding{}, map[any][]marking{}, map[any][]marking{}, f.Body
	a.params, a.spare, a.rebuilds = nil, map[*ir.Stmt][]*ir.Var{}, map[*ir.Stmt]*ir.Var{}
	a.receive(f.Body.Params, f.Body, func(*holding) bool { return false })
	a.assign(f.Body, f.Body)
	a.findSpares(f.Body, nil)
	a.pooled, a.releases = map[*ir.Stmt]bool{}, map[*ir.Stmt]bool{}
	a.findPools(f.Body)
	if a.constants[f] {
		a.freeze(f.Body, f.Body.Results, future{})
	}
	a.block(f.Body, future{})
	for _, param := range a.params {
		for i, h := range a.held[param] {
			if h.moved && h.borrowed && !a.measures[f] {
				a.takes[place{param, i}], changed = true, true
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
		a.look(s, later)
	case ir.Loop:
		later = a.loop(s, later)
	case ir.Continue:
		later = maps.Clone(a.restart.future)
		a.pass(s, a.restart.params, later)
	case ir.Lambda:
		outer := a.owner
		a.owner = s.Blocks[0]
		a.captured(s, a.block(s.Blocks[0], future{}), later)
		a.owner = outer
	case ir.Construct, ir.List:
		a.construct(s, later)
	case ir.Is, ir.Ordinal, ir.Access:
		a.look(s, later)
	case ir.Host:
		a.freeze(s, s.Args, later)
	case ir.Array, ir.Link, ir.Close:
		a.move(s, s.Args, later)
	case ir.Update:
		a.update(s, later)
	case ir.Call:
		a.pass(s, s.Func.Body.Params, later)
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
	for i, arg := range s.Args { // what is borrowed is in use throughout
		for j, h := range a.held[arg] {
			if !a.takes[place{body.Params[i], j}] {
				later.add(h, wholly)
			}
		}
	}
	again := maps.Clone(later)
	a.forget(s.Dsts, again)
	a.read(body.Free(), again)
	a.restart = &restart{body.Params, again}
	later = a.block(body, later)
	a.restart = outer
	a.forget(body.Params, later)
	a.pass(s, body.Params, later)
	return later
}

// captured shares what a closure uses from outside, since it may run at any later time.
func (a *analysis) captured(lambda *ir.Stmt, used, later future) {
	for _, v := range lambda.Blocks[0].Free() {
		for i, h := range a.held[v] {
			if _, ok := used[h]; ok {
				a.before[lambda] = append(a.before[lambda], marking{place{v, i}, "a closure keeps it"})
				later[h] = wholly
			}
		}
	}
}

func (a *analysis) update(s *ir.Stmt, later future) {
	target := a.held[s.Args[0]][0]
	_, used := later[target]
	a.move(s, s.Args[:1], later)
	if target != nil && !used && len(s.Args) == 3 {
		later[target] = use{index: s.Args[1]}
	}
	a.move(s, s.Args[1:], later)
}

func (a *analysis) pass(s *ir.Stmt, params []*ir.Var, later future) {
	for _, taken := range []bool{false, true} { // what is borrowed is in use during the moves
		for i, arg := range s.Args {
			for j, h := range a.held[arg] {
				switch {
				case h == nil || a.takes[place{params[i], j}] != taken:
				case taken:
					a.moveOne(s, place{arg, j}, later)
				default:
					later[h] = wholly
				}
			}
		}
	}
}

func (a *analysis) read(vs []*ir.Var, later future) {
	for _, v := range vs {
		for _, h := range a.held[v] {
			if h != nil {
				later[h] = wholly
			}
		}
	}
}

// freeze shares every table in vs.
func (a *analysis) freeze(at any, vs []*ir.Var, later future) {
	for _, v := range vs {
		for i, h := range a.held[v] {
			if h != nil {
				a.before[at] = append(a.before[at], marking{place{v, i}, "it is kept for later"})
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
	h.want()
	reason := ""
	switch _, used := later[h]; {
	case used:
		reason = "its old value is used again later"
	case a.detachable(h, later):
		a.protect(h.children, later)
	case h.parent != nil:
		reason = "it is part of a value that is used again later"
	default:
		reason = "it belongs to a constant, a closure or a caller"
	}
	if reason != "" {
		a.before[at] = append(a.before[at], marking{p, reason})
	}
	later[h] = wholly
}

// detachable reports whether h can be taken from wherever it is, with nobody noticing.
func (a *analysis) detachable(h *holding, later future) bool {
	if h.borrowed || h.owner != a.owner {
		return false
	}
	if h.parent == nil {
		return true
	}
	u, used := later[h.parent]
	switch {
	case !used:
	case u.whole, h.parent.data && u.fields&fieldBit(h.read) != 0:
		return false
	case !h.parent.data && (len(h.read.Args) != 2 || u.index != h.read.Args[1]):
		return false
	}
	// Another reading of the parent may have been of the same part.
	aliased := slices.ContainsFunc(h.parent.children, func(other *holding) bool {
		return other.read != h.read && other.read.Index == h.read.Index && inUse(other, later)
	})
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
			a.after[h.read] = append(a.after[h.read], marking{place{v, slices.Index(a.held[v], h)}, "it is used after the value that it is part of has changed"})
		} else {
			a.protect(h.children, later)
		}
	}
}
