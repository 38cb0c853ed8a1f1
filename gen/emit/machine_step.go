package emit

// Machine.Step has up to three tries: a leaf step, a quick step that need not be a leaf, and the runtime's.
//
// If the machine's program is known and never written, the leaf is threaded: each instruction
// has a function of its own, which leaves its successor in Machine.next. The one call then
// does the fetch and the dispatch too. Whatever else changes or shares the state clears next.

import (
	"fmt"
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/translate/ir"
)

// threading holds the names of a threaded machine's functions.
type threading struct {
	at     map[int64]string // of the step at each address
	full   string           // what a leaf step gives up to, and the base of next
	leaf   string           // serves any other address, and any other program
	lookup string           // from an address to one of those
}

func (m *stepper) self() *jen.Statement { return jen.Id(m.receiver).Op("*").Id(machineName) }

func (m *stepper) own(field string) expr { return ident(m.receiver).dot(field) }

func (m *stepper) stateField(i int) expr {
	return m.fieldOf(m.core().dot("Words"), m.words, i)
}

// stepSignature returns the parameters and the result of a leaf step.
func (m *stepper) stepSignature() *jen.Statement {
	_, params, _ := m.methodWriter(m.inputs)
	return jen.Params(append([]jen.Code{m.self()}, params...)...).Error()
}

// stepFields returns the fields of the Machine that leaf steps use.
func (m *stepper) stepFields() (fields []jen.Code) {
	if m.leaf == nil {
		return nil
	}
	for _, p := range m.leaf.pins {
		fields = append(fields, jen.Id(p.field).Add(m.leaf.pinType(p)))
	}
	if m.threading != nil {
		fields = append(fields, jen.Id("next").Add(m.rt("machine", "Link")),
			jen.Id("compared").Add(m.goType(m.words.Fields[m.Threads.Code].Type)), jen.Id("compiled").Bool())
	}
	return fields
}

// unthreaded returns the body of a method that changes or shares the state.
func (m *stepper) unthreaded(body ...jen.Code) []jen.Code {
	if m.threading == nil {
		return body
	}
	return append([]jen.Code{jen.Add(m.own("next").code).Op("=").Lit(0)}, body...)
}

// declareStep writes Step, and returns the constants that the quick steps read.
func (m *stepper) declareStep() (constants []*ir.Func) {
	w, params, passed := m.methodWriter(m.inputs)
	args := append([]expr{ident(m.receiver)}, passed...)
	var full string
	var resume []jen.Code // what lets leaf steps follow a quick one
	if m.leaf != nil {
		if full = m.globals.fresh("fullStep"); len(m.leaf.pins) > 0 {
			resume = append(resume, jen.Id(m.leaf.declarePinning()).Call(jen.Id(m.receiver)))
		}
		if m.threading != nil {
			m.threading.full = full
			resume = append(resume, call(jen.Id(m.declareThreads(args)), args...).code)
		}
	}
	body := returning(m.core().method("Run", integer(1), m.packed(w.all(m.inputs))))
	if whole := m.newQuickStep(m.wordsBody(), false); whole != nil && (m.leaf == nil || m.leaf.cut > whole.cut || resume != nil || whole.body.Has(mayBeVast)) {
		name := m.globals.fresh("quickStep")
		whole.declare(name, jen.False(), m.ready("Quick")...)
		body, constants = append([]jen.Code{jen.If(call(jen.Id(name), args...).code).Block(append(resume, jen.Return(jen.Nil()))...)}, body...), whole.constants
	}
	if m.leaf != nil {
		m.support.Line().Func().Id(full).Add(m.stepSignature()).Block(m.unthreaded(body...)...)
		body = returning(m.leafFirst(w, params, args, full))
	}
	m.declare("Step", "takes one step.").Params(params...).Error().Block(body...)
	return constants
}

// leafFirst returns the call that tries a leaf step before the function full.
// Go inlines Step only if its calls are through parameters, which cost the inliner least.
func (m *stepper) leafFirst(w *function, params []jen.Code, args []expr, full string) expr {
	first, second, err := jen.Id(w.newLocal("first").name), jen.Id(w.newLocal("second").name), jen.Id(w.newLocal("err").name)
	through := func(hint string, steps jen.Code, values []expr, body ...jen.Code) expr {
		name := m.globals.fresh(hint)
		m.support.Line().Func().Id(name).Params(append(append([]jen.Code{m.self()}, params...), jen.Add(steps).Func().Add(m.stepSignature()))...).Error().Block(body...)
		return call(jen.Id(name), slices.Concat(args, values)...)
	}
	if m.threading != nil {
		return through("takeStep", first, []expr{call(m.rt("machine", "Follow"), ident(full), m.own("next"))}, returning(call(first, args...))...)
	}
	leaf := m.globals.fresh("leafStep")
	m.leaf.declare(leaf, m.rt("machine", "ErrGaveUp"), m.ready(m.leaf.flag())...)
	// A literal is inlined too, which makes the call direct.
	direct := atom(jen.Func().Add(m.stepSignature()).Block(returning(call(jen.Id(leaf), args...))...))
	return through("eitherStep", jen.List(first, second), []expr{direct, ident(full)},
		jen.Add(err).Op(":=").Add(call(first, args...).code),
		jen.If(jen.Add(err).Op("!=").Nil()).Block(jen.Add(err).Op("=").Add(call(second, args...).code)),
		jen.Return(err))
}

// ready returns the conditions under which a quick step cannot begin. Flag, if any, is the field of Core that allows it.
func (m *stepper) ready(flag string) (unless []expr) {
	if flag != "" {
		unless = append(unless, not(m.core().dot(flag)))
	}
	if log := m.core().dot("Log"); m.logs() {
		unless = append(unless, binary(convert("len", log), "==", convert("cap", log)))
	}
	return unless
}

// declareThreads writes the threaded steps, and returns the name of the function that sets next.
func (m *stepper) declareThreads(args []expr) string {
	t, addresses := m.threading, slices.Sorted(maps.Keys(m.Threads.Steps))
	full := call(jen.Id(t.full), args...)
	t.leaf, t.lookup = m.globals.fresh("leafStep"), m.globals.fresh("stepAt")
	m.leaf.declare(t.leaf, full.code, m.ready(m.leaf.flag())...)
	steps := map[int64]*quickStep{}
	var cases []jen.Code
	for _, pc := range addresses {
		t.at[pc] = t.full
		if steps[pc] = m.newQuickStep(m.Threads.Steps[pc], true); steps[pc] != nil {
			t.at[pc] = m.globals.fresh(camel(fmt.Sprint("step at ", pc)))
		}
		cases = append(cases, jen.Case(integer(pc).code).Block(jen.Return(jen.Id(t.at[pc]))))
	}
	for _, pc := range addresses {
		if q := steps[pc]; q != nil {
			q.pins, q.threaded = m.leaf.pins, true
			q.declare(t.at[pc], full.code, m.ready("")...)
		}
	}
	m.support.Line().Func().Id(t.lookup).Params(jen.Id("address").Int64()).Func().Add(m.stepSignature()).
		Block(jen.Switch(jen.Id("address")).Block(cases...), jen.Return(jen.Id(t.leaf)))

	test, compare, name := m.newQuickStep(m.Threads.Test, false), m.globals.fresh("hasCompiledProgram"), m.globals.fresh("threadSteps")
	test.onlyTests = true
	test.declare(compare, jen.False())
	code, compared, compiled := m.stateField(m.Threads.Code).code, m.own("compared").code, m.own("compiled").code
	_, params, _ := m.methodWriter(m.inputs)
	m.support.Line().Func().Id(name).Params(append([]jen.Code{m.self()}, params...)...).Block(
		jen.If(not(m.core().dot(m.leaf.flag())).code).Block(jen.Return()),
		jen.If(jen.Add(compared).Op("!=").Add(code)).Block(jen.List(compared, compiled).Op("=").List(code, call(jen.Id(compare), args...).code)),
		m.link(jen.Id(t.leaf)),
		jen.If(compiled).Block(m.link(m.lookedUp())))
	return name
}

// link returns the statement that makes the function f take the next step.
func (m *stepper) link(f jen.Code) *jen.Statement {
	return jen.Add(m.own("next").code).Op("=").Add(m.rt("machine", "LinkTo")).Call(jen.Id(m.threading.full), f)
}

// lookedUp returns the function for the address in the state.
func (m *stepper) lookedUp() *jen.Statement {
	return jen.Id(m.threading.lookup).Call(m.stateField(m.Threads.Counter).code)
}

// passOn sets next, at the end of a threaded step whose new state is v and has been stored.
func (q *quickStep) passOn(v *ir.Var) {
	m := q.m
	if q.origin(v) == "state" {
		return
	}
	next := m.lookedUp()
	if v.Is(ir.Record) {
		if pc := v.Def.Args[m.Threads.Counter].Constant(); pc != nil && m.threading.at[pc.Num().Int64()] != "" {
			next = jen.Id(m.threading.at[pc.Num().Int64()])
		}
	}
	q.w.add(m.link(next))
}
