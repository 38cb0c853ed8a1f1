package rope

// A LAMBDA that moves the cells of other tables, as a push, a shift or an insertion does, would
// keep those tables and read through them: a chain as long as the run. The compiler lists
// its pieces instead, and this file puts them together.

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
)

// A Piece is the cells of a LAMBDA from where the earlier pieces end, up to but excluding End.
// The cell at i is that of From at i + Shift. If From is nil, the LAMBDA's rule gives it, and quickly.
type Piece[T any] struct {
	End   num.Num
	From  *table.Table[T]
	Shift num.Num
}

// Least returns the lesser of a and b.
func Least(a, b num.Num) num.Num {
	if num.Less(b, a) {
		return b
	}
	return a
}

// SpliceLazy returns what table.Lazy does from 0 to hi, for a rule with these pieces. The last ends at hi + 1.
func SpliceLazy[T any](hi int64, rule func(int64) T, share func(T), pieces ...Piece[T]) *table.Table[T] {
	if t := splice(rule, share, pieces); t != nil {
		return t
	}
	return table.Lazy(0, hi, rule, share)
}

// SpliceOver is the same for table.Over.
func SpliceOver[T any](hi num.Num, rule func(num.Num) T, share func(T), pieces ...Piece[T]) *table.Table[T] {
	if t := splice(func(i int64) T { return rule(num.Int(i)) }, share, pieces); t != nil {
		return t
	}
	return table.Over(num.Int(0), hi, rule, share)
}

// A run is a piece with cells: those of from, or else of the rule, from start up to but excluding end.
type run[T any] struct {
	from       *table.Table[T]
	start, end int64
}

// splice returns nil if a cell has no value, or too many must be computed.
func splice[T any](rule func(int64) T, share func(T), pieces []Piece[T]) *table.Table[T] {
	runs, ok := runsOf(pieces, make([]run[T], 0, 4))
	if !ok || len(runs) == 0 {
		return nil
	}
	var room [2]T
	computed := room[:0]
	for _, r := range runs {
		if r.from == nil && fault.Catch(func() {
			for i := r.start; i < r.end; i++ {
				computed = append(computed, rule(i))
			}
		}) != nil {
			return nil
		}
	}
	for i := 0; share != nil && i < len(computed); i++ {
		share(computed[i])
	}
	if first := runs[0]; first.from != nil && (len(runs) == 1 || len(runs) == 2 && runs[1].from == nil) {
		if t := table.Window(first.from, first.start, first.end, computed, share); t != nil {
			return t
		}
	}
	var whole rope[T]
	for _, r := range runs {
		size := r.end - r.start
		if r.from == nil {
			r.from, r.start, computed = table.Of(nil, append([]T(nil), computed[:size]...)...), 0, computed[size:]
		}
		whole = whole.join(part(r.from, r.start, size))
	}
	return whole.table(share, "")
}

// runsOf appends the runs of pieces. It fails if one reads outside its table, or is long and must be computed.
func runsOf[T any](pieces []Piece[T], runs []run[T]) (_ []run[T], ok bool) {
	at := int64(0)
	for _, p := range pieces {
		if !num.GreaterInt(p.End, at) {
			continue
		}
		if !p.End.Below(maxSize) {
			return nil, false
		}
		r := run[T]{p.From, at, p.End.Int64()}
		if at = r.end; r.from != nil {
			start := num.AddInt(p.Shift, r.start)
			if !start.Below(maxSize) {
				return nil, false
			}
			r.start, r.end = start.Int64(), start.Int64()+r.end-r.start
			if lo, hi, isRange := r.from.Bounds(); !isRange || r.start < lo || r.end-1 > hi {
				return nil, false
			}
			r.from.Share()
		} else if r.end-r.start > maxCopied {
			return nil, false
		}
		runs = append(runs, r)
	}
	return runs, true
}
