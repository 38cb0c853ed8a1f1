package typed

import (
	"cmp"
	"strconv"
	"strings"

	"pvsgo/parser/operator"
)

// ExprString returns e as PVS text. The actuals of constants are left out.
func ExprString(e Expr) string {
	var p printer
	p.reserve(Actual{Expr: e})
	p.expr(e, 0)
	return p.String()
}

// String returns the type or the expression as PVS text.
func (a Actual) String() string {
	if a.Type != nil {
		return a.Type.String()
	}
	return ExprString(a.Expr)
}

// String returns the instance as it is written after IMPORTING.
func (i Instance) String() string {
	var p printer
	p.reserve(Actual{})
	p.WriteString(i.Theory.Name)
	p.actuals(i.Actuals)
	return p.String()
}

func (t *Named) String() string      { return typeString(t) }
func (t *Subtype) String() string    { return typeString(t) }
func (t *Func) String() string       { return typeString(t) }
func (t *TupleType) String() string  { return typeString(t) }
func (t *RecordType) String() string { return typeString(t) }
func (t *Cotuple) String() string    { return typeString(t) }

func typeString(t Type) string {
	var p printer
	p.reserve(Actual{Type: t})
	p.print(t)
	return p.String()
}

// A printer renames a bound variable whose name already means something else where it is bound.
type printer struct {
	strings.Builder
	taken   map[string]bool
	renamed map[*Var]string
}

// reserve takes the names that are free in what is to be printed.
func (p *printer) reserve(a Actual) {
	p.taken, p.renamed = map[string]bool{}, map[*Var]string{}
	vars, formals := Free(a)
	for _, v := range vars {
		p.taken[v.Name] = true
	}
	for _, f := range formals {
		p.taken[f.Name] = true
	}
	var visit func(Expr)
	visit = func(e Expr) {
		if ref, ok := e.(*Ref); ok {
			p.taken[ref.Decl.Name] = true
		}
		Children(e, visit)
	}
	visit(a.Expr)
}

// bind chooses names for variables, and returns the function that ends their scope.
func (p *printer) bind(vars ...*Var) (end func()) {
	var names []string
	for _, v := range vars {
		if v == nil {
			continue
		}
		name := v.Name
		for n := len(p.taken); p.taken[name]; n++ {
			if name = v.Name + "_1"; operator.Lookup(v.Name).Name != "" {
				name = "op_" + strconv.Itoa(n)
			} else if p.taken[name] {
				name = v.Name + "_" + strconv.Itoa(n)
			}
		}
		p.taken[name], p.renamed[v] = true, name
		names = append(names, name)
	}
	return func() {
		for _, name := range names {
			delete(p.taken, name)
		}
	}
}

// print writes strings, variables, types, and expressions that need no parentheses where they stand.
func (p *printer) print(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			p.WriteString(part)
		case *Var:
			p.WriteString(cmp.Or(p.renamed[part], part.Name))
		case Type:
			p.typ(part)
		case Expr:
			p.expr(part, 0)
		}
	}
}

// list writes n items between open and end.
func (p *printer) list(open string, n int, separator, end string, item func(i int)) {
	p.WriteString(open)
	for i := range n {
		if i > 0 {
			p.WriteString(separator)
		}
		item(i)
	}
	p.WriteString(end)
}

func (p *printer) exprs(open string, items []Expr, end string) {
	p.list(open, len(items), ", ", end, func(i int) { p.print(items[i]) })
}

func (p *printer) actuals(actuals []Actual) {
	var written []Actual
	for _, a := range actuals {
		if !a.Implied {
			written = append(written, a)
		}
	}
	if len(written) > 0 {
		p.list("[", len(written), ", ", "]", func(i int) { p.print(written[i].Type, written[i].Expr) })
	}
}

func (p *printer) typeName(d *Decl, actuals []Actual) {
	p.WriteString(d.Name)
	inherited := len(actuals) - d.OwnParams
	if d.Origin == nil && !EqualActuals(actuals[:inherited], Identity(d.Params[:inherited])) {
		p.actuals(actuals[:inherited])
	}
	p.actuals(actuals[inherited:])
}

func (p *printer) typ(t Type) {
	if alias := t.Written(); alias != nil {
		p.typeName(alias.Decl, alias.Actuals)
		if len(alias.Args) > 0 {
			p.exprs("(", alias.Args, ")")
		}
		return
	}
	switch t := t.(type) {
	case *Named:
		if t.Decl.Is("booleans", "boolean") {
			p.print("bool")
		} else {
			p.typeName(t.Decl, t.Actuals)
		}
	case *Subtype:
		if set, ok := t.Pred.(*Lambda); ok {
			defer p.bind(set.Params...)()
			p.list("{", len(set.Params), ", ", " | ", func(i int) { p.print(set.Params[i], ": ", set.Params[i].Type) })
			p.print(set.Body, "}")
		} else {
			p.print("(", t.Pred, ")")
		}
	case *Func:
		defer p.bind(t.Var)()
		p.print("[")
		if tuple, ok := t.Domain.(*TupleType); ok && t.Var == nil && tuple.alias == nil && len(tuple.Fields) > 0 {
			p.components("", tuple.Fields, "")
		} else {
			p.components("", []Field{{Var: t.Var, Type: t.Domain}}, "")
		}
		p.print(" -> ", t.Range, "]")
	case *TupleType:
		p.components("[", t.Fields, "]")
	case *RecordType:
		p.list("[# ", len(t.Fields), ", ", " #]", func(i int) { p.print(t.Fields[i].Name, ": ", t.Fields[i].Type) })
	case *Cotuple:
		p.list("[", len(t.Types), " + ", "]", func(i int) { p.print(t.Types[i]) })
	}
}

func (p *printer) components(open string, fields []Field, end string) {
	for _, f := range fields {
		if f.Var != nil && !p.taken[p.renamed[f.Var]] {
			defer p.bind(f.Var)()
		}
	}
	p.list(open, len(fields), ", ", end, func(i int) {
		if v := fields[i].Var; v != nil {
			p.print(v, ": ")
		}
		p.print(fields[i].Type)
	})
}

func (p *printer) bindings(vars []*Var) {
	p.list("(", len(vars), ", ", ")", func(i int) { p.print(vars[i], ": ", vars[i].Type) })
}
