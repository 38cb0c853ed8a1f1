package lower

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

func (inst *instance) measurable() bool {
	def := inst.ref.Decl.Definition()
	return def.Measure != nil && def.MeasureArity <= len(inst.lists)
}

func (l *Lowerer) measure(inst *instance) *ir.Func {
	d := inst.ref.Decl
	if d.Generated && d.Kind == typed.Recursive {
		return descent(inst.fn)
	}
	if !inst.measurable() {
		return nil
	}
	f := &ir.Func{Name: d.Name + "_measure", Pos: d.Definition().Measure.Pos(), Library: d.Theory.Builtin, Groups: inst.fn.Groups}
	b := l.begin(f, inst.captures, slices.Concat(inst.lists...))
	x, _ := b.measureOf(inst)
	b.finish(x)
	if l.effects[f] {
		return nil
	}
	return f
}

// descent returns the measure of a function such as every or map, which descends its last argument.
func descent(fn *ir.Func) *ir.Func {
	params := ir.Like(fn.Body.Params, nil)
	if len(params) == 0 || params[len(params)-1].Type.Kind != types.Data {
		return nil
	}
	last := params[len(params)-1]
	body := &ir.Block{Params: params, Results: []*ir.Var{last}}
	return &ir.Func{Name: fn.Name + "_measure", Pos: fn.Pos, Library: fn.Library, Groups: fn.Groups, Body: body, Result: last.Type}
}

// measureOf emits the measure of inst at the values that its parameters have here, and gives its type.
func (b *builder) measureOf(inst *instance) (*ir.Var, typed.Type) {
	def := inst.ref.Decl.Definition()
	e := typed.Bind(inst.ref.Decl.Params, inst.ref.Actuals).Expr(def.Measure)
	for _, list := range inst.lists[:def.MeasureArity] {
		if lambda, ok := e.(*typed.Lambda); ok && len(lambda.Params) == len(list) {
			for i, p := range lambda.Params {
				b.bind(p, b.values[list[i]])
			}
			e = lambda.Body
			continue
		}
		e = typed.Call(e, usesOf(list)...)
	}
	return b.expr(e, nil), e.Type()
}
