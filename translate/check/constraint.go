package check

import (
	"pvsgo/parser/source"
	"pvsgo/translate/typed"
)

// membership returns the formula that x, whose type is compatible with t, is a member of t.
func (c *Checker) membership(x typed.Expr, t typed.Type) typed.Expr {
	return c.orTruth(c.constraint(x, x.Type(), t), x.Pos(), true)
}

// constraint returns what is left to prove for x, a member of have, to be a member of want, or nil if nothing is.
func (c *Checker) constraint(x typed.Expr, have, want typed.Type) typed.Expr {
	if have == want || subsumed(have, want) {
		return nil
	}
	if super := typed.Super(want); super != nil {
		if sub, ok := want.(*typed.Subtype); ok {
			return c.connect("AND", c.constraint(x, have, super), applied(sub.Pred, x))
		}
		return c.connect("AND", c.constraint(x, have, super), c.inFormal(x, want.(*typed.Named).Decl))
	}
	pos := x.Pos()
	var conjuncts []typed.Expr
	part := func(s selector) {
		conjuncts = append(conjuncts, c.constraint(s.of(x), s.typeIn(have, x), s.typeIn(want, x)))
	}
	switch want := want.(type) {
	case *typed.Func:
		f := asFunc(have)
		v := &typed.Var{Name: "x", Pos: pos, Type: want.Domain}
		conjuncts = append(conjuncts, c.sameMembers(pos, f.Domain, want.Domain))
		if each := c.constraint(typed.Call(x, v.At(pos)), f.RangeAt(v.At(pos)), want.RangeAt(v.At(pos))); each != nil {
			conjuncts = append(conjuncts, forall([]*typed.Var{v}, each))
		}
	case *typed.TupleType:
		for i := range want.Fields {
			part(selector{index: i + 1})
		}
	case *typed.RecordType:
		for _, f := range want.Fields {
			part(selector{name: f.Name})
		}
	case *typed.Cotuple:
		for i, side := range want.Types {
			if inside := c.constraint(extraction(x, i), typed.Base(have).(*typed.Cotuple).Types[i], side); inside != nil {
				conjuncts = append(conjuncts, c.logic("IMPLIES", c.recognizes(x, i), inside))
			}
		}
	case *typed.Named:
		conjuncts = c.actualConstraints(x, typed.Base(have).(*typed.Named), want)
	}
	return c.connect("AND", conjuncts...)
}

// inFormal returns S_pred(x) for the formal S: TYPE FROM T.
func (c *Checker) inFormal(x typed.Expr, formal *typed.Decl) typed.Expr {
	pos := x.Pos()
	if pred := c.predicates[formal]; pred != nil {
		return typed.Call(refTo(pos, pred, nil), x)
	}
	return c.equalsSome(x, &typed.Named{Decl: formal})
}

// equalsSome returns the formula that some member of t equals x.
func (c *Checker) equalsSome(x typed.Expr, t typed.Type) typed.Expr {
	pos := x.Pos()
	member := &typed.Var{Name: "y", Pos: pos, Type: t}
	return &typed.Quant{At: typed.At(pos), Exists: true, Vars: []*typed.Var{member}, Body: c.equals(x, member.At(pos))}
}

// sameMembers returns the formula that two compatible types are equal, or nil if they plainly are.
func (c *Checker) sameMembers(pos source.Pos, a, b typed.Type) typed.Expr {
	if subsumed(a, b) && subsumed(b, a) {
		return nil
	}
	x := &typed.Var{Name: "x", Pos: pos, Type: join(a, b)}
	return forall([]*typed.Var{x}, c.logic("IFF", c.membership(x.At(pos), a), c.membership(x.At(pos), b)))
}

// actualConstraints relates two instances of one type: list[int] holds a list[nat] if every item is a nat.
func (c *Checker) actualConstraints(x typed.Expr, have, want *typed.Named) []typed.Expr {
	pos := x.Pos()
	var conjuncts, predicates []typed.Expr
	narrowed := false
	for i, a := range want.Actuals {
		switch old := have.Actuals[i]; {
		case typed.Covariant(want.Decl, i):
			item := &typed.Var{Name: "x", Pos: pos, Type: old.Type}
			narrowed = narrowed || !subsumed(old.Type, a.Type)
			predicates = append(predicates, lambda([]*typed.Var{item}, c.membership(item.At(pos), a.Type)))
		case a.Type != nil:
			conjuncts = append(conjuncts, c.sameMembers(pos, old.Type, a.Type))
		case !a.Implied && !typed.EqualExpr(old.Expr, a.Expr):
			conjuncts = append(conjuncts, c.equals(old.Expr, a.Expr))
		}
	}
	if narrowed && c.derived[have.Decl] == nil { // a copy or a layer of a codatatype, which has no every
		conjuncts = append(conjuncts, c.equalsSome(x, want))
	} else if narrowed {
		conjuncts = append(conjuncts, c.overItems("every", x, have, predicates))
	}
	return conjuncts
}
