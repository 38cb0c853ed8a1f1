package emit

// This file writes branches and loops, in either form.

import (
	"github.com/dave/jennifer/jen"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

type loop struct {
	label    string
	labelled bool
	lastJump jen.Code // not needed if it ends the body
	params   []*ir.Var
	dispatch *ir.Stmt         // the Switch on a parameter that is all of the body, if there is one
	cases    map[int64]string // its labels
}

// forks reports whether s may have to run all its blocks, and merge what they yield.
func (w *function) forks(s *ir.Stmt) bool {
	return w.general && s.Branches() && !s.Args[0].Is(ir.Settled)
}

func (w *function) control(s *ir.Stmt, to sink) {
	switch {
	case s.Op == ir.Loop:
		w.repeat(s, to)
	case w.forks(s):
		w.fork(s, to)
	case s.Op == ir.If:
		w.ifElse(s, w.use(s.Args[0]), to)
	default:
		w.groundSwitch(s, to)
	}
}

func (w *function) ifElse(s *ir.Stmt, condition expr, to sink) {
	head := w.addAt(s.Pos, jen.If(condition.code))
	then := w.collect(func() { w.block(s.Blocks[0], to) })
	head.Block(then...)
	if to.returns || to.leaves != nil || s.Blocks[0].Last() != nil && s.Blocks[0].Last().Op == ir.Continue {
		w.block(s.Blocks[1], to)
	} else if otherwise := w.collect(func() { w.block(s.Blocks[1], to) }); len(otherwise) > 0 {
		head.Else().Block(otherwise...)
	}
}

// cases writes the blocks of a Switch. The last is the default, so that Go sees that one runs.
func (w *function) cases(s *ir.Stmt, to sink, label func(tag int) expr) (cases []jen.Code) {
	for i, b := range s.Blocks {
		body := w.collect(func() { w.block(b, to) })
		if i == len(s.Blocks)-1 {
			return append(cases, jen.Default().Block(body...))
		}
		var labels []jen.Code
		for _, tag := range s.Cases[i] {
			labels = append(labels, label(tag).code)
		}
		if len(labels) > 0 {
			cases = append(cases, jen.Case(labels...).Block(body...))
		}
	}
	return cases
}

func (w *function) repeat(s *ir.Stmt, to sink) {
	body, outer := s.Blocks[0], w.loop
	for i, param := range body.Params {
		l := w.define(param.Name, w.into(s.Args[i], param.Type), source.Pos{})
		l.reassigned = true
		w.values[param] = l.expr()
	}
	this := &loop{label: w.names.fresh("loop"), params: body.Params, dispatch: dispatchOf(body)}
	if !to.returns && to.leaves == nil {
		to.leaves = this
	}
	w.loop = this
	statements := w.collect(func() { w.block(body, to) })
	w.loop = outer
	if last := len(statements) - 1; last >= 0 && statements[last] == this.lastJump {
		statements = statements[:last]
	}
	if this.labelled {
		w.add(jen.Id(this.label).Op(":"))
	}
	w.add(jen.For().Block(statements...))
}

func (w *function) restart(s *ir.Stmt) {
	var targets []*local
	var slots []*types.Type
	for _, param := range w.loop.params {
		targets, slots = append(targets, w.values[param].local), append(slots, param.Type)
	}
	w.assign(targets, slots, s.Args, s.Pos)
	if label := w.loop.caseFor(s); label != "" {
		w.add(jen.Goto().Id(label))
		return
	}
	jump := w.add(jen.Continue())
	if !w.general {
		w.loop.lastJump = jump
	}
	if w.general { // it is within the loop over a fork's branches
		w.loop.labelled = true
		jump.Id(w.loop.label)
	}
}

func (w *function) groundSwitch(s *ir.Stmt, to sink) {
	x, t := w.use(s.Args[0]), s.Args[0].Type
	if t.Kind == types.Number {
		w.wordSwitch(s, to)
		return
	}
	if len(s.Blocks) == 2 && len(s.Cases[0]) == 1 {
		w.ifElse(s, w.is(x, t, s.Cases[0][0]), to)
		return
	}
	if t.Kind == types.Data {
		x = x.method("Tag")
	}
	w.addAt(s.Pos, jen.Switch(x.code)).Block(w.cases(s, to, w.layout(t).tag)...)
}
