package lower

import (
	"path/filepath"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/typed"
)

// NASALib gives some of its declarations a meaning in Lisp, which PVSio uses instead of
// any definition. This file gives them the same meanings. As there, they are known by theory and name.

// realFunctions holds the attached functions of the reals, which pvsgo_doubles approximates.
var realFunctions = map[[2]string]bool{
	{"sqrt", "sqrt"}: true, {"pi_def", "pi"}: true, {"sincos_def", "sin"}: true, {"sincos_def", "cos"}: true,
	{"trig_basic", "tan"}: true, {"atan", "atan"}: true, {"ln_exp", "ln"}: true, {"ln_exp", "exp"}: true,
}

// An approximation is a theory of NASALib that computes those functions to a chosen precision.
type approximation struct {
	marker    string   // a constant of the theory pvsio, which a spec imports to ask for it
	theory    string   // where the functions are
	suffixes  []string // of their names, the preferred one first
	precision string   // the constant of pvsgo_attachments that is their last argument
}

var approximations = []approximation{
	{"ERAApproxIO__", "era_approx", []string{"_era"}, "pvsgo_places"},
	{"FastApproxIO__", "fast_approx", []string{"_fast_approx_br", "_fast_approx"}, "pvsgo_tolerance"},
}

func (l *Lowerer) attachment(ref *typed.Ref) (callee, bool) {
	d := ref.Decl
	switch {
	case d.Theory == nil || d.Theory.Builtin || d.Kind != typed.Const:
	case d.Theory.Name == "csv_writerow" && d.Name == "write_row_lisp" && d.Body() == nil:
		return l.rowWriter(ref), true
	case realFunctions[[2]string{d.Theory.Name, d.Name}] && inNASALib(d):
		return l.realFunction(ref), true
	}
	return callee{}, false
}

// inNASALib tells such a declaration, by its type and its folder, from a namesake that a user has defined.
func inNASALib(d *typed.Decl) bool {
	f, isFunction := typed.Base(d.Type).(*typed.Func)
	folder := filepath.Base(filepath.Dir(d.Pos.Filename()))
	return len(d.Params) == 0 && (d.Body() == nil || slices.Contains([]string{"reals", "trig", "lnexp"}, folder)) &&
		(isFunction && typed.IsNumber(f.Domain) && typed.IsNumber(f.Range) || typed.IsNumber(d.Type))
}

func (l *Lowerer) realFunction(ref *typed.Ref) callee {
	d := ref.Decl
	var c callee
	if !typed.IsNumber(d.Type) {
		c.groups = []int{1}
	}
	if f, precision := l.approximation(d.Name); f != nil {
		c.byName = func(b *builder, args []typed.Expr, _ *types.Type) *ir.Var {
			return b.expr(typed.Call(b.use(f), append(args, b.use(precision))...), nil)
		}
		return c
	}
	c.strict = func(b *builder, args []*ir.Var) *ir.Var {
		if len(args) == 0 {
			return b.expr(b.use(l.names.Builtin("pvsgo_doubles", "pvsgo_"+d.Name)), nil)
		}
		return b.host("pvsgo_"+d.Name, l.nameOf(d, nil), types.Real, args...)
	}
	return c
}

// approximation returns the function that the user's theory has chosen for a name, if any, and its last argument.
func (l *Lowerer) approximation(name string) (f, precision *typed.Decl) {
	for _, a := range approximations {
		for _, suffix := range a.suffixes {
			if f = l.visibleIn(a.theory, name+suffix); f != nil && l.visibleIn("pvsio", a.marker) != nil {
				return f, l.names.Builtin("pvsgo_attachments", a.precision)
			}
		}
	}
	return nil, nil
}

func (l *Lowerer) visibleIn(theory, name string) *typed.Decl {
	for _, use := range l.lookup(name) {
		if use.Decl.Theory.Name == theory {
			return use.Decl
		}
	}
	return nil
}

func (b *builder) use(d *typed.Decl) typed.Expr { return &typed.Ref{At: typed.At(b.pos), Decl: d} }

// rowWriter is write_row_lisp(stream, separator, quote, rounding, precision, row).
func (l *Lowerer) rowWriter(ref *typed.Ref) callee {
	params := typed.Base(typed.Base(ref.Type()).(*typed.Func).Domain).(*typed.TupleType).Fields
	return strict(len(params), func(b *builder, values []*ir.Var) *ir.Var {
		args := make([]typed.Expr, len(values))
		for i, x := range values {
			args[i] = b.standIn(x, params[i].Type)
		}
		stream, separator, quote, rounding, precision, row := args[0], args[1], args[2], args[3], args[4], args[5]
		call := func(theory, name string, args ...typed.Expr) typed.Expr {
			return typed.Call(b.use(l.names.Builtin(theory, name)), args...)
		}
		fields := []typed.Expr{row}
		if tuple, ok := typed.Base(row.Type()).(*typed.TupleType); ok {
			fields = nil
			for i := range tuple.Fields {
				fields = append(fields, typed.Component(row, i))
			}
		}
		for i, x := range fields {
			switch t := l.slot(x.Type()); {
			case t.Kind == types.Number:
				fields[i] = call("stdstr", "real2decstr", x, precision, rounding)
			case t.Kind == types.Bool:
				fields[i] = call("stdstr", "bool2str", x)
			case t.Notation == types.String:
				fields[i] = call("pvsgo_attachments", "pvsgo_quoted", x, quote)
			default:
				return b.fail(types.Boolean, "a row of a CSV file holds numbers, strings and truth values, not %s", t)
			}
		}
		return b.expr(call("pvsgo_attachments", "pvsgo_write_row", stream, separator, b.strings(fields...)), nil)
	})
}
