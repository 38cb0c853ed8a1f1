// Package value holds the values that the general form of a program and the
// interpreter compute with, and every operation on them that needs no context.
//
// Vocabulary:
//
//   - A term stands for something unknown. Terms are hash-consed, so two are the
//     same exactly when their *Term pointers are.
//   - A value is known if there is no term or closure anywhere in it.
//   - A value is normal if its functions are all terms or complete tables. Only
//     normal values can be printed in full or shown to a strategy.
//   - The absent value is what a branch yields after it has failed. Every
//     operation passes it on, and merging drops it.
//
// Invariants:
//
//   - An integer that fits a word has no node. A record is never a term: an
//     unknown record is a record of unknown fields.
//   - Values that meet have compatible types, not identical ones.
//   - Nothing changes once built, except a table that is not shared. A table
//     inside a constructor value or a term is shared.
//   - A node is the first field of the larger struct that its kind names.
package value

import (
	"sync"

	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
)

// A Value is two words. The zero Value is the number 0.
// Compare Values with Same; == tells only that two are identical.
type Value struct {
	n int64 // the integer or the tag
	p *node
}

// Kind tells how a value is held.
type Kind uint8

// The kinds of value.
const (
	KindNumber Kind = iota
	KindBool
	KindEnum
	KindData // its constructor is known, its arguments need not be
	KindRecord
	KindTable
	KindClosure
	KindTerm
	KindAbsent
)

type flags uint8

const (
	holdsTerm     flags = 1 << iota // outside tables and closures
	holdsFunction                   // a table or a closure
	holdsVariable                   // one that is free
	holdsAbsent
	hasKnownLeaves // an IF tree whose leaves are all known scalars
	loose          // a sum that has not been hash-consed

	inherited = holdsTerm | holdsFunction | holdsVariable | holdsAbsent
)

type node struct {
	kind  Kind
	flags flags
	op    Op
	hash  uint32 // of the parts; 0 until it is needed
	typ   *types.Type
	parts []Value // fields, arguments or operands
}

type wideNumber struct {
	node
	number num.Num
}

var (
	boolNode   = node{kind: KindBool, typ: types.Boolean}
	absentNode = node{kind: KindAbsent, flags: holdsAbsent, typ: types.Int}
	tagNodes   sync.Map // *types.Type to the node of its constructors that have no fields
)

// The values that every program has.
var (
	False  = Bool(false)
	True   = Bool(true)
	Absent = Value{-1, &absentNode}
)

// Int returns the integer n.
func Int(n int64) Value { return Value{n: n} }

// Number returns the number x.
func Number(x num.Num) Value {
	if n, ok := x.Word(); ok {
		return Value{n: n}
	}
	w := &wideNumber{node{kind: KindNumber, typ: types.Real}, x}
	if x.IsInteger() {
		w.typ = types.Int
	}
	return Value{p: &w.node}
}

// Bool returns TRUE or FALSE.
func Bool(b bool) Value {
	if b {
		return Value{1, &boolNode}
	}
	return Value{0, &boolNode}
}

// Enum returns the value of the Bool, Enum or Data type t that has this tag and no
// arguments. It allocates nothing but looks t up, so keep it out of hot loops.
func Enum(t *types.Type, tag int) Value {
	if t.Kind == types.Bool {
		return Value{int64(tag), &boolNode}
	}
	found, ok := tagNodes.Load(t)
	if !ok {
		p := &node{kind: KindData, typ: t}
		if t.Kind == types.Enum {
			p.kind = KindEnum
		}
		found, _ = tagNodes.LoadOrStore(t, p)
	}
	return Value{int64(tag), found.(*node)}
}

// Record returns the record or tuple with these fields, which it copies.
func Record(t *types.Type, fields ...Value) Value {
	p := allocate(len(fields))
	copy(p.parts, fields)
	return p.seal(KindRecord, t, 0)
}

// Construct applies the constructor of t that has this tag. It copies args.
func Construct(t *types.Type, tag int, args ...Value) Value {
	if len(args) == 0 {
		return Enum(t, tag)
	}
	p := allocate(len(args))
	copy(p.parts, args)
	return p.seal(KindData, t, int64(tag))
}

// List returns the list of these items.
func List(t *types.Type, items ...Value) Value {
	list := Enum(t, nullTag)
	for i := len(items) - 1; i >= 0; i-- {
		list = Construct(t, consTag, items[i], list)
	}
	return list
}

const nullTag, consTag = 0, 1

// String returns the string of the code points of text.
func String(t *types.Type, text string) Value {
	length, seq := stringFields(t)
	seqType := t.Fields[seq].Type
	var cells []Value
	for _, r := range text {
		cells = append(cells, Construct(seqType.Result, 0, Int(int64(r))))
	}
	var fields [2]Value
	fields[length], fields[seq] = Int(int64(len(cells))), Array(seqType, cells...)
	return Record(t, fields[:]...)
}

func stringFields(t *types.Type) (length, seq int) {
	if t.Fields[0].Type.Kind == types.Func {
		return 1, 0
	}
	return 0, 1
}

type withParts[A any] struct {
	node
	array A
}

// allocate returns a node with room for n parts, in one allocation if they are few.
func allocate(n int) *node {
	switch n {
	case 1:
		w := new(withParts[[1]Value])
		w.parts = w.array[:]
		return &w.node
	case 2:
		w := new(withParts[[2]Value])
		w.parts = w.array[:]
		return &w.node
	case 3:
		w := new(withParts[[3]Value])
		w.parts = w.array[:]
		return &w.node
	case 4, 5:
		w := new(withParts[[5]Value])
		w.parts = w.array[:n]
		return &w.node
	}
	return &node{parts: make([]Value, n)}
}

// seal finishes a node whose parts are filled in.
func (p *node) seal(kind Kind, t *types.Type, tag int64) Value {
	p.kind, p.typ, p.flags = kind, t, inherit(p.parts)
	if p.flags&holdsAbsent != 0 {
		return Absent
	}
	if kind == KindData && p.flags&holdsFunction != 0 {
		shareAll(p.parts)
	}
	return Value{tag, p}
}

func inherit(parts []Value) (f flags) {
	for _, part := range parts {
		if part.p != nil {
			f |= part.p.flags
		}
	}
	return f & inherited
}

func (v Value) has(f flags) bool { return v.p != nil && v.p.flags&f != 0 }

// Kind tells how v is held.
func (v Value) Kind() Kind {
	if v.p == nil {
		return KindNumber
	}
	return v.p.kind
}

// Type returns a type that is compatible with v's. Only the bounds in the type
// of a term say anything, and Bounds gives those.
func (v Value) Type() *types.Type {
	if v.p == nil {
		return types.Int
	}
	return v.p.typ
}

// IsTerm reports whether v itself is a term.
func (v Value) IsTerm() bool { return v.p != nil && v.p.kind == KindTerm }

// IsAbsent reports whether v is the absent value.
func (v Value) IsAbsent() bool { return v.p == &absentNode }

// IsTrue reports whether v is TRUE.
func (v Value) IsTrue() bool { return v == Value{1, &boolNode} }

// IsFalse reports whether v is FALSE.
func (v Value) IsFalse() bool { return v == Value{0, &boolNode} }

// HasTag reports whether the tag of the Bool, Enum or Data value v is known.
func (v Value) HasTag() bool { return v.p.kind <= KindData }

// HoldsFunction reports whether there is a table or a closure anywhere in v.
func (v Value) HoldsFunction() bool { return v.has(holdsFunction) }

// Known reports whether v holds no term, no closure and no table with a gap.
func (v Value) Known() bool {
	for v.has(inherited) {
		switch {
		case v.has(holdsTerm|holdsAbsent) || v.p.kind == KindClosure:
			return false
		case v.p.kind == KindTable:
			return v.Table().known()
		}
		last := len(v.p.parts) - 1
		if !allKnown(v.p.parts[:last]) {
			return false
		}
		v = v.p.parts[last]
	}
	return true
}

func allKnown(vs []Value) bool {
	for _, v := range vs {
		if !v.Known() {
			return false
		}
	}
	return true
}

// Int64 returns v if it is an integer that fits a word.
func (v Value) Int64() (n int64, ok bool) { return v.n, v.p == nil }

// Between reports whether v is an integer from lo to hi.
func (v Value) Between(lo, hi int64) bool { return v.p == nil && lo <= v.n && v.n <= hi }

// Num returns the number v, whose kind is KindNumber.
func (v Value) Num() num.Num {
	if v.p == nil {
		return num.Int(v.n)
	}
	return outer[wideNumber](v.p).number
}

// Tag returns the tag of a value that has one.
func (v Value) Tag() int { return int(v.n) }

// Field returns field i of the record v.
func (v Value) Field(i int) Value {
	if v.p == &absentNode {
		return v
	}
	return v.p.parts[i]
}

// Arg returns argument i of the constructor of v, whose kind is KindData.
func (v Value) Arg(i int) Value { return v.p.parts[i] }

// Parts returns the fields of a record or the arguments of a constructor, for reading only.
func (v Value) Parts() []Value { return v.p.parts }

// Children returns the operands of a term, the cells of a table, or else the Parts, of a normal value that is not known.
func (v Value) Children() []Value {
	switch {
	case v.IsTerm():
		return v.Term().Args()
	case v.Kind() == KindTable:
		return v.Table().Cells()
	}
	return v.Parts()
}

// WithParts returns the record or constructor value v with other parts, which it copies.
func (v Value) WithParts(parts []Value) Value {
	p := allocate(len(parts))
	copy(p.parts, parts)
	return p.seal(v.p.kind, v.p.typ, v.n)
}

// SetField returns a copy of the record r with x in field i.
func SetField(r Value, i int, x Value) Value {
	if r.IsAbsent() {
		return r
	}
	p := allocate(len(r.p.parts))
	copy(p.parts, r.p.parts)
	p.parts[i] = x
	return p.seal(KindRecord, r.p.typ, 0)
}

// Items returns the leading items of the list v, and the rest: null or a term.
func (v Value) Items() (items []Value, rest Value) {
	for v.p.kind == KindData && v.n == consTag {
		items = append(items, v.p.parts[0])
		v = v.p.parts[1]
	}
	return items, v
}

// Length returns the length of v, if it is a string and that is known.
func (v Value) Length() (length num.Num, ok bool) {
	if v.Kind() != KindRecord || v.p.typ.Notation != types.String {
		return length, false
	}
	if at, _ := stringFields(v.p.typ); v.Field(at).Kind() == KindNumber {
		return v.Field(at).Num(), true
	}
	return length, false
}

// Text returns the text of a known string.
func (v Value) Text() (text string, ok bool) {
	if v.Kind() != KindRecord || !v.Known() {
		return "", false
	}
	length, seq := stringFields(v.p.typ)
	n, _ := v.Field(length).Int64()
	cells := v.Field(seq).Table().Cells()
	if n < 0 || n > int64(len(cells)) {
		return "", false
	}
	runes := make([]rune, n)
	for i := range runes {
		if runes[i], ok = cells[i].character(); !ok {
			return "", false
		}
	}
	return string(runes), true
}
