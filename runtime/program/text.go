package program

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Codec takes the values of one type of a generated package to PVS text and JSON, and back.
type Codec[T any] struct {
	Type   *types.Type
	Admit  func(T) // raises a fault unless a value is of the type, and shares it
	Encode func(T) value.Value
	Decode func(value.Value) T
}

// Value returns x for a symbolic run. It fails if x is not of its type, or cannot be listed.
func (c Codec[T]) Value(x T) (v value.Value, err error) {
	defer fault.Recover(&err)
	c.Admit(x)
	return c.Encode(x), nil
}

// Text returns x in PVS syntax.
func (c Codec[T]) Text(x T) ([]byte, error) {
	v, err := c.Value(x)
	if err != nil {
		return nil, err
	}
	return []byte(v.String()), nil
}

// String returns x in PVS syntax, or else the reason that it has none, in angle brackets.
func (c Codec[T]) String(x T) string {
	text, err := c.Text(x)
	if err != nil {
		return fmt.Sprintf("<%s: %v>", c.Type, err)
	}
	return string(text)
}

// Characters returns the PVS string x as a Go one, or "" if it is no string.
func (c Codec[T]) Characters(x T) (text string) {
	if v, err := c.Value(x); err == nil {
		text, _ = v.Text()
	}
	return text
}

// JSON returns x in the shape that value.Value.MarshalJSON gives.
func (c Codec[T]) JSON(x T) ([]byte, error) {
	v, err := c.Value(x)
	if err != nil {
		return nil, err
	}
	return v.MarshalJSON()
}

// Parse reads a PVS literal.
func (c Codec[T]) Parse(text string) (T, error) { return c.decoded(value.Read(c.Type, text)) }

// ParseJSON reads what JSON writes, and the null that package json writes for a nil pointer.
func (c Codec[T]) ParseJSON(data []byte) (x T, err error) {
	isNil := func(k types.Constructor) bool { return len(k.Fields) == 0 }
	if reflect.TypeFor[T]().Kind() == reflect.Pointer && slices.ContainsFunc(c.Type.Constructors, isNil) && string(bytes.TrimSpace(data)) == "null" {
		return x, nil
	}
	return c.decoded(value.ReadJSON(c.Type, data))
}

func (c Codec[T]) decoded(v value.Value, unread error) (x T, err error) {
	if err = unread; err == nil {
		err = fault.Catch(func() {
			decoded := c.Decode(v)
			c.Admit(decoded)
			x = decoded
		})
	}
	if err != nil {
		err = fmt.Errorf("reading %s: %w", c.Type, err)
	}
	return x, err
}

// Store returns a function that puts a value in *target, unless it comes with an error.
func Store[T any](target *T) func(T, error) error {
	return func(x T, err error) error {
		if err == nil {
			*target = x
		}
		return err
	}
}

// StoreCell is Store for a datatype's value, which is copied into a cell that is new.
// Any other cell may be part of other values, which never change.
func StoreCell[T any](target *T, isNew bool) func(*T, error) error {
	return func(x *T, err error) error {
		switch {
		case err != nil:
			return err
		case x == nil:
			return fmt.Errorf("this value is a nil %T, which cannot be unmarshalled in place; use the type's FromJSON function", x)
		case !isNew:
			return fmt.Errorf("a %T never changes; unmarshal into a nil pointer", x)
		}
		*target = *x
		return nil
	}
}
