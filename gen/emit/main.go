package emit

import (
	"path"

	"github.com/dave/jennifer/jen"

	"pvsgo/gen/build"
	"pvsgo/runtime"
	"pvsgo/translate/ir"
)

// Main writes p as a main package, which runs its entries through package program.
func Main(p *ir.Program) (build.Files, error) { return MainFor(p, runtime.Prefix+"/program") }

// MainFor writes p as a main package that hands it to the function Main of the package with this import path.
func MainFor(p *ir.Program, driver string) (build.Files, error) {
	e := newEmitter(p, "main")
	e.globals.fresh(path.Base(driver))
	e.functions()
	var entries []jen.Code
	for _, f := range p.Entries {
		entries = append(entries, e.entry(f))
	}
	fields := []jen.Code{field("Entries", lines(jen.Index().Add(e.rt("program", "Entry")), entries))}
	if len(p.Axioms)+len(p.Assumptions) > 0 {
		fields = append(fields, field("Axioms", e.formulas(p.Axioms)), field("Assumptions", e.formulas(p.Assumptions)))
	}
	fields = append(fields, field("Source", e.source()))
	e.edge.Func().Id("main").Params().Block(jen.Qual(driver, "Main").Call(lines(jen.Op("&").Add(e.rt("program", "Program")), fields)))
	return e.render("main")
}

func (e *emitter) entry(f *ir.Func) jen.Code {
	fields := []jen.Code{field("Name", jen.Lit(f.Name)), field("Site", e.site(f.Pos).code)}
	if len(f.Body.Params) > 0 {
		fields = append(fields, field("Params", jen.Index().Add(e.rt("program", "Param")).ValuesFunc(func(g *jen.Group) {
			for i, param := range f.Body.Params {
				g.Values(field("Name", jen.Lit(param.Name)), field("Type", e.descriptor(f.Argument(i)).code))
			}
		})))
	}
	var body []jen.Code
	if f.Words != nil {
		body = append(body, e.attempt(e.valueType(), e.callOnValues(f.Words), func(x expr) jen.Code { return jen.Return(x.code) }))
	}
	run := jen.Func().Params(e.contextParam(), e.argumentsParam()).Add(e.valueType())
	return lines(jen.Null(), append(fields, field("Run", run.Block(append(body, jen.Return(e.callOnValues(f).code))...))))
}

// callOnValues calls either form of f on the slice args, and gives a value.Value.
func (e *emitter) callOnValues(f *ir.Func) expr {
	var args []expr
	for i, param := range f.Body.Params {
		arg := argument(i)
		if !f.General {
			arg = e.decode(arg, param.Type)
		}
		args = append(args, arg)
	}
	if f.General {
		return e.callGeneral(f, args)
	}
	return e.encode(e.callGround(nil, f, args), f.Result)
}

// attempt returns the statement that computes x, the call of a word form, and uses it unless that faults.
func (e *emitter) attempt(goType jen.Code, x expr, use func(expr) jen.Code) jen.Code {
	try := e.rt("fault", "Attempt").Call(jen.Func().Params().Add(goType).Block(jen.Return(x.code)))
	return jen.If(jen.List(jen.Id("result"), jen.Id("fits")).Op(":=").Add(try), jen.Id("fits")).Block(use(ident("result")))
}

func (e *emitter) formulas(formulas []ir.Formula) jen.Code {
	var items []jen.Code
	for _, formula := range formulas {
		items = append(items, jen.Values(field("Name", jen.Lit(formula.Name)), field("Compute", jen.Id(e.funcs[formula.Func]))))
	}
	return lines(jen.Index().Add(e.rt("program", "Formula")), items)
}
