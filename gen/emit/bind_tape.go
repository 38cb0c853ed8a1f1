package emit

// A machine gives its steps a Bindings of its own, which holds only its tape and the user's Bindings.
// A call through that one is recorded, or played back in a rewind.

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// canTape reports whether the machine needs a tape, and the tape would hold every effect of its steps.
// It would not if a closure with effects could come from outside the step, or outlive it.
func (e *emitter) canTape() bool {
	if e.program.API == nil || e.program.API.Machine == nil {
		return false
	}
	step := e.program.Entries[e.program.API.Machine.Step]
	if !e.binds(step) || !e.program.Markable(step.Result) {
		return false
	}
	acting := map[*types.Type]bool{}
	for _, f := range e.program.Funcs() {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Lambda && s.Effect {
				acting[s.Dst().Type] = true
			}
		})
	}
	mayAct := func(t *types.Type) bool { return t.Contains(func(part *types.Type) bool { return acting[part] }) }
	escapesTape := func(s *ir.Stmt) bool {
		return hasHostEffect(s) || s.Binds() && slices.ContainsFunc(s.Types, mayAct)
	}
	return !slices.ContainsFunc(step.Body.Params, func(v *ir.Var) bool { return mayAct(v.Type) }) &&
		!slices.ContainsFunc(ir.Reachable(step), func(f *ir.Func) bool { return f.Body.Has(escapesTape) })
}

// tapeFields returns the fields of Bindings that only a machine sets.
func (e *emitter) tapeFields() []jen.Code {
	if !e.bindings.taped {
		return nil
	}
	return []jen.Code{jen.Line().Id("tape").Op("*").Add(e.rt("machine", "Tape")), jen.Id("recorded").Add(e.bindingsType())}
}

// throughTape returns the bindings that a machine's steps get for the user's.
func (e *emitter) throughTape(tape expr) jen.Code {
	if !e.bindings.taped {
		return bound.code
	}
	return jen.Op("&").Id(bindingsName).Values(field("tape", unary("&", tape).code), field("recorded", bound.code))
}

// tapedCall returns the start of caller, the function that calls the binding of s.
func (e *emitter) tapedCall(s *ir.Stmt, caller string, args []expr) []jen.Code {
	if !e.bindings.taped {
		return nil
	}
	_, result := signatureOf(s)
	tape := bound.dot("tape")
	track := integer(int64(slices.IndexFunc(e.bindings.calls, func(known *ir.Stmt) bool { return known.Symbol == s.Symbol })))
	answer := call(jen.Id(caller), append([]expr{bound.dot("recorded"), ident("site")}, args...)...)
	return []jen.Code{jen.If(binary(binary(bound, "!=", ident("nil")), "&&", binary(tape, "!=", ident("nil"))).code).Block(
		jen.If(tape.dot("Playing").code).Block(returning(call(e.rt("machine", "Play").Types(e.goType(result)), tape, track))...),
		jen.Return(call(e.rt("machine", "Record"), tape, track, answer).code))}
}
