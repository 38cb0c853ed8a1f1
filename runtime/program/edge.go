package program

import (
	"math/big"
	"strings"
	"unsafe"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// This file serves the edge of ground code, where its values come in and go out.

// EncodeTable returns the ground table x, of type t, as a value.
func EncodeTable[T any](t *types.Type, x *table.Table[T], encode func(T) value.Value) value.Value {
	lo, hi, ok := x.Bounds()
	if !ok || hi >= lo && uint64(hi-lo) >= table.MaxTabulated {
		panic(NoLiteral(t))
	}
	size := max(0, hi-lo+1)
	fault.Need(2 * size * int64(unsafe.Sizeof(value.Value{})))
	cells := make([]value.Value, size)
	for i := range cells {
		if cells[i] = encode(x.Get(lo+int64(i), "")); i == 0 && cells[0].HoldsFunction() && cells[0].Size() > value.MaxPrinted/size {
			panic(NoLiteral(t)) // rows like this one are too many
		}
	}
	return value.TableFrom(t, lo, cells...)
}

// DecodeTable returns the complete table v as a ground one.
func DecodeTable[T any](v value.Value, decode func(value.Value) T, share func(T)) *table.Table[T] {
	if v.Table() == nil || !v.Table().Complete() {
		panic(NoLiteral(v.Type()))
	}
	var cells []T
	for _, cell := range v.Table().Cells() {
		cells = append(cells, decode(cell))
	}
	if lo, _, _ := v.Range(); lo != 0 {
		return table.From(lo, cells, share)
	}
	return table.Of(share, cells...)
}

// EncodeBits returns the bit vector of type t for which ground code keeps the number x.
func EncodeBits(t *types.Type, x num.Num) value.Value {
	whole, bits := x.Big(), make([]value.Value, t.Params[0].Hi.Int64()+1)
	for i := range bits {
		bits[i] = value.Bool(whole.Bit(i) == 1)
	}
	return value.TableFrom(t, 0, bits...)
}

// DecodeBits returns the number that ground code keeps for v, a bit vector of type t.
func DecodeBits(t *types.Type, v value.Value) num.Num {
	if v.Table() == nil || !v.Table().Complete() {
		panic(NoLiteral(v.Type()))
	}
	if lo, hi, _ := v.Range(); lo != 0 || hi != t.Params[0].Hi.Int64() {
		fault.Raise("", "a vector of %d bits is not of type %s", hi-lo+1, t)
	}
	whole := new(big.Int)
	for i, bit := range v.Table().Cells() {
		whole.SetBit(whole, i, uint(bit.Tag()))
	}
	return num.FromBig(whole)
}

// NoLiteral returns the fault for a value that cannot be listed.
func NoLiteral(t *types.Type) *fault.Error {
	return fault.TooLarge.New("", "a value of type %s cannot be written out in full", t)
}

// Missing returns the fault for a nil that Go code has passed where no value is nil.
func Missing(typeText, site string) *fault.Error {
	return fault.New(site, "a value of type %s in the arguments is nil", typeText)
}

// Literal returns the shared list or array of type t whose items text has, one to a line.
func Literal(t *types.Type, text string) value.Value {
	build, item := value.Array, t.Result
	if t.Notation == types.List {
		build, item = value.List, t.Fields[0].Type
	}
	var items []value.Value
	for line := range strings.Lines(text) {
		v, err := value.Read(item, line)
		if err != nil {
			panic(err) // the compiler wrote it
		}
		items = append(items, v)
	}
	return Shared(build(t, items...))
}

// Shared shares the tables in v, and returns it.
func Shared(v value.Value) value.Value {
	value.Share(v)
	return v
}
