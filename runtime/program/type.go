package program

import (
	"errors"
	"fmt"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Type links a PVS type to the Go type T of its ground values, and converts between those and
// the values of symbolic runs. A generated package has one for each of its types, in Types.
type Type[T any] struct {
	described *types.Type
	encode    func(T) value.Value // nil if a value cannot be written out, as is decode
	decode    func(value.Value) T
}

// NewType is for generated code. The function encode checks its argument.
func NewType[T any](t *types.Type, encode func(T) value.Value, decode func(value.Value) T) Type[T] {
	return Type[T]{t, encode, decode}
}

// ErrNotGround is the error, from Type.Ground, of a value that still holds an unknown.
var ErrNotGround = errors.New("the value is not ground")

// String returns the type in PVS syntax.
func (t Type[T]) String() string { return t.described.Text }

// Describe returns the structure of the type, for reading only.
func (t Type[T]) Describe() *types.Type { return t.described }

// Unknown returns the unknown of this type that is written name. A name and a type always give the same unknown.
func (t Type[T]) Unknown(name string) value.Value { return value.Symbol(name, t.described) }

// Value returns x as an argument for a symbolic run, or an error if x is outside the type.
func (t Type[T]) Value(x T) (v value.Value, err error) {
	if t.encode == nil {
		return v, NoLiteral(t.described)
	}
	defer fault.Recover(&err)
	v = Shared(t.encode(x))
	return v, misfit(v, t.described)
}

// Ground returns v as a Go value. The functions in v are run in c, which may be nil.
// The error is ErrNotGround if v holds an unknown.
func (t Type[T]) Ground(c *sym.Context, v value.Value) (x T, err error) {
	if t.decode == nil {
		return x, NoLiteral(t.described)
	}
	if c == nil {
		c = sym.New(sym.Options{})
	}
	if v, err = c.Run(func(c *sym.Context) value.Value { return c.Normal(v) }); err != nil {
		return x, err
	}
	if !v.Known() {
		return x, fmt.Errorf("%w: %.200s", ErrNotGround, v)
	}
	if err := misfit(v, t.described); err != nil {
		return x, err
	}
	defer fault.Recover(&err)
	return t.decode(v), nil
}

// misfit returns an error if v is not of type t. It looks as far as v is known, and not into closures.
func misfit(v value.Value, t *types.Type) error {
	for {
		if !compatible(v.Type(), t) {
			return fault.New("", "expected a value of type %s, but it has type %s", t, v.Type())
		}
		var parts []value.Value
		var slot func(i int) *types.Type
		switch v.Kind() {
		case value.KindNumber:
			return fault.Catch(func() { num.Within(v.Num(), t, "") })
		case value.KindRecord:
			parts, slot = v.Parts(), func(i int) *types.Type { return t.Fields[i].Type }
		case value.KindData:
			fields := t.Constructors[v.Tag()].Fields
			parts, slot = v.Parts(), func(i int) *types.Type { return t.Fields[fields[i]].Type }
		case value.KindTable:
			if v.Table().Complete() {
				parts, slot = v.Table().Cells(), func(int) *types.Type { return t.Result }
			}
		}
		if len(parts) == 0 {
			return nil
		}
		last := len(parts) - 1 // followed in the loop, as a list may be long
		for i, part := range parts[:last] {
			if err := misfit(part, slot(i)); err != nil {
				return err
			}
		}
		v, t = parts[last], slot(last)
	}
}

// compatible reports whether the types differ only in their bounds and names.
func compatible(a, b *types.Type) bool {
	if a == b || a.Family != "" && a.Family == b.Family {
		return true
	}
	if a.Kind != b.Kind || a.Family != b.Family || len(a.Fields) != len(b.Fields) || len(a.Params) != len(b.Params) {
		return false
	}
	for i, f := range a.Fields {
		if f.Name != b.Fields[i].Name || !compatible(f.Type, b.Fields[i].Type) {
			return false
		}
	}
	for i, param := range a.Params {
		if !compatible(param, b.Params[i]) {
			return false
		}
	}
	return a.Kind != types.Func || compatible(a.Result, b.Result)
}

// Instantiate returns v with values in the place of unknowns, evaluated as far as that allows.
// Each key is what Unknown returned. A call that was left folded stays so. The context may be nil.
func Instantiate(c *sym.Context, v value.Value, values map[value.Value]value.Value) (value.Value, error) {
	symbols := make(map[*value.Term]value.Value, len(values))
	for unknown, x := range values {
		symbol := unknown.Whole()
		if symbol.Op() != value.OpSymbol {
			return v, fmt.Errorf("%.200s is not an unknown, so nothing can take its place", unknown)
		}
		if err := misfit(x, symbol.Type()); err != nil {
			return v, fmt.Errorf("the value for %s: %w", symbol, err)
		}
		symbols[symbol.Term()] = Shared(x)
	}
	if c == nil {
		c = sym.New(sym.Options{})
	}
	return c.Run(func(c *sym.Context) value.Value { return c.Normal(c.Substitute(c.Normal(v), symbols)) })
}

// Argument shares an argument that Go code has passed to a symbolic run, and raises a fault if it is not of type t.
// It trusts what is inside a datatype or an array, so that a call costs nothing for their size.
func Argument(v value.Value, t *types.Type, site string) {
	if !compatible(v.Type(), t) {
		fault.Raise(site, "expected an argument of type %s, but it has type %s", t, v.Type())
	}
	switch v.Kind() {
	case value.KindNumber:
		num.Within(v.Num(), t, site)
	case value.KindRecord:
		for i, part := range v.Parts() {
			Argument(part, t.Fields[i].Type, site)
		}
	default:
		value.Share(v)
	}
}
