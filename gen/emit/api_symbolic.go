package emit

import (
	"github.com/dave/jennifer/jen"

	"pvsgo/translate/ir"
)

func (e *emitter) exportGeneral(name, groundName string, f *ir.Func) {
	w, declaration := e.exported(f, name, []string{name + " is " + groundName + " on values that may hold unknowns."})
	params := append([]jen.Code{e.contextParam()}, w.params(f.Body.Params)...)
	var args []expr
	for _, param := range f.Body.Params {
		args = append(args, w.use(param))
		w.out = append(w.out, call(e.rt("program", "AdmitValue"), w.use(param), e.descriptor(param.Type), e.site(f.Pos)).code)
	}
	result, shared := e.rt("value", "Value"), call(e.rt("program", "Shared"), e.callGeneral(f, args))
	w.add(jen.Return(jen.Id("c").Dot("Run").Call(jen.Func().Params(e.contextParam()).Add(result).Block(returning(shared)...))))
	declaration.Params(params...).Params(jen.Id("_").Add(result), jen.Id("err").Error()).Block(w.out...)
}
