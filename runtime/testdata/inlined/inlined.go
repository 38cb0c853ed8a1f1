// Package inlined uses every operation whose fast path Go must inline.
package inlined

import (
	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
)

func Arithmetic(a, b num.Num, k int64) num.Num {
	a = num.Neg(num.Add(num.Sub(a, b), num.Mul(a, b)))
	a = num.FloorDivInt(num.MulInt(num.AddInt(a, k), k), k)
	a = num.Mod(num.FloorDiv(a, b, ""), b, "")
	a = num.BitAnd(num.BitOr(num.Floor(a), b), num.BitXor(num.Ceiling(a), b))
	return num.Int(num.ModWords(num.FloorDivWords(num.ModInt(a, k), k), k))
}

func Comparisons(a, b num.Num, k int64) bool {
	return num.Less(a, b) && num.LessEq(b, a) || num.Equal(a, b) ||
		num.LessInt(a, k) || num.GreaterInt(b, k) || num.EqualInt(a, k) || a.IsInteger() || a.Sign() < 0
}

func Checks(a num.Num) int64 {
	return num.NarrowWord(num.Narrow(num.AtLeast(a, 0, "", ""), 0, 9, "", ""), 0, a.Int64(), "", "")
}

func Tables(rows *table.Table[*table.Table[num.Num]], flags *table.Table[bool], i int64) *table.Table[bool] {
	row := rows.Get(i, "")
	rows.Set(i, row.Set(i, row.Get(0, ""), ""), "").Share()
	return flags.Set(i, !flags.Get(i, ""), "")
}
