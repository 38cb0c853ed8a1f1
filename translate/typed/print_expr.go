package typed

import (
	"fmt"
	"math/big"
	"strconv"

	"pvsgo/parser/operator"
	"pvsgo/runtime/value"
)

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
