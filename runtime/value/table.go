package value

import (
	"iter"
	"math"
	"slices"
	"unsafe"

	"pvsgo/runtime/table"
	"pvsgo/runtime/types"
)

// A Table is values at known keys. A complete table has one for every index of
// its range. Any other lies over a base function, which gives the rest.
// A key is the one argument, or the Tuple of several.
type Table struct {
	node
	cells    *table.Table[Value] // absent where the base gives the value
	lo, hi   int64               // the range of indexes, if ranged
	ranged   bool
	shared   bool
	extended bool  // its domain may exceed that of its base
	base     Value // the zero Value in a complete table
	epoch    uint64
	name     string
}

// Array returns the function from 0, 1, ... to cells, and takes that slice over.
// For a Bool or Enum domain, the indexes are tags.
func Array(t *types.Type, cells ...Value) Value { return TableFrom(t, 0, cells...) }

// TableFrom is Array for indexes that start at lo.
func TableFrom(t *types.Type, lo int64, cells ...Value) Value {
	if inherit(cells)&holdsAbsent != 0 {
		return Absent
	}
	made := &Table{node: tableNode(t), lo: lo, hi: lo + int64(len(cells)) - 1, ranged: true}
	if lo == 0 {
		made.cells = table.Of(sharer(t), cells...)
	} else {
		made.cells = table.Of(sharer(t))
		for i, cell := range cells {
			made.cells = made.cells.Extend(lo+int64(i), cell)
		}
	}
	return made.Value()
}

func tableNode(t *types.Type) node { return node{kind: KindTable, flags: holdsFunction, typ: t} }

func sharer(t *types.Type) func(Value) {
	if t.Result.Scalar() {
		return nil
	}
	return Share
}

// Overlay returns a table with no writes over the function f. If ranged,
// it takes only the indexes that f is known to be limited to.
func Overlay(f Value, ranged bool) *Table {
	Share(f)
	t := &Table{node: tableNode(f.p.typ), base: f, lo: math.MinInt64, hi: math.MaxInt64, extended: !ranged}
	lo, hi, ok := f.Range()
	if domain := t.typ.Params[0]; f.IsTerm() && f.p.op < OpLambda && len(t.typ.Params) == 1 && domain.Word() {
		lo, hi, ok = domain.Lo.Int64(), domain.Hi.Int64(), true
	}
	if ok && ranged {
		t.lo, t.hi, t.ranged = lo, hi, true
		t.cells = table.Lazy(lo, hi, func(int64) Value { return Absent }, sharer(t.typ))
	} else {
		t.cells = table.Sparse(func(table.Key) Value { return Absent }, sharer(t.typ))
	}
	return t
}

// Range returns the indexes that the table or closure v ranges over, if they are known.
func (v Value) Range() (lo, hi int64, ok bool) {
	switch v.Kind() {
	case KindTable:
		t := v.Table()
		return t.lo, t.hi, t.ranged
	case KindClosure:
		c := v.Closure()
		return c.Lo.n, c.Hi.n, c.Ranged && c.Lo.p == nil && c.Hi.p == nil
	}
	return 0, 0, false
}

// Key returns the argument of type domain that has index i.
func Key(domain *types.Type, i int64) Value {
	if domain.Kind == types.Number {
		return Int(i)
	}
	return Enum(domain, int(i))
}

// Index returns the index that v is, if it is a word, a boolean or an enumerator.
func (v Value) Index() (i int64, ok bool) {
	return v.n, v.p == nil || v.p.kind == KindBool || v.p.kind == KindEnum
}

var tupleType = &types.Type{Kind: types.Record, Notation: types.Tuple}

// Tuple returns the key for these arguments.
func Tuple(args []Value) Value {
	if len(args) == 1 {
		return args[0]
	}
	return Record(tupleType, args...)
}

// Arguments undoes Tuple.
func Arguments(key Value) []Value {
	if key.Type() == tupleType {
		return key.p.parts
	}
	return []Value{key}
}

// Table returns the table that v is, or nil.
func (v Value) Table() *Table {
	if v.Kind() != KindTable {
		return nil
	}
	return outer[Table](v.p)
}

// Value returns t as a value.
func (t *Table) Value() Value { return Value{p: &t.node} }

// Complete reports whether t has no base.
func (t *Table) Complete() bool { return t.base.p == nil }

// Base returns the function under a table that is not complete.
func (t *Table) Base() Value { return t.base }

// Extended reports whether the domain of t may exceed that of its base.
func (t *Table) Extended() bool { return t.extended }

// Name returns the text that t is printed as, or "".
func (t *Table) Name() string { return t.name }

// Named returns t, shared, to be printed as name for as long as it is unchanged.
func (t *Table) Named(name string) *Table {
	t.share()
	named := t.over(t.cells, t.epoch)
	named.name, named.shared = name, true
	return named
}

func (t *Table) share() {
	if !t.shared {
		t.shared = true
		t.cells.Share()
	}
}

// over returns another version of t.
func (t *Table) over(cells *table.Table[Value], epoch uint64) *Table {
	return &Table{node: tableNode(t.typ), cells: cells, lo: t.lo, hi: t.hi, ranged: t.ranged, extended: t.extended, base: t.base, epoch: epoch}
}

// Cell returns what the function v holds at the index x, and otherwise the absent value.
func (v Value) Cell(x Value) Value {
	if v.p.kind == KindTable && x.p == nil {
		if t := (*Table)(unsafe.Pointer(v.p)); t.lo <= x.n && x.n <= t.hi {
			return t.cells.Get(x.n, "")
		}
	}
	return Absent
}

// Overwrite puts cell at the index x of the function v, if that is
// a table that may be overwritten in this epoch, and reports whether it was.
func (v Value) Overwrite(x, cell Value, epoch uint64) bool {
	if v.p.kind != KindTable || x.p != nil || cell.p == &absentNode {
		return false
	}
	t := outer[Table](v.p)
	if t.epoch != epoch || t.shared || x.n < t.lo || x.n > t.hi {
		return false
	}
	if cells := t.cells.Set(x.n, cell, ""); cells != t.cells { // to store a pointer costs a barrier
		t.cells = cells
	}
	return true
}

// Takes reports whether the known key is in the range of t, if it has one.
func (t *Table) Takes(key Value) bool {
	i, ok := key.Index()
	return !t.ranged || ok && t.lo <= i && i <= t.hi
}

// At returns what t holds at a key that it takes, or the absent value if that is left to its base.
func (t *Table) At(key Value) Value {
	if i, ok := key.Index(); ok {
		return t.cells.Get(i, "")
	}
	return t.cells.GetKey(key, "")
}

// Set returns t with v at a key that it takes, or at the index after its last.
// It overwrites t if that is not shared and was made in the same epoch.
func (t *Table) Set(key, v Value, epoch uint64) *Table {
	if t.epoch != epoch {
		t.share()
	}
	var cells *table.Table[Value]
	i, isIndex := key.Index()
	switch {
	case !isIndex:
		cells = t.cells.SetKey(key, v, "")
	case i <= t.hi:
		cells = t.cells.Set(i, v, "")
	default:
		cells = t.cells.Extend(i, v)
	}
	if t.shared {
		t = t.over(cells, epoch)
	}
	t.cells = cells
	if isIndex && i > t.hi {
		t.hi, t.extended = i, true
	}
	return t
}

// Entries yields each key at which t holds a value, in a fixed order.
func (t *Table) Entries() iter.Seq2[Value, Value] {
	return func(yield func(key, v Value) bool) {
		for i, v := range table.Writes(t.cells) {
			if !v.IsAbsent() && !yield(Key(t.typ.Params[0], i), v) {
				return
			}
		}
		for key, v := range table.KeyWrites(t.cells) {
			if !yield(key.(Value), v) {
				return
			}
		}
	}
}

// Cells returns a new slice of the values of a complete table.
func (t *Table) Cells() []Value {
	cells := make([]Value, 0, t.hi-t.lo+1)
	for _, v := range table.Writes(t.cells) {
		cells = append(cells, v)
	}
	return cells
}

// Updates returns the writes of t, each passed through convert, as update terms over base.
func (t *Table) Updates(base Value, convert func(Value) Value) Value {
	for key, v := range t.Entries() {
		base = Updated(base, Arguments(key), convert(v), t.extended)
	}
	return base
}

func (t *Table) known() bool { return t.Complete() && allKnown(t.Cells()) }

func (t *Table) same(u *Table) bool {
	return t.Complete() && u.Complete() && t.hi-t.lo == u.hi-u.lo && (t.lo == u.lo || t.hi < t.lo) && allSame(t.Cells(), u.Cells())
}

func (t *Table) contentHash() uint64 {
	t.share()
	if !t.Complete() {
		return mix(0, uint64(uintptr(unsafe.Pointer(t))))
	}
	return hashParts(0, t.Cells())
}

// Differences lists the keys outside which two tables over one base agree.
func (t *Table) Differences(u *Table) (keys []Value) {
	indexes, others, ok := table.Differences(t.cells, u.cells)
	if !ok {
		for key := range t.Entries() {
			keys = append(keys, key)
		}
		for key := range u.Entries() {
			if !t.Takes(key) || t.At(key).IsAbsent() {
				keys = append(keys, key)
			}
		}
		return keys
	}
	keys = slices.Grow(keys, len(indexes)+len(others))
	for _, i := range indexes {
		keys = append(keys, Key(t.typ.Params[0], i))
	}
	for _, key := range others {
		keys = append(keys, key.(Value))
	}
	return keys
}
