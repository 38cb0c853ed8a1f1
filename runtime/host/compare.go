package host

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/table"
	"pvsgo/runtime/value"
)

// These operations compare two arrays that have too many cells to go through. Each takes the
// arrays, the ends of their domain, and a number of probes, which is 0 if all cells can be compared after all.
const (
	// Suspects lists the indexes at which to look for a difference.
	Suspects = "pvsgo_suspects"
	// Exhausted tells whether the arrays are equal if they are so at the Suspects. It
	// is a fault if they need not be, there are probes, and the run cannot make a term.
	Exhausted = "pvsgo_exhausted"
)

var compareOperations = map[string]definition{Suspects: {general: compareGeneral}, Exhausted: {general: compareGeneral}}

// Compare is the ground form of both operations.
func Compare[T, U any](op *Op, a *table.Table[T], b *table.Table[U], lo, hi, probes num.Num) value.Value {
	likeness, written := table.Relate(a, b)
	return op.compare(likeness, written, lo, hi, probes.Int64())
}

func compareGeneral(op *Op, c *sym.Context, args []value.Value) value.Value {
	likeness, written := c.Relate(args[0], args[1])
	probes, _ := args[4].Int64()
	if !c.Options().Ground {
		probes = 0
	}
	return op.compare(likeness, written, args[2].Num(), args[3].Num(), probes)
}

func (op *Op) compare(likeness table.Likeness, written []num.Num, lo, hi num.Num, probes int64) value.Value {
	if op.Name == Exhausted {
		if likeness == table.Unrelated && probes > 0 {
			panic(fault.TooLarge.New(op.Site, "%s, and are neither constant nor updates of one array", fault.Uncompared))
		}
		return value.Bool(likeness != table.Unrelated)
	}
	if likeness == table.Unrelated && probes == 0 {
		return value.List(op.Result)
	}
	inOrder := func(indexes []num.Num) []num.Num {
		indexes = slices.DeleteFunc(indexes, func(i num.Num) bool { return num.Less(i, lo) || num.Less(hi, i) })
		slices.SortFunc(indexes, num.Cmp)
		return slices.CompactFunc(indexes, num.Equal)
	}
	switch written = inOrder(written); likeness {
	case table.BothUniform:
		unwritten := lo
		for _, i := range written {
			if num.Equal(i, unwritten) {
				unwritten = num.AddInt(i, 1)
			}
		}
		written = append(written, unwritten)
	case table.Unrelated:
		for i := range probes {
			written = append(written, num.AddInt(lo, i), num.AddInt(hi, -i))
		}
	}
	var suspects []value.Value
	for _, i := range inOrder(written) {
		suspects = append(suspects, value.Number(i))
	}
	return value.List(op.Result, suspects...)
}
