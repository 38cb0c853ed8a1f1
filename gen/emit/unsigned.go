package emit

import (
	"math/big"
	"slices"

	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// A storage is the Go type of a number in the ground form.
type storage uint8

const (
	inNum storage = iota
	inInt64
	inUint64 // only where an int64 is too small
)

func storageOf(t *types.Type) storage {
	switch {
	case t.Word():
		return inInt64
	case ir.Unsigned(t):
		return inUint64
	}
	return inNum
}

// represent converts a number from one storage to another, which it is known to fit.
// Into a uint64 it takes any integer, modulo 2^64.
func (e *emitter) represent(x expr, from, to storage) expr {
	switch {
	case from == to:
		return x
	case to == inNum && from == inInt64:
		return call(e.rt("num", "Int"), x)
	case to == inNum:
		return call(e.rt("num", "Uint"), x)
	case from == inNum && to == inInt64:
		return x.method("Int64")
	case from == inNum:
		return x.method("Low")
	case to == inInt64:
		return convert("int64", x)
	}
	return convert("uint64", x)
}

func unsignedLiteral(n *big.Int) expr {
	return convert("uint64", ident("0x"+new(big.Int).SetUint64(num.FromBig(n).Low()).Text(16)))
}

// low returns the integer v modulo 2^64.
func (w *function) low(v *ir.Var) expr {
	if c := v.Constant(); c != nil {
		return unsignedLiteral(c.Num())
	}
	return w.represent(w.varying(v), storageOf(v.Type), inUint64)
}

// varying returns v as no constant expression, since Go refuses to convert one that does not fit.
func (w *function) varying(v *ir.Var) expr {
	x := w.use(v)
	switch {
	case storageOf(v.Type) == inNum || !w.isFixed(v):
		return x
	case v.Type.Word():
		return call(w.rt("num", "Vary").Index(jen.Int64()), x)
	}
	return call(w.rt("num", "Vary"), x)
}

// isFixed reports whether v may be written as a constant expression of Go.
func (w *function) isFixed(v *ir.Var) bool {
	return w.nested[v.Def] && !slices.ContainsFunc(v.Def.Args, func(arg *ir.Var) bool { return !w.isFixed(arg) })
}

// lows returns the operands of s modulo 2^64, not all as constants.
func (w *function) lows(s *ir.Stmt) (xs []expr) {
	for _, arg := range s.Args {
		xs = append(xs, w.low(arg))
	}
	if !slices.ContainsFunc(s.Args, func(v *ir.Var) bool { return !w.isFixed(v) }) {
		xs[0] = call(w.rt("num", "Vary"), xs[0])
	}
	return xs
}

// wrapped returns the result of a Wrap.
func (w *function) wrapped(s *ir.Stmt) expr {
	x := w.lows(s)
	rotate := func(name string, word expr) expr {
		return call(jen.Qual("math/bits", name), word, integer(s.Args[1].Constant().Num().Int64()))
	}
	switch op := ir.WordOp(s.Index); op {
	case ir.MulHigh:
		return call(w.rt("num", "MulHigh"), x...)
	case ir.MulAddMod:
		return call(w.rt("num", "MulAddMod"), x...)
	case ir.Rotate32:
		return convert("uint64", rotate("RotateLeft32", convert("uint32", x[0])))
	case ir.Rotate64:
		return rotate("RotateLeft64", x[0])
	default:
		if n := s.Args[1].Constant(); (op == ir.ShiftLeft || op == ir.ShiftRight) && n != nil && n.Num().BitLen() > 6 {
			x[1] = call(w.rt("num", "Vary"), convert("uint64", x[1])) // it gives 0, and go vet objects to a constant
		}
		return binary(x[0], op.String(), x[1])
	}
}

// unsigned returns the result of s if that can be had from operands that are each in a uint64.
func (w *function) unsigned(s *ir.Stmt) (expr, bool) {
	a, b := s.Args[0].Type, s.Args[len(s.Args)-1].Type
	if !ir.Unsigned(a) || !ir.Unsigned(b) || a.Word() && b.Word() {
		return expr{}, false
	}
	switch {
	case s.Op == ir.Less || s.Op == ir.LessEq || s.Op == ir.Equal:
		return binary(w.low(s.Args[0]), wordOperators[s.Op], w.low(s.Args[1])), true
	case s.Op == ir.Check && checksWord(s):
		t, x := s.Types[0], w.use(s.Args[0])
		wrong := binary(x, ">", unsignedLiteral(t.Hi))
		if t.Lo.Cmp(a.Lo) > 0 {
			wrong = binary(binary(x, "<", unsignedLiteral(t.Lo)), "||", wrong)
		}
		w.refuse(s, wrong)
		return x, true
	}
	return expr{}, false
}
