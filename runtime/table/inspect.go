package table

import (
	"iter"
	"slices"
	"strings"

	"pvsgo/runtime/num"
)

// This file shows how a table is made, for code that prints and merges tables.
// Most of it is functions, not methods, which Go would compile for every cell type.

// A Rule computes the cells that have not been written. Versions of one table
// have the same *Rule until they are tabulated.
type Rule[T any] struct {
	// Origin is for the table's maker, to record what the rule stands for.
	// It may be set until the table is first shared.
	Origin any

	at    func(int64) T
	atKey func(Key) T // nil if the rule takes indexes only

	written  any   // the function that the spec's LAMBDA became, if at only wraps it
	identity *byte // unless nil, the same only for rules that are equal
	uniform  bool  // it gives every cell the same value
}

// At returns the value of r at an index of its domain.
func (r *Rule[T]) At(i int64) T { return r.at(i) }

// Rule returns the rule under the writes of t, or nil if t holds all its cells.
// Unless KeepLazy was called, any read or write of t may tabulate it.
func (t *Table[T]) Rule() *Rule[T] {
	if l := t.layer.Load(); l != nil {
		return l.base.rule
	}
	return nil
}

// KeepLazy turns tabulation off for t and all its versions, and returns t.
// Its rule is then called once for each read of an unwritten cell, and never otherwise.
func (t *Table[T]) KeepLazy() *Table[T] {
	if l := t.layer.Load(); l != nil && l.account.computed {
		l.account.lazy.Store(true)
	}
	return t
}

// Uniform records that the rule of the new table t gives every cell the same value, and returns t.
func Uniform[T any](t *Table[T]) *Table[T] {
	if rule := t.Rule(); rule != nil {
		rule.uniform = true
	}
	return t
}

// Identified records that the new table t equals all others that are given this identity, and returns t.
func Identified[T any](t *Table[T], identity *byte) *Table[T] {
	if rule := t.Rule(); rule != nil {
		rule.identity = identity
	}
	return t
}

// A Likeness is what is known of the cells that have not been written in either of two functions.
type Likeness uint8

// The likenesses.
const (
	Unrelated   Likeness = iota
	SameRule             // they are equal
	BothUniform          // they are equal if one pair of them is
)

// Relate tells how the rules of a and b are alike, and lists the numbers at which either is written over a rule.
func Relate[T, U any](a *Table[T], b *Table[U]) (Likeness, []num.Num) {
	r, s := a.Rule(), b.Rule()
	switch {
	case any(a) == any(b):
		return SameRule, nil
	case r == nil || s == nil:
		return Unrelated, nil
	}
	written := append(writtenNumbers(a), writtenNumbers(b)...)
	switch {
	case any(r) == any(s) || r.identity != nil && r.identity == s.identity:
		return SameRule, written
	case r.uniform && s.uniform:
		return BothUniform, written
	}
	return Unrelated, written
}

func writtenNumbers[T any](t *Table[T]) (written []num.Num) {
	for i := range Writes(t) {
		written = append(written, num.Int(i))
	}
	for k := range KeyWrites(t) {
		if n, ok := k.(Number); ok {
			written = append(written, n.Num)
		}
	}
	return written
}

// parts returns the writes of t and what lies under them: a rule, or cells that start at lo.
func parts[T any](t *Table[T]) (w writes, rule *Rule[T], lo int64, cells []T) {
	if l := t.layer.Load(); l != nil {
		return l.writes, l.base.rule, l.base.lo, l.base.cells
	}
	return writes{span: span{t.lo, t.lo + int64(len(t.cells)) - 1}}, nil, t.lo, t.cells
}

// Writes yields, in order, each index whose value t holds rather than computes:
// those written over its rule, or all of them if it has none.
func Writes[T any](t *Table[T]) iter.Seq2[int64, T] {
	return func(yield func(int64, T) bool) {
		w, _, lo, cells := parts(t)
		next := 0
		cellsUpTo := func(last int64) bool {
			for ; next < len(cells) && lo+int64(next) <= last; next++ {
				if i := lo + int64(next); w.indexed.find(pathOf(i)) == nil && !yield(i, cells[next]) {
					return false
				}
			}
			return true
		}
		if w.indexed.leaves(func(leaf *node) bool {
			return cellsUpTo(indexOf(leaf.path)) && yield(indexOf(leaf.path), *leaf.content.(*T))
		}) {
			cellsUpTo(w.hi)
		}
	}
}

// KeyWrites yields each key that has been written in t, in the order of their texts.
func KeyWrites[T any](t *Table[T]) iter.Seq2[Key, T] {
	return func(yield func(Key, T) bool) {
		w, _, _, _ := parts(t)
		for _, c := range differingKeys(w.keyed, nil) {
			if !yield(c.key, *c.cell.(*T)) {
				return
			}
		}
	}
}

// Differences lists the indexes and the keys, in order, outside which a and b
// have the same values. For versions over one base, it takes time in proportion
// to the writes since they parted; other tables with no rule may differ everywhere.
// It reports false if a and b have different rules, or only one has a rule.
func Differences[T any](a, b *Table[T]) (indexes []int64, keys []Key, ok bool) {
	if a == b {
		return nil, nil, true
	}
	aWrites, aRule, aLo, aCells := parts(a)
	bWrites, bRule, bLo, bCells := parts(b)
	if aRule != bRule {
		return nil, nil, false
	}
	differingPaths(aWrites.indexed, bWrites.indexed, func(path uint64) { indexes = append(indexes, indexOf(path)) })
	if len(aCells) != len(bCells) || len(aCells) > 0 && (aLo != bLo || &aCells[0] != &bCells[0]) {
		indexes = withRange(withRange(indexes, aLo, len(aCells)), bLo, len(bCells))
	}
	for _, c := range differingKeys(aWrites.keyed, bWrites.keyed) {
		keys = append(keys, c.key)
	}
	return indexes, keys, true
}

// withRange adds size indexes from lo on to an ordered set.
func withRange(set []int64, lo int64, size int) []int64 {
	run := make([]int64, size)
	for at := range run {
		run[at] = lo + int64(at)
	}
	start, _ := slices.BinarySearch(set, lo)
	end := start
	for end < len(set) && uint64(set[end]-lo) < uint64(size) {
		end++
	}
	return slices.Replace(set, start, end, run...)
}

// differingKeys lists the keys whose cells may differ between two tries, in the order of their texts.
func differingKeys(a, b *node) []keyedCell {
	type labelled struct {
		keyedCell
		text string
	}
	var found []labelled
	differingPaths(a, b, func(hash uint64) {
		inA := a.bucketAt(hash)
		for _, c := range inA {
			found = append(found, labelled{c, c.key.String()})
		}
		for _, c := range b.bucketAt(hash) {
			if inA.find(c.key) == nil {
				found = append(found, labelled{c, c.key.String()})
			}
		}
	})
	slices.SortStableFunc(found, func(x, y labelled) int { return strings.Compare(x.text, y.text) })
	cells := make([]keyedCell, len(found))
	for i, f := range found {
		cells[i] = f.keyedCell
	}
	return cells
}
