package value

import (
	"sync/atomic"

	"pvsgo/runtime/types"
)

// carriesObject marks the node of an object. A node rebuilt from its parts lacks it.
const carriesObject flags = 1 << 7

type object struct {
	node
	serial  [1]Value
	payload any
}

var (
	objectCount atomic.Int64
	objectType  = &types.Type{
		Kind: types.Data, Name: "pvsgo_object", Text: "pvsgo_object", Family: "pvsgo_object",
		Fields:       []types.Field{{Name: "pvsgo_serial", Type: types.Int}},
		Constructors: []types.Constructor{{Name: "pvsgo_object", Recognizer: "pvsgo_object?", Fields: []int{0}}},
	}
)

// Object returns a known value that equals only itself and carries a Go value,
// such as a mutable cell. To all else it is a constructor applied to a serial number.
func Object(payload any) Value {
	o := &object{serial: [1]Value{Int(objectCount.Add(1))}, payload: payload}
	o.node = node{kind: KindData, flags: carriesObject, typ: objectType, parts: o.serial[:]}
	return Value{p: &o.node}
}

// Payload returns what the object v carries. It is nil for any other value, a merge of two objects included.
func (v Value) Payload() any {
	if !v.has(carriesObject) {
		return nil
	}
	return outer[object](v.p).payload
}
