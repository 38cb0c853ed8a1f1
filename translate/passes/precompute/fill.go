package precompute

import (
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
)

// maxStepsToFill bounds the work for one cell of a filled table, and so the length of a list in it.
const maxStepsToFill = 1000

// fillable returns the size of each parameter of f and their product, if f takes few values
// to a scalar or a list of scalars, as an encoder does. Otherwise the product is 0.
func fillable(f *ir.Func) (sizes []int, cells int) {
	if t := f.Result; !t.Scalar() && (t.Notation != types.List || !t.Fields[0].Type.Scalar()) || f.Recursive() {
		return nil, 0
	}
	cells = 1
	for _, param := range f.Body.Params {
		size := sizeOf(param.Type, maxCells/cells)
		if size == 0 || param.Type.Kind == types.Number && param.Type.Lo.Sign() != 0 {
			return nil, 0
		}
		sizes, cells = append(sizes, size), cells*size
	}
	return sizes, cells
}

// alwaysQuick reports whether f has a value, and soon, on all arguments that start with the given ones.
func alwaysQuick(machine *interp.Machine, f *ir.Func, sizes []int, args ...value.Value) bool {
	at := len(args)
	if at == len(sizes) {
		_, err := machine.Call(f, maxStepsToFill, args...)
		return err == nil
	}
	for i := range sizes[at] {
		if !alwaysQuick(machine, f, sizes, append(args[:at:at], argument(f.Body.Params[at].Type, i))...) {
			return false
		}
	}
	return true
}
