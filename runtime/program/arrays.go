package program

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/table"
)

// This file makes, checks and converts the arrays that cross the edge of a generated package.

// fewCells is the size up to which copying an array costs about as much as a call does.
const fewCells = 64

// Inside raises a fault if x has a cell outside lo..hi.
func Inside[T any](x *table.Table[T], lo, hi int64, typeText, site string) {
	if first, last, ok := x.Bounds(); ok && first <= last && (first < lo || last > hi) {
		panic(misshapen(first, last, lo, hi, typeText, site))
	}
}

// Fills raises a fault unless the cells of x are those from lo to hi.
func Fills[T any](x *table.Table[T], lo, hi int64, typeText, site string) {
	if first, last, ok := x.Bounds(); ok && (first != lo || last != hi) && (first <= last || lo <= hi) {
		panic(misshapen(first, last, lo, hi, typeText, site))
	}
}

// Reaches raises a fault if x lacks a cell from lo up to the lesser of limit + offset and most.
// It may have more, as the spec's own code can lower a limit and keep the array.
func Reaches[T any](x *table.Table[T], lo int64, limit num.Num, offset, most int64, typeText, site string) {
	end := num.AddInt(limit, offset)
	if num.GreaterInt(end, most) {
		end = num.Int(most)
	}
	hi, whole := end.Word()
	if first, last, ok := x.Bounds(); ok && whole && lo <= hi && (first > lo || last < hi) {
		panic(misshapen(first, last, lo, hi, typeText, site))
	}
}

func misshapen(first, last, lo, hi int64, typeText, site string) error {
	if first != lo && first <= last {
		return fault.New(site, "the indexes of %s start at %d, not at %d", typeText, lo, first)
	}
	return fault.New(site, "%s has %v cells, not %d", typeText, num.AddInt(num.Sub(num.Int(hi), num.Int(lo)), 1), last-first+1)
}

// HasLength raises a fault if a string lacks some of the characters that its length promises.
func HasLength[T any](chars *table.Table[T], length num.Num, site string) {
	if first, last, ok := chars.Bounds(); ok && length.Sign() > 0 && (first > 0 || num.GreaterInt(length, last+1)) {
		fault.Raise(site, "a string of length %s has %d characters", length.Brief(), table.Size(chars))
	}
}

// Tabulated returns the array of f over lo..hi. It computes the cells at once, unless there are too many.
func Tabulated[T any](lo, hi int64, f func(int64) T, share func(T)) *table.Table[T] {
	if hi < lo || uint64(hi-lo) >= table.MaxCopied {
		return table.Lazy(lo, hi, f, share)
	}
	cells := make([]T, hi-lo+1)
	for i := range cells {
		cells[i] = f(lo + int64(i))
	}
	return table.From(lo, cells, share)
}

// Numbers returns the words as exact numbers.
func Numbers(words []int64) []num.Num {
	numbers := make([]num.Num, len(words))
	for i, word := range words {
		numbers[i] = num.Int(word)
	}
	return numbers
}

// Sealed returns x, shared if admit raises no fault. If it does, so will any call that takes x.
func Sealed[T any](x T, admit func(T)) T {
	_ = fault.Catch(func() { admit(x) })
	return x
}

// Surely reports whether test holds, and raises no fault.
func Surely(test func() bool) bool {
	holds, _ := fault.Attempt(test)
	return holds
}

// Viewed shares x, and returns the array of convert over it, in constant time.
func Viewed[T, U any](x *table.Table[T], convert func(T) U, share func(U)) *table.Table[U] {
	if x.Share(); table.Size(x) <= fewCells {
		return table.Copy(x, convert, share)
	}
	return table.View(x, convert, share)
}

// Affords reports whether a call with the given measure is worth copying arrays of these sizes for.
func Affords(measure num.Num, sizes ...int64) bool {
	var cells int64
	for _, size := range sizes {
		cells += size
	}
	return cells <= fewCells || !num.LessInt(measure, cells)
}
