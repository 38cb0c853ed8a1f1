package sample

import (
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

// Interpret returns what a symbol that is no input means in a run on samples, whose numbers are all rational.
func Interpret(symbol value.Value) value.Value {
	term := symbol.Whole().Term()
	if term == nil || term.Text() != "rational_pred" {
		return symbol
	}
	return sym.Lambda1(&value.Signature{Type: term.Type()}, func(_ *sym.Context, x value.Value) value.Value {
		if x.Known() {
			return value.True
		}
		return value.Application(symbol, x)
	})
}
