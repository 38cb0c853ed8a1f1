// Package emit writes a program's IR as Go.
//
// One walk over a function serves both its forms. The ground form has plain Go
// types: int64 or num.Num, bool, structs, pointers and tables. The general form has
// the same statements on value.Value, where an unknown takes the runtime's slow path.
package emit

import (
	"bytes"
	"fmt"

	"github.com/dave/jennifer/jen"

	"pvsgo/gen/build"
	"pvsgo/runtime"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

type emitter struct {
	program *ir.Program

	globals     *scope
	allLocals   *scope // a new global must not be hidden by a local that is already written
	funcs       map[*ir.Func]string
	recursive   map[*ir.Func]bool
	inWords     map[*types.Type]bool // the types of the word forms
	portable    bool                 // sites leave out the folder, which differs from machine to machine
	layouts     map[*types.Type]*layout
	public      map[*types.Type]string      // the types that a package's users meet, with their names
	publicTypes []*types.Type               // the same, in order
	shown       map[dataField]*types.Type   // see findShownFields
	twins       map[*types.Type]*types.Type // see twins.go
	made        map[any]string              // helpers and package variables, by what they are for
	described   []*types.Type
	describedAt map[*types.Type]int
	bindings    bindings

	code    *jen.File // the functions of the spec
	support *jen.File // types, and what is derived from them
	edge    *jen.File // what users call
}

func newEmitter(p *ir.Program, pkg string) *emitter {
	e := &emitter{
		program: p, allLocals: newScope(),
		funcs: map[*ir.Func]string{}, recursive: map[*ir.Func]bool{}, layouts: map[*types.Type]*layout{},
		public: map[*types.Type]string{}, twins: map[*types.Type]*types.Type{},
		made: map[any]string{}, inWords: map[*types.Type]bool{}, describedAt: map[*types.Type]int{},
	}
	e.globals = newScope(e.allLocals)
	for _, name := range reserved {
		e.globals.fresh(name)
	}
	for _, file := range []**jen.File{&e.code, &e.support, &e.edge} {
		*file = jen.NewFile(pkg)
		(*file).HeaderComment(build.Mark)
	}
	return e
}

// functions writes every function of the program.
func (e *emitter) functions() {
	funcs := e.program.Funcs()
	inWords := map[*ir.Func]bool{}
	for _, entry := range e.program.Entries {
		for _, f := range ir.Reachable(entry.Words) {
			inWords[f] = true
			f.Body.Vars(func(v *ir.Var) { e.noteInWords(v.Type) })
		}
	}
	for _, f := range funcs {
		name := camel(f.Name)
		if f.General {
			name += "General"
		} else if inWords[f] {
			name += "InWords"
		}
		e.funcs[f], e.recursive[f] = e.globals.fresh(name), f.Recursive()
	}
	for _, f := range funcs {
		w := &function{emitter: e, plan: newPlan(f, e.program), f: f, attempted: inWords[f], names: newScope(e.globals), values: map[*ir.Var]expr{}}
		e.code.Line()
		if f.Pos.IsValid() {
			e.code.Add(e.lineDirective(f.Pos))
		}
		if f.General {
			e.code.Add(w.generalFunction())
		} else {
			e.code.Add(w.groundFunction())
		}
		w.finish()
	}
}

func (e *emitter) noteInWords(t *types.Type) {
	if !e.inWords[t] && t.Kind != types.Number {
		e.inWords[t] = true
		for _, part := range t.Parts() {
			e.noteInWords(part)
		}
	}
}

// render returns the files, named by the prefix.
func (e *emitter) render(prefix string) (build.Files, error) {
	e.declareDescriptors()
	files := build.Files{}
	for name, file := range map[string]*jen.File{prefix + ".go": e.edge, prefix + "_code.go": e.code, prefix + "_types.go": e.support} {
		var out bytes.Buffer
		if err := file.Render(&out); err != nil {
			return nil, fmt.Errorf("writing Go: %w", err)
		}
		files[name] = out.Bytes()
	}
	return files, nil
}

// rt refers to a name in a package of the runtime.
func (e *emitter) rt(pkg, name string) *jen.Statement {
	path := runtime.Prefix + "/" + pkg
	for _, file := range []*jen.File{e.code, e.support, e.edge} {
		file.ImportName(path, pkg)
	}
	return jen.Qual(path, name)
}

// once names something that is declared when it is first needed.
func (e *emitter) once(key any, hint string, declare func(name string) jen.Code) string {
	name := e.made[key]
	if name == "" {
		name = e.globals.fresh(hint)
		e.made[key] = name
		declaration := declare(name)
		e.support.Line().Add(declaration)
	}
	return name
}

// variable returns a package variable, one per hint and key.
func (e *emitter) variable(hint string, key any, initial func() expr) expr {
	return ident(e.once([2]any{hint, key}, hint, func(name string) jen.Code {
		return jen.Var().Id(name).Op("=").Add(initial().code)
	}))
}

// global returns a ground constant. One that takes work, or may fault, is computed when first needed.
func (e *emitter) global(f *ir.Func) expr {
	compute := jen.Id(e.funcs[f])
	if f.Literal() {
		return e.variable(e.funcs[f]+"Value", f, func() expr { return call(compute) })
	}
	return call(e.variable(e.funcs[f]+"Value", f, func() expr { return call(jen.Qual("sync", "OnceValue"), atom(compute)) }).code)
}
