package emit

// This file chooses the Go type of each value in the ground form.

import (
	"math"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

func (e *emitter) goType(t *types.Type) *jen.Statement {
	switch t.Kind {
	case types.Number:
		switch storageOf(t) {
		case inInt64:
			return jen.Int64()
		case inUint64:
			return jen.Uint64()
		}
		return e.rt("num", "Num")
	case types.Bool:
		return jen.Bool()
	case types.Enum, types.Record:
		return jen.Id(e.layout(t).name)
	case types.Data:
		if ir.Unboxed(t) {
			return jen.Id(e.layout(t).name)
		}
		return jen.Op("*").Id(e.layout(t).name)
	case types.Func:
		switch {
		case !e.program.Tables[t]:
			return e.closureType(t)
		case e.public[t] != "":
			return jen.Op("*").Id(e.public[t])
		}
		return jen.Op("*").Add(e.rt("table", "Table")).Index(e.cellType(t.Result))
	}
	return e.valueType() // a cell or a box; no other opaque type has ground values
}

func (e *emitter) closureType(t *types.Type) *jen.Statement {
	var params []jen.Code
	for _, param := range t.Params {
		params = append(params, e.outerType(param))
	}
	return jen.Func().Params(params...).Add(e.outerType(t.Result))
}

// narrowCell names the unsigned Go type in which a table stores the word t; "" if there is none.
func narrowCell(t *types.Type) string {
	if !t.Word() || t.Lo.Sign() < 0 {
		return ""
	}
	switch hi := t.Hi.Int64(); {
	case hi <= math.MaxUint8:
		return "uint8"
	case hi <= math.MaxUint16:
		return "uint16"
	case hi <= math.MaxUint32:
		return "uint32"
	case isVector(t):
		return "uint64"
	}
	return ""
}

func (e *emitter) cellType(t *types.Type) *jen.Statement {
	if narrow := narrowCell(t); narrow != "" {
		return jen.Id(narrow)
	}
	return e.goType(t)
}

func toCell(x expr, t *types.Type) expr {
	if narrow := narrowCell(t); narrow != "" && !x.untyped {
		return convert(narrow, x)
	}
	return x
}

func fromCell(x expr, t *types.Type) expr {
	if narrowCell(t) != "" {
		return convert("int64", x)
	}
	return x
}
