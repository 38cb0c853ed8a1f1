package parser_test

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"

	"pvsgo/parser/ast"
	"pvsgo/parser/operator"
)

// shape spells out a tree with no positions, and with only the parentheses that have
// a meaning: those round an actual, and round a relation inside a relation.
func shape(node any) string {
	var out strings.Builder
	writeShape(&out, reflect.ValueOf(node))
	return out.String()
}

func writeShape(out *strings.Builder, v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			out.WriteString("nil")
			return
		}
		if e, ok := v.Interface().(ast.Expr); ok && e.Parens() > 0 && v.Type() == reflect.TypeFor[ast.Actual]() {
			out.WriteString("parenthesized ")
		}
		switch node := v.Interface().(type) {
		case *big.Rat:
			out.WriteString(node.RatString())
		case *ast.File:
			writeShape(out, reflect.ValueOf(node.Modules))
		case *ast.Apply:
			for _, arg := range node.Args {
				if isRelation(node) && isRelation(arg) {
					fmt.Fprint(out, arg.Parens() > 0)
				}
			}
			writeShape(out, reflect.ValueOf(*node))
		default:
			writeShape(out, v.Elem())
		}
	case reflect.Struct:
		out.WriteString(v.Type().Name() + "{")
		for i := range v.NumField() {
			if name := v.Type().Field(i).Name; name != "Span" && name != "ExprBase" && !isAbsent(v.Field(i)) {
				out.WriteString(" " + name + ":")
				writeShape(out, v.Field(i))
			}
		}
		out.WriteString("}")
	case reflect.Slice:
		out.WriteString("[")
		for i := range v.Len() {
			writeShape(out, v.Index(i))
		}
		out.WriteString("]")
	default:
		fmt.Fprintf(out, "%#v", v.Interface())
	}
}

func isRelation(e ast.Expr) bool {
	apply, ok := e.(*ast.Apply)
	return ok && apply.Form == ast.Infix && operator.Lookup(apply.Func.(*ast.Name).ID).Chains
}

func isAbsent(v reflect.Value) bool {
	id, ok := v.Interface().(ast.Ident)
	return v.IsZero() || ok && id.Name == ""
}
