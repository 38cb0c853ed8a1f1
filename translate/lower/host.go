package lower

import (
	"fmt"
	"hash/fnv"

	"pvsgo/parser/source"
	"pvsgo/runtime/host"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// hostPrimitive returns the Host statement for a declaration of the library, if it is one.
func (l *Lowerer) hostPrimitive(ref *typed.Ref) (callee, bool) {
	d := ref.Decl
	if d.Is("pvsgo_notation", "pvsgo_type_name") {
		return callee{strict: func(b *builder, _ []*ir.Var) *ir.Var { return b.expr(b.quoted(l.typeText(ref.Actuals[0].Type)), nil) }}, true
	}
	if defined, _ := host.Defines(d.Name); !defined {
		return callee{}, false
	}
	signature := l.slot(typed.Bind(d.Params, l.marked(d, ref.Actuals)).Type(d.Type))
	slots := signature.Params
	if _, several := d.Type.(*typed.Func).Domain.(*typed.TupleType); !several {
		slots = []*types.Type{l.packed(slots)}
	}
	return callee{groups: []int{len(slots)}, slots: slots, strict: func(b *builder, args []*ir.Var) *ir.Var {
		switch {
		case d.Name == "pvsgo_fail" && args[0].Is(ir.String):
			return b.fail(signature.Result, "%s", args[0].Def.Text)
		case d.Name == "pvsgo_format":
			args[1] = b.readCells(args[1], ref.Actuals[0].Type)
		}
		x := b.host(d.Name, l.nameOf(d, ref.Actuals), signature.Result, args...)
		if len(ref.Actuals) > 0 {
			x.Def.Types = []*types.Type{l.slotAs(ref.Actuals[0].Type, exact)}
		}
		if boxed := x.Def.Boxed(); boxed != nil {
			x.Def.Index = l.fingerprint(boxed.Type)
		}
		return x
	}}, true
}

// host emits an operation that is written text if it stays a term.
func (b *builder) host(name, text string, result *types.Type, args ...*ir.Var) *ir.Var {
	_, effect := host.Defines(name)
	return b.append(&ir.Stmt{Op: ir.Host, Text: name, Args: args, Effect: effect, Symbol: &ir.Symbol{Text: text, Type: result}}, result)
}

// fingerprint is the same for the types whose values are laid out alike. Unlike a shape,
// it is the same in another program, where a global variable may be read.
func (l *Lowerer) fingerprint(t *types.Type) int {
	hash, seen := fnv.New64a(), map[string]int{}
	var visit func(*types.Type)
	visit = func(t *types.Type) {
		if n, again := seen[l.shape(t)]; again {
			fmt.Fprintf(hash, "@%d ", n)
			return
		}
		seen[l.shape(t)] = len(seen)
		fmt.Fprint(hash, t.Kind, t.Constructors, len(t.Params), len(t.Fields))
		if t.Kind == types.Opaque {
			fmt.Fprint(hash, t.Name)
		}
		for _, f := range t.Fields {
			fmt.Fprintf(hash, "%q", f.Name)
		}
		for _, part := range t.Parts() {
			visit(part)
		}
	}
	visit(t)
	return int(hash.Sum64() >> 1)
}

// readCells returns the argument x of a format, of type t, with each
// spliced cell replaced by a record that holds its list in pvsgo_held.
func (b *builder) readCells(x *ir.Var, t typed.Type) *ir.Var {
	const spliced = "pvsgo_spliced"
	holdsCell := x.Type.Contains(func(part *types.Type) bool { return part.Kind == types.Opaque && part.Name == "pvsgo_cell" })
	if !holdsCell || b.fieldIndex(x.Type, spliced) < 0 {
		return x
	}
	inner, innerType := b.field(x, 0), typed.Base(t).(*typed.RecordType).Fields[0].Type
	if tuple, ok := typed.Base(innerType).(*typed.TupleType); ok {
		parts := b.spread(inner, len(tuple.Fields))
		for i, f := range tuple.Fields {
			parts[i] = b.readCells(parts[i], f.Type)
		}
		inner = b.pack(parts)
	} else if isCell(innerType) {
		get := b.generic(b.pos, "pvsgo_cells", "pvsgo_cell_get", typed.Base(innerType).(*typed.Named).Actuals[0].Type)
		inner = b.assemble([]string{"pvsgo_held"}, []*ir.Var{b.expr(typed.Call(get, b.standIn(inner, innerType)), nil)}, nil)
	}
	return b.assemble([]string{spliced}, []*ir.Var{inner}, nil)
}

// isOnce reports whether d is a global variable or an exception: a constant whose
// type is named PVSioValue, directly or through other names.
func isOnce(d *typed.Decl) bool {
	return d.Kind == typed.Const && d.Arity == 0 && aliasTo(d.Type, "stdpvs", "PVSioValue") != nil
}

// aliasTo follows the names that t is defined through to the given one, and returns its use or nil.
func aliasTo(t typed.Type, theory, name string) *typed.Alias {
	alias := t.Written()
	for alias != nil && !alias.Decl.Is(theory, name) {
		next := alias.Decl.Synonym
		if next == nil {
			return nil
		}
		alias = &typed.Alias{Decl: next.Decl, Actuals: typed.Bind(alias.Decl.Params, alias.Actuals).Actuals(next.Actuals)}
	}
	return alias
}

func isCell(t typed.Type) bool {
	named, ok := typed.Base(t).(*typed.Named)
	return ok && named.Decl.Is("pvsgo_cells", "pvsgo_cell")
}

// bodyOf returns the definition of a runnable declaration. A global variable without one is a new cell.
func (l *Lowerer) bodyOf(d *typed.Decl) typed.Expr {
	if body := d.Body(); body != nil {
		return body
	}
	content := typed.Base(d.Type).(*typed.Named).Actuals[0].Type
	if global := aliasTo(d.Type, "stdglobal", "Global"); global != nil {
		return typed.Call(l.generic(d.Pos, "stdprog", "ref", content), global.Actuals[1].Expr)
	}
	return l.generic(d.Pos, "stdprog", "new", content)
}

// christen gives the name of the constant d to its value, if that is a cell without one.
func (b *builder) christen(d *typed.Decl, value *ir.Var) *ir.Var {
	if !isCell(d.Type) {
		return value
	}
	name := b.expr(b.quoted(d.QualifiedName()), nil)
	return b.host("pvsgo_cell_named", "", value.Type, value, name)
}

// generic returns a use of a constant of the prelude that has one type parameter.
func (l *Lowerer) generic(pos source.Pos, theory, name string, t typed.Type) typed.Expr {
	return &typed.Ref{At: typed.At(pos), Decl: l.names.Builtin(theory, name), Actuals: []typed.Actual{{Type: t}}}
}

func (b *builder) quoted(text string) typed.Expr {
	return &typed.String{At: typed.At(b.pos), Value: text, T: b.preludeType("strings", "string")}
}

// strings returns the list of these strings.
func (b *builder) strings(items ...typed.Expr) typed.Expr {
	t := b.preludeType("list_adt", "list", typed.Actual{Type: b.preludeType("strings", "string")})
	return &typed.List{At: typed.At(b.pos), Items: items, T: t}
}

// returnPath names the exception by which return leaves the function being lowered.
func (b *builder) returnPath() typed.Expr { return b.strings(b.quoted("return from " + b.fn.Name)) }

// leave emits return(result).
func (b *builder) leave(t typed.Type, result typed.Expr, want *types.Type) *ir.Var {
	b.returns = true
	boxed := typed.Call(b.generic(b.pos, "pvsgo_boxes", "pvsgo_box", t), result)
	raise := b.generic(b.pos, "pvsgo_handlers", "pvsgo_raise", t)
	return b.expr(typed.Call(raise, b.returnPath(), boxed, b.quoted("the function has ended already")), want)
}

// compute makes the function yield body, or what a return in it gives.
func (b *builder) compute(body typed.Expr) {
	result := b.expr(body, b.fn.Result)
	if b.returns {
		t := body.Type()
		ignored := &typed.Var{Name: "ignored", Type: b.preludeType("booleans", "bool")}
		delayed := &typed.Lambda{At: typed.At(b.pos), Params: []*typed.Var{ignored}, Body: body}
		catch, unbox := b.generic(b.pos, "pvsgo_handlers", "pvsgo_catch", t), b.generic(b.pos, "pvsgo_boxes", "pvsgo_unbox", t)
		b.block.Stmts = nil
		result = b.expr(typed.Call(catch, b.returnPath(), delayed, unbox), b.fn.Result)
	}
	b.finish(result)
}
