package wrap

import (
	"math/bits"

	"pvsgo/translate/ir"
)

// rotation returns a Wrap for s if it puts together floor(x / 2^k) and the k low bits
// of x at the top of a word of 32 or 64 bits, for a constant k.
func (r *rewriter) rotation(s *ir.Stmt) *ir.Stmt {
	if s.Op != ir.Add && s.Op != ir.BitOr && s.Op != ir.BitXor {
		return nil
	}
	for i, half := range s.Args {
		x, down := r.withPower(half, ir.FloorDiv)
		if x == nil || !ir.Unsigned(x.Type) {
			continue
		}
		var up, width int
		var moved *ir.Var
		if product, k := r.withPower(s.Args[1-i], ir.Mod); product != nil { // mod(x * 2^up, 2^width)
			moved, up = r.withPower(product, ir.Mul)
			width = k
		} else if rest, k := r.withPower(s.Args[1-i], ir.Mul); rest != nil { // mod(x, 2^down) * 2^up
			moved, width = r.withPower(rest, ir.Mod)
			up, width = k, width+k
		}
		op, known := map[int]ir.WordOp{32: ir.Rotate32, 64: ir.Rotate64}[width]
		if known && moved != nil && origin(moved) == origin(x) && up+down == width && bits.Len64(x.Type.Hi.Uint64()) <= width {
			return wrap(op, x, r.constant(uint64(up)))
		}
	}
	return nil
}

// withPower returns x and k if v is x op 2^k, for a constant k.
func (r *rewriter) withPower(v *ir.Var, op ir.Op) (x *ir.Var, k int) {
	switch s := r.definition(v); {
	case s.Op != op:
	case log2(s.Args[1]) >= 0:
		return s.Args[0], log2(s.Args[1])
	case op == ir.Mul && log2(s.Args[0]) >= 0:
		return s.Args[1], log2(s.Args[0])
	}
	return nil, 0
}

func origin(v *ir.Var) *ir.Var {
	for v.Is(ir.Narrow) {
		v = v.Def.Args[0]
	}
	return v
}
