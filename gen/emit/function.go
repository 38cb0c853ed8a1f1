package emit

import (
	"cmp"
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A function is the state of writing one Go function, in either form.
type function struct {
	*emitter
	*plan
	f         *ir.Func
	attempted bool // it is part of a word form, where a fault only costs time
	names     *scope
	values    map[*ir.Var]expr
	locals    []*local
	out       []jen.Code // the statements of the block being written
	loop      *loop
	pools     map[*types.Type]expr // each a list of free cells
	chains    map[*ir.Var]chain
	cells     map[*ir.Var]expr // of the tables that a Flat has tested
	quick     *quickStep       // set while one is written
	calls     source.Pos       // of a call nested in the statement being written
}

// A local is a Go variable.
type local struct {
	name        string
	reassigned  bool
	read        bool
	declaration *jen.Statement // nil for a parameter
}

// A sink is where the values that a block yields go.
type sink struct {
	types       []*types.Type
	targets     []*local // nil if they are returned
	returns     bool
	asCell      bool  // the one value is returned as a table stores it
	leavesFrame bool  // they are returned from a recursive general function
	leaves      *loop // the loop to break out of afterwards
}

func (w *function) add(s *jen.Statement) *jen.Statement {
	w.out = append(w.out, s)
	return s
}

// addAt adds a statement that is attributed to a line of the spec.
func (w *function) addAt(pos source.Pos, s *jen.Statement) *jen.Statement {
	if w.calls.IsValid() {
		pos, w.calls = w.calls, source.Pos{}
	}
	if pos.IsValid() && w.quick == nil {
		w.add(w.lineDirective(pos))
	}
	return w.add(s)
}

// collect returns the statements that write adds.
func (w *function) collect(write func()) []jen.Code {
	outer := w.out
	w.out = nil
	write()
	inner := w.out
	w.out = outer
	return inner
}

func (w *function) newLocal(hint string) *local {
	l := &local{name: w.names.fresh(camel(cmp.Or(hint, "t")))}
	w.allLocals.taken[l.name] = true
	w.locals = append(w.locals, l)
	return l
}

func (l *local) expr() expr { return expr{code: jen.Id(l.name), prec: precAtom, local: l} }

// use returns the expression for v.
func (w *function) use(v *ir.Var) expr {
	x := w.values[v]
	if x.local != nil {
		x.local.read = true
	}
	return x
}

// all returns the expressions for vs.
func (w *function) all(vs []*ir.Var) (xs []expr) {
	for _, v := range vs {
		xs = append(xs, w.use(v))
	}
	return xs
}

// into returns v as a value for a slot of type t.
func (w *function) into(v *ir.Var, t *types.Type) expr {
	if w.general || t.Kind != types.Number {
		return w.use(v)
	}
	return w.represent(w.use(v), storageOf(v.Type), storageOf(t))
}

func (w *function) varType(t *types.Type) *jen.Statement {
	if w.general {
		return w.valueType()
	}
	return w.goType(t)
}

func (w *function) params(vs []*ir.Var) (declared []jen.Code) {
	for _, v := range vs {
		l := w.newLocal(v.Name)
		w.values[v] = l.expr()
		declared = append(declared, jen.Id(l.name).Add(w.varType(v.Type)))
	}
	return declared
}

// define declares a variable with the value x.
func (w *function) define(hint string, x expr, pos source.Pos) *local {
	if x.untyped {
		x = convert("int64", x)
	}
	l := w.newLocal(hint)
	l.declaration = w.addAt(pos, jen.Id(l.name).Op(":=").Add(x.code))
	return l
}

// declare declares the variables that the blocks of s assign.
func (w *function) declare(s *ir.Stmt) sink {
	var to sink
	for _, dst := range s.Dsts {
		l := w.newLocal(dst.Name)
		l.reassigned, l.declaration = true, w.add(jen.Var().Id(l.name).Add(w.varType(dst.Type)))
		w.values[dst] = l.expr()
		to.types, to.targets = append(to.types, dst.Type), append(to.targets, l)
	}
	return to
}

// finish keeps Go from refusing a variable that only ever gets assigned.
func (w *function) finish() {
	for _, l := range w.locals {
		if !l.read && l.declaration != nil {
			l.declaration.Line().Id("_").Op("=").Id(l.name)
		}
	}
}

func (w *function) block(b *ir.Block, to sink) {
	tail := b.Tail()
	for _, s := range b.Stmts {
		control := s.Op == ir.Loop || s.Branches() && !w.logical[s]
		switch {
		case control && s == tail && !w.forks(s):
			w.control(s, to)
			return
		case control:
			w.control(s, w.declare(s))
			if !w.general && !completes(s) {
				return
			}
		case s.Op == ir.Continue:
			w.restart(s)
			return
		case w.general:
			w.generalStatement(s)
		case w.quick != nil && w.quick.statement(s):
			if s.Op == ir.Fail {
				return
			}
		default:
			if w.groundStatement(s); s.Op == ir.Fail || s.Op == ir.Unknown {
				return
			}
		}
	}
	w.deliver(b, to)
}

// completes reports whether control can reach the end of the ground statement s.
func completes(s *ir.Stmt) bool {
	switch {
	case s.Op == ir.Fail, s.Op == ir.Continue, s.Op == ir.Unknown:
		return false
	case s.Branches(), s.Op == ir.Loop:
		return slices.ContainsFunc(s.Blocks, func(b *ir.Block) bool {
			return !slices.ContainsFunc(b.Stmts, func(s *ir.Stmt) bool { return !completes(s) })
		})
	}
	return true
}

// bind gives the destination of s the value x.
func (w *function) bind(s *ir.Stmt, x expr) {
	dst := s.Dst()
	switch {
	case w.nested[s], x.local != nil:
		w.values[dst] = x
	case w.uses[dst] == 0:
		w.addAt(s.Pos, jen.Id("_").Op("=").Add(x.code))
	default:
		w.values[dst] = w.define(dst.Name, x, s.Pos).expr()
	}
}

func (w *function) deliver(b *ir.Block, to sink) {
	var pos source.Pos
	if last := b.Last(); last != nil && w.nested[last] && last.Op != ir.Const {
		pos = last.Pos
	}
	if to.returns && w.quick != nil {
		w.quick.commit(b.Results[0])
		return
	}
	if to.returns {
		x := w.into(b.Results[0], to.types[0])
		if to.asCell {
			x = toCell(x, to.types[0])
		}
		if to.leavesFrame {
			if x.local == nil {
				x = w.define("result", x, pos).expr()
				x.local.read = true
			}
			w.leave(x)
		}
		w.addAt(pos, jen.Return(x.code))
		return
	}
	w.assign(to.targets, to.types, b.Results, pos)
	if to.leaves != nil {
		to.leaves.labelled = true
		w.add(jen.Break().Id(to.leaves.label))
	}
}

// assign sets the targets all at once.
func (w *function) assign(targets []*local, slots []*types.Type, values []*ir.Var, pos source.Pos) {
	var left, right []jen.Code
	for i, v := range values {
		if w.values[v].local != targets[i] {
			left, right = append(left, jen.Id(targets[i].name)), append(right, w.into(v, slots[i]).code)
		}
	}
	if len(left) > 0 {
		w.addAt(pos, jen.List(left...).Op("=").List(right...))
	}
}

// closure writes a Lambda's body, after header has declared its parameters. Go
// captures by reference, so a variable that is assigned again is copied first.
func (w *function) closure(s *ir.Stmt, to sink, header func()) []jen.Code {
	originals := map[*ir.Var]expr{}
	for _, v := range s.Blocks[0].Free() {
		if l := w.values[v].local; l != nil && l.reassigned {
			originals[v] = w.values[v]
			w.values[v] = w.define(v.Name, w.use(v), source.Pos{}).expr()
		}
	}
	body := w.collect(func() {
		header()
		w.block(s.Blocks[0], to)
	})
	for v, x := range originals {
		w.values[v] = x
	}
	return body
}
