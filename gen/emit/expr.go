package emit

import (
	"strconv"

	"github.com/dave/jennifer/jen"
)

// An expr is a Go expression. Jennifer adds no parentheses, so it carries its precedence.
type expr struct {
	code    jen.Code
	prec    int
	local   *local // set if it is just this variable
	untyped bool   // an untyped integer constant
	negated *expr  // its negation, where that needs no "!"
}

// Go's precedences.
const (
	precOr = iota + 1
	precAnd
	precCompare
	precSum
	precProduct
	precUnary
	precAtom
)

var precedence = map[string]int{
	"||": precOr, "&&": precAnd,
	"==": precCompare, "!=": precCompare, "<": precCompare, "<=": precCompare, ">": precCompare, ">=": precCompare,
	"+": precSum, "-": precSum, "|": precSum, "^": precSum,
	"*": precProduct, "/": precProduct, "%": precProduct, "&": precProduct, ">>": precProduct, "<<": precProduct,
}

var opposite = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

func atom(code jen.Code) expr { return expr{code: code, prec: precAtom} }

func ident(name string) expr { return atom(jen.Id(name)) }

func text(s string) expr { return atom(jen.Lit(s)) }

func integer(n int64) expr {
	e := expr{code: jen.Id(strconv.FormatInt(n, 10)), prec: precAtom, untyped: true}
	if n < 0 {
		e.prec = precUnary
	}
	return e
}

// at returns e as the operand of an operator of the given precedence.
func (e expr) at(prec int) *jen.Statement {
	if e.prec < prec {
		return jen.Parens(e.code)
	}
	return jen.Add(e.code)
}

func binary(a expr, op string, b expr) expr {
	prec := precedence[op]
	left := prec
	if prec == precCompare {
		left++
	}
	e := expr{code: a.at(left).Op(op).Add(b.at(prec + 1)), prec: prec, untyped: a.untyped && b.untyped && prec > precCompare}
	if inverse, ok := opposite[op]; ok {
		e.negated = &expr{code: a.at(left).Op(inverse).Add(b.at(prec + 1)), prec: prec}
	}
	return e
}

func unary(op string, a expr) expr {
	return expr{code: jen.Op(op).Add(a.at(precAtom)), prec: precUnary, untyped: a.untyped}
}

func not(a expr) expr {
	e := unary("!", a)
	if a.negated != nil {
		e = *a.negated
	}
	e.negated = &a
	return e
}

func codes(es []expr) []jen.Code {
	cs := make([]jen.Code, len(es))
	for i, e := range es {
		cs[i] = e.code
	}
	return cs
}

func call(f jen.Code, args ...expr) expr { return atom(jen.Add(f).Call(codes(args)...)) }

func convert(goType string, e expr) expr { return call(jen.Id(goType), e) }

func (e expr) dot(name string) expr { return atom(e.at(precAtom).Dot(name)) }

func (e expr) method(name string, args ...expr) expr { return call(e.dot(name).code, args...) }

func field(name string, value jen.Code) jen.Code { return jen.Id(name).Op(":").Add(value) }

// lines returns a composite literal with one item to a line.
func lines(typ *jen.Statement, items []jen.Code) *jen.Statement {
	return typ.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, items...)
}

func returning(x expr) []jen.Code { return []jen.Code{jen.Return(x.code)} }

func ints(ns []int) jen.Code {
	if len(ns) == 0 {
		return jen.Nil()
	}
	return jen.Index().Int().ValuesFunc(func(g *jen.Group) {
		for _, n := range ns {
			g.Lit(n)
		}
	})
}
