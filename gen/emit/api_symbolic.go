package emit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

const newContextName, typesName = "NewContext", "Types"

func (e *emitter) exportGeneral(name, groundName string, f *ir.Func) {
	w := e.writer(f)
	w.add(e.recovery())
	params := append([]jen.Code{e.contextParam()}, w.params(f.Body.Params)...)
	w.add(jen.If(binary(context, "==", ident("nil")).code).Block(
		jen.Add(context.code).Op("=").Id(newContextName).Call(e.rt("program", "DefaultOptions").Call())))
	if len(e.bindings.calls) > 0 {
		w.add(context.method("Reinterpret").at(0))
	}
	for _, param := range f.Body.Params {
		w.out = append(w.out, call(e.rt("program", "Argument"), w.use(param), e.descriptor(param.Type), e.site(f.Pos)).code)
	}
	result, shared := e.valueType(), call(e.rt("program", "Shared"), e.callGeneral(f, w.all(f.Body.Params)))
	w.add(jen.Return(jen.Id("c").Dot("Run").Call(jen.Func().Params(e.contextParam()).Add(result).Block(returning(shared)...))))
	e.documented(name + " is " + groundName + " on values that may hold unknowns.").Func().Id(name).Params(params...).Add(orError(result)).Block(w.out...)
}

// exportSymbolicAPI writes what symbolic runs need besides the functions, and the bindings.
func (e *emitter) exportSymbolicAPI() {
	e.edge.Line().Comment(newContextName + " returns a context for symbolic runs that knows the theory's axioms.").Line().
		Func().Add(e.newContextHead()).Block(jen.Return(e.rt("program", "NewContext").Call(jen.Id("options"), e.axioms().code)))
	if len(e.bindings.calls) > 0 {
		e.exportBindings()
	}
	e.exportTypes()
}

func (e *emitter) newContextHead() jen.Code {
	return jen.Id(newContextName).Params(jen.Id("options").Add(e.rt("sym", "Options"))).Op("*").Add(e.rt("sym", "Context"))
}

func (e *emitter) axioms() expr {
	return call(jen.Id(e.once("axioms", "axioms", func(name string) jen.Code {
		return jen.Func().Id(name).Params().Index().Add(e.rt("program", "Formula")).Block(jen.Return(e.formulas(e.program.Axioms)))
	})))
}

// An edgeType is a type that Go code meets: as the spec writes it, and as ground code stores it.
type edgeType struct{ written, stored *types.Type }

// edgeTypes lists the types of the exported functions and the bindings, with their parts, once for each text.
func (e *emitter) edgeTypes() (found []edgeType) {
	seen := map[string]bool{}
	var visit func(written, stored *types.Type)
	visit = func(written, stored *types.Type) {
		if written = cmp.Or(e.program.API.Unpacked[written], written); seen[written.Text] {
			return
		}
		if written.Kind == types.Number { // a number is converted wherever it goes
			stored = written
		}
		seen[written.Text] = true
		found = append(found, edgeType{written, stored})
		if written.Notation != types.String && !isVector(stored) {
			parts := stored.Parts()
			for i, part := range written.Parts() {
				visit(part, parts[i])
			}
		}
	}
	var entries []*ir.Func
	for i, f := range e.program.Entries {
		if !f.General && e.program.Exported(i) {
			entries = append(entries, f)
		}
	}
	for _, f := range entries {
		for i, param := range f.Body.Params {
			visit(f.Argument(i), param.Type)
		}
	}
	for _, f := range entries {
		visit(cmp.Or(f.WrittenResult, f.Result), f.Result)
	}
	for _, s := range e.bindings.calls {
		for _, t := range s.Types {
			visit(t, t)
		}
	}
	// Names go to named types first.
	slices.SortStableFunc(found, func(a, b edgeType) int { return cmp.Compare(min(len(b.written.Name), 1), min(len(a.written.Name), 1)) })
	return found
}

// edgeName is the name of the field of Types for t. A type that has no name is spelled out.
func edgeName(t *types.Type) string {
	if t.Kind == types.Number || t.Name == "bvec" || t.Notation == types.Tuple && t.Name == "" || t.Notation == types.List && t.Name == "list" && strings.ContainsAny(t.Text, "(,") {
		return Exported(t.Text)
	}
	return typeName(t)
}

func (e *emitter) exportTypes() {
	names := newScope()
	var fields, values []jen.Code
	for _, t := range e.edgeTypes() {
		name, goType := names.fresh(edgeName(t.written)), e.outerType(t.stored)
		x, valueType := ident("x"), e.valueType()
		encode, decode := jen.Nil(), jen.Nil()
		if e.writable(t.stored) {
			written, given := e.asWritten(), fromOuter(x, t.stored)
			encode = jen.Func().Params(jen.Id("x").Add(goType)).Add(valueType).Block(e.validate(given, t.stored, text("")), jen.Return(written.encode(given, t.stored).code))
			decode = jen.Func().Params(jen.Id("x").Add(valueType)).Add(goType).Block(returning(toOuter(written.decodeShared(x, t.stored), t.stored))...)
		}
		fields = append(fields, jen.Id(name).Add(e.rt("program", "Type")).Index(goType).Add(comment(t.written.Text)))
		values = append(values, jen.Line().Id(name).Op(":").Add(e.rt("program", "NewType")).Index(goType).Call(e.descriptor(t.written).code, encode, decode))
	}
	set := e.globals.fresh("TypeSet")
	e.edge.Line().Comment(set + " has a field for each type that the package's functions take or give.").Line().Type().Id(set).Struct(fields...)
	e.edge.Line().Comment(typesName + " makes unknowns of each type, and converts between Go values and those of symbolic runs.").Line().
		Var().Id(typesName).Op("=").Id(e.once("types", "newTypeSet", func(name string) jen.Code {
		return jen.Func().Id(name).Params().Id(set).Block(jen.Return(jen.Id(set).Values(append(values, jen.Line())...)))
	})).Call()
}
