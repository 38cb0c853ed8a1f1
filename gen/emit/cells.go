package emit

import (
	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// declareRecycling gives a recycled datatype its two methods.
func (e *emitter) declareRecycling(t *types.Type, l *layout) {
	d, last := ident("x"), lastRecursive(t)
	mark := []jen.Code{jen.Id("x").Dot("shared").Op("=").True()}
	for i, f := range t.Fields {
		if i != last {
			mark = append(mark, e.share(d.dot(l.fields[i]), f.Type))
		}
	}
	receiver := jen.Id("x").Op("*").Id(l.name)
	unmarked := binary(binary(d, "!=", ident("nil")), "&&", not(d.dot("shared")))
	e.support.Line().Comment("share marks x and all that is in it, so that no cell of it is used for another value.").Line().
		Func().Params(receiver).Id("share").Params().Block(
		jen.For(jen.Empty(), unmarked.code, jen.Id("x").Op("=").Add(d.dot(l.fields[last]).code)).Block(mark...))
	e.support.Line().Comment("spare returns a cell to overwrite: x, which is finished with, unless it is shared.").Line().
		Func().Params(receiver).Id("spare").Params().Op("*").Id(l.name).Block(
		jen.If(d.dot("shared").code).Block(jen.Return(jen.New(jen.Id(l.name)))),
		jen.Return(d.code))
}

// lastRecursive returns the last field of t that has type t.
func lastRecursive(t *types.Type) (last int) {
	for i, f := range t.Fields {
		if f.Type == t {
			last = i
		}
	}
	return last
}

func (w *function) declarePools() {
	w.pools = map[*types.Type]expr{}
	w.f.Body.Walk(func(s *ir.Stmt) {
		var t *types.Type
		if s.Op == ir.Release {
			t = s.Args[0].Type
		} else if s.Op == ir.Construct && s.Proved {
			t = s.Dst().Type
		}
		if _, declared := w.pools[t]; t != nil && !declared {
			free := w.newLocal("free")
			free.declaration = w.add(jen.Var().Id(free.name).Add(w.goType(t)))
			w.pools[t] = free.expr()
		}
	})
}

// A chain is the variables of a value that is built from the outside in.
type chain struct{ head, hole, length expr }

func (w *function) cellStatement(s *ir.Stmt) {
	variable := func(hint string, x expr) expr {
		l := w.define(hint, x, source.Pos{})
		l.read = true
		return l.expr()
	}
	set := func(target, x expr) { w.addAt(s.Pos, jen.Add(target.code).Op("=").Add(x.code)) }
	switch last := len(s.Args) - 1; s.Op {
	case ir.Rebuild:
		var fields []expr
		for i, arg := range s.Args[:last] {
			fields = append(fields, w.into(arg, s.Slot(i)))
		}
		cell := variable("cell", w.use(s.Args[last]).method("spare"))
		set(unary("*", cell), w.cellLiteral(s.Dst().Type, s.Index, fields))
		w.values[s.Dst()] = cell
	case ir.Release:
		d, t := w.use(s.Args[0]), s.Args[0].Type
		free, next := w.pools[t], d.dot(w.layout(t).fields[lastRecursive(t)])
		free.local.read = true
		w.add(jen.If(not(d.dot("shared")).code).Block(jen.List(next.code, free.code).Op("=").List(free.code, d.code)))
	case ir.Construct:
		t := s.Dst().Type
		contents, free := w.cellLiteral(t, s.Index, w.slots(s, 0)), w.pools[t]
		free.local.read = true
		cell := variable("cell", free)
		cell.local.reassigned = true
		// The pool may never be read again, which staticcheck reports unless it has this use.
		rest := jen.Id("_").Op("=").Add(free.code)
		w.add(jen.If(binary(cell, "==", ident("nil")).code).Block(jen.Add(cell.code).Op("=").New(jen.Id(w.layout(t).name))).
			Else().Block(jen.Add(free.code).Op("=").Add(cell.dot(w.layout(t).fields[lastRecursive(t)]).code), rest))
		set(unary("*", cell), contents)
		w.values[s.Dst()] = cell
	case ir.Chain:
		head := w.newLocal("head")
		head.reassigned = true
		w.add(jen.Var().Id(head.name).Add(w.goType(s.Types[0])))
		if w.chains == nil {
			w.chains = map[*ir.Var]chain{}
		}
		c := chain{head: head.expr(), hole: w.define("hole", unary("&", head.expr()), source.Pos{}).expr()}
		c.length = w.define("length", integer(0), source.Pos{}).expr()
		w.chains[s.Dst()] = c
	case ir.Link:
		c, cell := w.chains[s.Args[0]], w.use(s.Args[1])
		c.hole.local.read, c.length.local.read = true, true
		set(unary("*", c.hole), cell)
		w.add(jen.Add(c.hole.code).Op("=").Add(unary("&", cell.dot(w.layout(s.Args[1].Type).fields[s.Index])).code))
		w.add(jen.If(jen.Add(c.length.code).Op("++"), binary(c.length, ">", atom(w.rt("fault", "MaxDepth"))).code).Block(
			jen.Panic(call(w.rt("fault", "Endless"), w.site(s.Pos), text(s.Text), atom(w.rt("fault", "MaxDepth"))).code)))
	case ir.Close:
		c := w.chains[s.Args[0]]
		c.hole.local.read = true
		set(unary("*", c.hole), w.use(s.Args[1]))
		w.values[s.Dst()] = c.head
	}
}
