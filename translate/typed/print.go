package typed

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"pvsgo/parser/operator"
	"pvsgo/runtime/value"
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

// operatorOf returns how an application is written with an operator, if it can be.
func operatorOf(e *Apply) (op operator.Operator, level operator.Level) {
	if ref, ok := e.Fun.(*Ref); ok {
		op = operator.Lookup(ref.Decl.Name)
	}
	switch len(e.Args()) {
	case 1:
		level = op.Prefix
	case 2:
		level = op.Infix
	}
	return op, level
}

func levelOf(e Expr) operator.Level {
	switch e := e.(type) {
	case *Apply:
		if _, level := operatorOf(e); level != 0 {
			return level
		}
	case *Lambda, *Quant, *Let:
		return operator.Open
	case *Update:
		return operator.With
	}
	return operator.Postfix
}

// expr writes e, in parentheses if it binds less tightly than level.
func (p *printer) expr(e Expr, level operator.Level) {
	if levelOf(e) < level {
		p.print("(", e, ")")
		return
	}
	switch e := e.(type) {
	case *Local:
		p.print(e.Var)
	case *Ref:
		p.print(e.Decl.Name)
	case *Number:
		p.print(numeral(e.Value))
	case *String:
		p.print(value.Quote(e.Value, '"'))
	case *Apply:
		p.application(e)
	case *Tuple:
		p.exprs("(", e.Items, ")")
	case *Project:
		p.expr(e.X, operator.Postfix)
		p.print("`", strconv.Itoa(e.Index+1))
	case *Record:
		p.list("(# ", len(e.Names), ", ", " #)", func(i int) { p.print(e.Names[i], " := ", e.Values[i]) })
	case *Select:
		p.expr(e.X, operator.Postfix)
		p.print("`", e.Name)
	case *Lambda:
		p.binder("LAMBDA ", e.Params, e.Body)
	case *Quant:
		if e.Exists {
			p.binder("EXISTS ", e.Vars, e.Body)
		} else {
			p.binder("FORALL ", e.Vars, e.Body)
		}
	case *Let:
		defer p.bind(e.Vars...)()
		if len(e.Vars) == 1 && e.Vars[0].Inferred {
			p.print("LET ", e.Vars[0])
		} else if len(e.Vars) == 1 {
			p.print("LET ", e.Vars[0], ": ", e.Vars[0].Type)
		} else {
			p.print("LET ")
			p.bindings(e.Vars)
		}
		p.print(" = ", e.Value, " IN ", e.Body)
	case *If:
		p.conditional(e)
	case *NoCase:
		p.print("epsilon[", e.T, "](emptyset)")
	case *Cases:
		p.cases(e)
	case *Update:
		p.expr(e.Target, operator.Postfix)
		p.list(" WITH [", len(e.Assigns), ", ", "]", func(i int) { p.assignment(e.Assigns[i]) })
	case *List:
		p.exprs("(: ", e.Items, " :)")
	case *Array:
		p.exprs("[: ", e.Items, " :]")
	case *Inject:
		p.print(fmt.Sprintf("IN_%d[", e.Index+1), e.T, "](", e.X, ")")
	}
}

func numeral(value *big.Rat) string {
	if digits, exact := value.FloatPrec(); exact {
		return value.FloatString(digits)
	}
	return "(" + value.RatString() + ")"
}

func (p *printer) binder(keyword string, vars []*Var, body Expr) {
	defer p.bind(vars...)()
	p.print(keyword)
	p.bindings(vars)
	p.print(": ", body)
}

func (p *printer) application(e *Apply) {
	op, level := operatorOf(e)
	args := e.Args()
	switch {
	case level == 0:
		p.expr(e.Fun, operator.Postfix)
		p.exprs("(", args, ")")
	case len(args) == 1:
		p.print(op.Name)
		if level == operator.Not {
			p.print(" ")
		}
		p.expr(args[0], level+1)
	default:
		left, right := level, level+1
		if level.GroupsRight() {
			left, right = right, left
		} else if op.Chains {
			left = right
		}
		if op.Chains && level != operator.Equality { // a tighter relation would join the chain
			left, right = operator.Relation+1, operator.Relation+1
		}
		p.expr(args[0], left)
		p.print(" ", op.Name, " ")
		p.expr(args[1], right)
	}
}

func (p *printer) conditional(e *If) {
	open, then, next, otherwise, end := "IF ", " THEN ", " ELSIF ", " ELSE ", " ENDIF"
	if e.Guard {
		open, then, next, otherwise, end = "COND ", " -> ", ", ", ", ELSE -> ", " ENDCOND"
	}
	p.print(open, e.Cond, then, e.Then)
	for {
		inner, ok := e.Else.(*If)
		if !ok || inner.Guard != e.Guard {
			break
		}
		e = inner
		p.print(next, e.Cond, then, e.Then)
	}
	if _, none := e.Else.(*NoCase); !none {
		p.print(otherwise, e.Else)
	}
	p.print(end)
}

func (p *printer) cases(e *Cases) {
	data := DatatypeOf(e.Subject.Type())
	p.print("CASES ", e.Subject)
	p.list(" OF ", len(e.Branches), ", ", "", func(i int) {
		b := e.Branches[i]
		defer p.bind(b.Vars...)()
		if data != nil {
			p.print(data.Decl.Data.Variants[b.Index].Constructor.Name)
		} else {
			p.print("IN_", strconv.Itoa(b.Index+1))
		}
		if len(b.Vars) > 0 {
			p.list("(", len(b.Vars), ", ", ")", func(i int) { p.print(b.Vars[i]) })
		}
		p.print(": ", b.Body)
	})
	if e.Else != nil {
		p.print(" ELSE ", e.Else)
	}
	p.print(" ENDCASES")
}

func (p *printer) assignment(a Assign) {
	for _, step := range a.Path {
		switch step.Kind {
		case FieldStep:
			p.print("`", step.Name)
		case ProjectStep:
			p.print("`", strconv.Itoa(step.Index+1))
		case IndexStep:
			p.print("(", step.Arg, ")")
		case AccessorStep:
			p.print("(", step.Accessor.Name, ")")
		}
	}
	if a.Extend {
		p.print(" |-> ", a.Value)
	} else {
		p.print(" := ", a.Value)
	}
}
