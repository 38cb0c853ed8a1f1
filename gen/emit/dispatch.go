package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A loop that does nothing but switch on a word parameter is a compiled program. Each
// case gets a label, and a Continue with a constant there goes straight to it.

// dispatchOf returns the Switch of such a loop's body, or nil.
func dispatchOf(body *ir.Block) *ir.Stmt {
	s := body.Tail()
	if s == nil || s.Op != ir.Switch || s.Args[0].Type.Kind != types.Number || !slices.Contains(body.Params, s.Args[0]) ||
		slices.ContainsFunc(body.Stmts, func(other *ir.Stmt) bool { return other != s && other.Op != ir.Const }) {
		return nil
	}
	return s
}

// caseFor returns the label that the Continue s can go to, or "".
func (l *loop) caseFor(s *ir.Stmt) string {
	if l.dispatch == nil {
		return ""
	}
	if target := s.Args[slices.Index(l.params, l.dispatch.Args[0])].Constant(); target != nil {
		return l.cases[target.Num().Int64()]
	}
	return ""
}

func (w *function) wordSwitch(s *ir.Stmt, to sink) {
	subject := w.word(s.Args[0])
	label := func(n int) expr { return integer(int64(n)) }
	if w.loop == nil || w.loop.dispatch != s {
		w.addAt(s.Pos, jen.Switch(subject.code)).Block(w.cases(s, to, label)...)
		return
	}
	last := len(s.Blocks) - 1
	w.loop.cases = map[int64]string{}
	var jumps []jen.Code
	names := make([]string, last)
	for i, values := range s.Cases[:last] {
		names[i] = w.names.fresh(camel("at " + strconv.Itoa(values[0])))
		var labels []jen.Code
		for _, n := range values {
			w.loop.cases[int64(n)], labels = names[i], append(labels, label(n).code)
		}
		jumps = append(jumps, jen.Case(labels...).Block(jen.Goto().Id(names[i])))
	}
	otherwise := jen.Default().Block(w.collect(func() { w.block(s.Blocks[last], to) })...)
	w.addAt(s.Pos, jen.Switch(subject.code)).Block(append(jumps, otherwise)...)
	for i, name := range names {
		w.add(jen.Id(name).Op(":"))
		w.add(jen.Block(w.collect(func() { w.block(s.Blocks[i], to) })...))
	}
}
