package lower

import (
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// hostTheories declare the operations of the runtime's host package.
var hostTheories = []string{"pvsgo_failure", "pvsgo_control", "pvsgo_cells", "pvsgo_notation", "pvsgo_streams", "pvsgo_system"}

// pureHosts are the host operations without an effect.
var pureHosts = []string{
	"pvsgo_fail", "pvsgo_box", "pvsgo_unbox", "pvsgo_cell_name",
	"pvsgo_show", "pvsgo_parse", "pvsgo_type_name", "pvsgo_upper", "pvsgo_lower",
}

// hostPrimitive returns the Host statement for a declaration. Its Types are the type actuals.
func (l *Lowerer) hostPrimitive(ref *typed.Ref) (callee, bool) {
	d := ref.Decl
	if !slices.Contains(hostTheories, d.Theory.Name) {
		return callee{}, false
	}
	var c callee
	result := l.slot(typed.Bind(d.Params, l.marked(d, ref.Actuals)).Type(d.Type))
	if d.Arity > 0 {
		c.slots, result = result.Params, result.Result
		if _, several := d.Type.(*typed.Func).Domain.(*typed.TupleType); !several {
			c.slots = []*types.Type{l.packed(c.slots)}
		}
		c.groups = []int{len(c.slots)}
	}
	c.strict = func(b *builder, args []*ir.Var) *ir.Var {
		if d.Name == "pvsgo_fail" && args[0].Is(ir.String) {
			return b.fail(result, "%s", args[0].Def.Text)
		}
		s := &ir.Stmt{Op: ir.Host, Text: d.Name, Args: args, Effect: !slices.Contains(pureHosts, d.Name)}
		for _, a := range ref.Actuals {
			s.Types = append(s.Types, l.slotAs(a.Type, exact))
		}
		return b.append(s, result)
	}
	return c, true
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
	return b.append(&ir.Stmt{Op: ir.Host, Text: "pvsgo_cell_christen", Args: []*ir.Var{value, name}, Effect: true}, value.Type)
}

// generic returns a use of a constant of the prelude that has one type parameter.
func (l *Lowerer) generic(pos source.Pos, theory, name string, t typed.Type) typed.Expr {
	return &typed.Ref{At: typed.At(pos), Decl: l.names.Builtin(theory, name), Actuals: []typed.Actual{{Type: t}}}
}

func (b *builder) quoted(text string) typed.Expr {
	return &typed.String{At: typed.At(b.pos), Value: text, T: b.preludeType("strings", "string")}
}

// returnPath names the exception by which return leaves the function being lowered.
func (b *builder) returnPath() typed.Expr {
	name := b.quoted("return from " + b.fn.Name)
	return &typed.List{At: typed.At(b.pos), Items: []typed.Expr{name}, T: b.preludeType("list_adt", "list", typed.Actual{Type: name.Type()})}
}

// leave emits return(result).
func (b *builder) leave(t typed.Type, result typed.Expr, want *types.Type) *ir.Var {
	b.returns = true
	boxed := typed.Call(b.generic(b.pos, "pvsgo_control", "pvsgo_box", t), result)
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
		catch, unbox := b.generic(b.pos, "pvsgo_handlers", "pvsgo_catch", t), b.generic(b.pos, "pvsgo_control", "pvsgo_unbox", t)
		b.block.Stmts = nil
		result = b.expr(typed.Call(catch, b.returnPath(), delayed, unbox), b.fn.Result)
	}
	b.finish(result)
}
