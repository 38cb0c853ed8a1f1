package program

import (
	"errors"
	"slices"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// This file serves the Go functions that are bound to a spec's uninterpreted ones.

// The causes of the faults for which a binding is to blame, though it has returned no error.
var (
	ErrUnbound   = errors.New("no Go function is bound")
	ErrBadResult = errors.New("a Go function returned a value outside its type")
)

// Unbound returns the fault of reaching the symbol name while its field of Bindings is nil.
func Unbound(site, name, field string) *fault.Error {
	e := fault.NotGround.New(site, "%s has no definition, so this has no ground value; set Bindings.%s, or generate with --with %[1]s=VALUE", name, field)
	e.Cause = ErrUnbound
	return e
}

// Failed returns the fault that carries the error of the function that is bound to name.
func Failed(site, name string, cause error) *fault.Error {
	e := fault.New(site, "%s: %v", name, cause)
	e.Cause = cause
	return e
}

// Vet runs the check of what the function bound to name has returned, and blames it for a fault.
func Vet(site, name string, check func()) {
	if err := fault.Catch(check); err != nil {
		e := fault.New(site, "the Go function for %s returned a value outside its type: %s", name, err.(*fault.Error).Message)
		e.Cause = ErrBadResult
		panic(e)
	}
}

// A Binding gives a symbol its values in a symbolic run.
type Binding struct {
	Symbol value.Value
	Arity  int // how many arguments Call takes
	// Call takes all the argument lists, joined. They are known, and of their types.
	Call func(args []value.Value) value.Value
}

// BoundContext is NewContext, where a bound symbol stays a term only on arguments that are unknown.
func BoundContext(options sym.Options, axioms []Formula, bindings []Binding) (c *sym.Context) {
	if len(bindings) == 0 {
		return NewContext(options, axioms)
	}
	calls, others := map[*value.Term]Binding{}, options.Interpret
	for _, b := range bindings {
		calls[b.Symbol.Whole().Term()] = b
	}
	options.Interpret = func(symbol value.Value) value.Value {
		if b, bound := calls[symbol.Whole().Term()]; bound {
			return b.applied(c, symbol.Type(), nil)
		} else if others != nil {
			return others(symbol)
		}
		return c.Uninterpreted(symbol)
	}
	c = NewContext(options, axioms)
	return c
}

// applied returns the value, of type t, of the symbol on its first argument lists.
func (b Binding) applied(c *sym.Context, t *types.Type, lists [][]value.Value) value.Value {
	if len(slices.Concat(lists...)) < b.Arity {
		signature := &value.Signature{Type: t, Names: slices.Repeat([]string{"x"}, len(t.Params)), Params: t.Params}
		return sym.Lambda(signature, func(c *sym.Context, args []value.Value) value.Value {
			return b.applied(c, t.Result, append(slices.Clip(lists), args))
		})
	}
	var args []value.Value
	ground, declared := true, b.Symbol.Type()
	for _, list := range lists {
		for i, arg := range list {
			arg = c.Normal(arg)
			// One that is outside its type comes from a path that may be infeasible.
			args, ground = append(args, arg), ground && arg.Known() && misfit(arg, declared.Params[i]) == nil
		}
		declared = declared.Result
	}
	if ground {
		return Shared(b.Call(args))
	}
	term := b.Symbol
	for _, list := range lists {
		term = c.ApplyN(term, "", list...)
	}
	return term
}

// DefaultOptions are those of a symbolic function that is given no context.
func DefaultOptions() sym.Options {
	strategy, _ := decide.ByName("assert") // the name is valid
	return sym.Options{Strategy: strategy}
}
