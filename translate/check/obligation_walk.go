package check

import (
	"slices"

	"pvsgo/translate/typed"
)

func (p *prover) member(x typed.Expr, have, want typed.Type) {
	p.requireOf(typed.SubtypeTCC, x, want, p.c.constraint(x, have, want))
}

// binding does work in the scope of variables, after the obligations of their types.
func (p *prover) binding(vars []*typed.Var, work func()) {
	if len(vars) == 0 {
		work()
		return
	}
	for i, v := range vars {
		if i > 0 {
			p.under(typed.Premise{Vars: vars[:i]}, func() { p.typ(v.Type) })
		} else {
			p.typ(v.Type)
		}
	}
	p.under(typed.Premise{Vars: vars}, work)
}

// typ finds the obligations of the expressions inside a type, as far as they are written at this place.
func (p *prover) typ(t typed.Type) {
	if alias := t.Written(); alias != nil {
		s := typed.Bind(alias.Decl.Params, alias.Actuals)
		for i, arg := range alias.Args {
			s.Set(alias.Decl.TypeArgs[i], arg)
		}
		for i, arg := range alias.Args {
			p.expr(arg, s.Type(alias.Decl.TypeArgs[i].Type))
		}
		if alias.Decl.Theory != p.unit.theory {
			p.actuals(p.pos, alias.Decl.Params, alias.Actuals)
		}
		return
	}
	switch t := t.(type) {
	case *typed.Subtype:
		p.expr(t.Pred, t.Pred.Type())
	case *typed.Func:
		if t.Var != nil {
			p.binding([]*typed.Var{t.Var}, func() { p.typ(t.Range) })
		} else {
			p.typ(t.Domain)
			p.typ(t.Range)
		}
	case *typed.TupleType:
		p.binding(variablesOf(t.Fields, p.pos), func() {})
	case *typed.RecordType:
		p.binding(variablesOf(t.Fields, p.pos), func() {})
	}
}

// expr finds the obligations of x where a member of want is expected.
func (p *prover) expr(x typed.Expr, want typed.Type) {
	if p.visit != nil {
		p.visit(typed.Site{Expr: x, Expected: want, Context: slices.Clone(p.context)})
	}
	switch x := x.(type) {
	case *typed.If:
		p.conditional(x, want)
	case *typed.NoCase:
	case *typed.Cases:
		p.cases(x, want)
	case *typed.Let:
		p.expr(x.Value, typed.DomainOf(x.Vars))
		p.under(typed.Premise{Vars: x.Vars, Value: x.Value}, func() { p.expr(x.Body, want) })
	default:
		if x != p.callee {
			p.handedOn(x)
		}
		p.callee = nil
		have := typed.Base(want)
		if !p.literal(x, have) {
			p.parts(x)
			if have = x.Type(); typed.IsNumber(have) && profileOfValue(x).tower != beyondReals {
				have = narrower(have, p.c.typeOfProfile(profileOfValue(x)))
			}
		}
		p.member(x, have, want)
	}
}

// literal passes the parts of want, which is no subtype, to the parts of x, if x is written out in parts.
func (p *prover) literal(x typed.Expr, want typed.Type) bool {
	switch x := x.(type) {
	case *typed.Lambda:
		f := want.(*typed.Func)
		p.require(typed.SubtypeTCC, x.Pos(), p.c.sameMembers(x.Pos(), typed.DomainOf(x.Params), f.Domain))
		p.binding(x.Params, func() { p.expr(x.Body, f.RangeAt(typed.Pack(x.Pos(), uses(x.Params)...))) })
	case *typed.Tuple:
		for i, item := range x.Items {
			p.expr(item, selector{index: i + 1}.typeIn(want, x))
		}
	case *typed.Record:
		record := want.(*typed.RecordType)
		for i, name := range x.Names {
			p.expr(x.Values[i], typed.FieldType(record.Fields, record.Index(name), func(j int) typed.Expr {
				return x.Values[slices.Index(x.Names, record.Fields[j].Name)]
			}))
		}
	case *typed.List:
		for _, item := range x.Items {
			p.expr(item, want.(*typed.Named).Actuals[0].Type)
		}
	default:
		return false
	}
	return true
}

// parts finds the obligations inside x, whatever is expected of it.
func (p *prover) parts(x typed.Expr) {
	switch x := x.(type) {
	case *typed.Ref:
		if u := p.c.byTheory[x.Decl.Theory]; u != nil && u != p.unit && !slices.ContainsFunc(p.unit.imports.byUnit[u], func(i *instance) bool { return typed.EqualActuals(i.actuals, x.Actuals) }) {
			p.actuals(x.Pos(), x.Decl.Params, x.Actuals)
			p.assumptions(x.Pos(), &instance{unit: u, actuals: x.Actuals[:len(x.Actuals)-x.Decl.OwnParams]})
		}
	case *typed.Apply:
		p.application(x)
	case *typed.Quant:
		p.binding(x.Vars, func() { p.expr(x.Body, x.Type()) })
	case *typed.Update:
		p.update(x)
	case *typed.Array:
		for _, item := range x.Items {
			p.expr(item, asFunc(x.T).Range)
		}
	case *typed.Inject:
		p.expr(x.X, typed.Base(x.T).(*typed.Cotuple).Types[x.Index])
	default:
		typed.Children(x, func(part typed.Expr) { p.expr(part, part.Type()) })
	}
}

// governs says, for each connective, which truth of its left side lets the right side matter.
var governs = map[string]bool{"AND": true, "&": true, "∧": true, "IMPLIES": true, "=>": true, "⇒": true, "OR": false, "∨": false}

func (p *prover) application(x *typed.Apply) {
	if ref, ok := x.Fun.(*typed.Ref); ok && ref.Decl.Is("booleans", ref.Decl.Name) && len(x.Args()) == 2 {
		name, first, second := ref.Decl.Name, x.Args()[0], x.Args()[1]
		if name == "WHEN" {
			name, first, second = "IMPLIES", second, first
		}
		if truth, ok := governs[name]; ok {
			if p.expr(first, first.Type()); !truth {
				first = p.c.logic("NOT", first)
			}
			p.assuming(first, func() { p.expr(second, second.Type()) })
			return
		}
	}
	p.callee = x.Fun
	p.expr(x.Fun, x.Fun.Type())
	p.expr(x.Arg, asFunc(x.Fun.Type()).Domain)
	p.termination(typed.TerminationTCC, x)
}

func (p *prover) conditional(x *typed.If, want typed.Type) {
	c, depth := p.c, len(p.context)
	var guards []typed.Expr
	var rest typed.Expr = x
	for link, ok := x, true; ok && link.Guard == x.Guard && link.At == x.At; link, ok = rest.(*typed.If) {
		p.expr(link.Cond, link.Cond.Type())
		p.assuming(link.Cond, func() { p.expr(link.Then, want) })
		p.context = append(p.context, typed.Premise{Cond: c.logic("NOT", link.Cond)})
		guards, rest = append(guards, link.Cond), link.Else
	}
	p.expr(rest, want)
	p.context = p.context[:depth]
	if x.Guard && len(guards) > 1 {
		list := &typed.List{At: x.At, Items: guards, T: c.listOf(c.boolType())}
		p.require(typed.DisjointTCC, x.Pos(), typed.Call(c.ref(x.Pos(), "disjointness", "pairwise_disjoint?"), list))
	}
	if _, open := rest.(*typed.NoCase); open {
		p.require(typed.CoverageTCC, x.Pos(), c.connect("OR", guards...))
	}
}

func (p *prover) cases(x *typed.Cases, want typed.Type) {
	c := p.c
	p.expr(x.Subject, x.Subject.Type())
	var covered []typed.Expr
	for _, b := range x.Branches {
		test := c.recognizes(x.Subject, b.Index)
		covered = append(covered, test)
		p.assuming(test, func() {
			if len(b.Vars) == 0 {
				p.expr(b.Body, want)
				return
			}
			fields := typed.Pack(x.Pos(), partsOf(x.Subject, b.Index)...)
			p.under(typed.Premise{Vars: b.Vars, Value: fields}, func() { p.expr(b.Body, want) })
		})
	}
	total := 0
	if data := typed.DatatypeOf(x.Subject.Type()); data != nil {
		total = len(data.Decl.Data.Variants)
	} else {
		total = len(typed.Base(x.Subject.Type()).(*typed.Cotuple).Types)
	}
	if x.Else != nil {
		p.assuming(c.logic("NOT", c.connect("OR", covered...)), func() { p.expr(x.Else, want) })
	} else if len(covered) < total {
		p.require(typed.CasesTCC, x.Pos(), c.connect("OR", covered...))
	}
}

// update checks each index and value against the type of the result, in which later fields depend on the new values.
func (p *prover) update(x *typed.Update) {
	p.expr(x.Target, x.Target.Type())
	for _, a := range x.Assigns {
		var part typed.Expr = x
		for i, step := range a.Path {
			switch step.Kind {
			case typed.FieldStep:
				part = selector{name: step.Name}.of(part)
			case typed.ProjectStep:
				part = selector{index: step.Index + 1}.of(part)
			case typed.AccessorStep:
				accessor := refTo(x.Pos(), step.Accessor, typed.DatatypeOf(part.Type()).Actuals)
				if i == 0 {
					p.member(x.Target, x.Target.Type(), asFunc(accessor.Type()).Domain)
				}
				part = typed.Call(accessor, part)
			case typed.IndexStep:
				p.expr(step.Arg, asFunc(part.Type()).Domain)
				part = typed.Call(part, step.Arg)
			}
		}
		p.expr(a.Value, part.Type())
	}
	if record, ok := typed.Base(x.T).(*typed.RecordType); ok && dependent(record.Fields) {
		p.untouchedFields(x, record)
	}
}

// untouchedFields requires the fields that an update keeps to suit the new values of those that they depend on.
func (p *prover) untouchedFields(x *typed.Update, record *typed.RecordType) {
	assigned := map[string]bool{}
	for _, a := range x.Assigns {
		assigned[a.Path[0].Name] = assigned[a.Path[0].Name] || len(a.Path) == 1 || a.Extend
	}
	for _, f := range record.Fields {
		if !assigned[f.Name] && slices.ContainsFunc(record.Fields, func(other typed.Field) bool {
			return assigned[other.Name] && other.Var != nil && typed.Mentions(f.Type, other.Var)
		}) {
			old := selector{name: f.Name}.of(x.Target)
			p.member(old, old.Type(), selector{name: f.Name}.typeIn(record, x))
		}
	}
}
