package smt

import (
	"fmt"

	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

var (
	vectorWidths = []int{8, 16, 32, 64}
	vectorSorts  = []*sort{{name: "(_ BitVec 8)"}, {name: "(_ BitVec 16)"}, {name: "(_ BitVec 32)"}, {name: "(_ BitVec 64)"}}
	bitwiseNames = map[value.Op]string{value.OpBitAnd: "bvand", value.OpBitOr: "bvor", value.OpBitXor: "bvxor"}
)

// bitwise returns the bit operation t on args exactly, or nil if its operands may not fit a machine word.
func (b *builder) bitwise(t *value.Term, args []*expr) *expr {
	needed := 0
	for i, operand := range t.Args() {
		bounds := value.Bounds(operand)
		if !bounds.HasLo || !bounds.HasHi || bounds.Lo.Sign() < 0 || args[i].sort() != intSort {
			return nil
		}
		size := num.AddInt(bounds.Hi, 1)
		// A mask of low bits is a remainder, on which solvers do much better.
		if t.Op() == value.OpBitAnd && !operand.IsTerm() && num.BitAnd(bounds.Hi, size).Sign() == 0 {
			return b.mod(args[1-i], b.number(size))
		}
		needed = max(needed, bounds.Hi.Big().BitLen())
	}
	for i, width := range vectorWidths {
		if needed > width {
			continue
		}
		vector := func(e *expr) *expr {
			if e.is("bv2nat") && e.args[0].sort() == vectorSorts[i] {
				return e.args[0]
			}
			return b.call(fmt.Sprintf("(_ int2bv %d)", width), vectorSorts[i], e)
		}
		return b.call("bv2nat", intSort, b.call(bitwiseNames[t.Op()], vectorSorts[i], vector(args[0]), vector(args[1])))
	}
	return nil
}
