package table

// This file is for a machine's quick step, which may not fault, and which keeps pointers to
// the cells that it has written, to undo them. So nothing here settles a table: where that
// is due, the step gives up, and the runtime's Get or Set does it.

import "pvsgo/runtime/fault"

// Probe returns the value at i, unless only Get can give it.
func Probe[T any](t *Table[T], i int64) (cell T, ok bool) {
	if Holds(t, i) {
		return Peek(t, i), true
	}
	l := t.layer.Load()
	if l == nil {
		return cell, false
	}
	if written := l.recent.at(i); written != nil {
		return *written, true
	}
	if !l.vast() {
		return cell, false
	}
	if written := t.written(l, i); written != nil {
		return *written, true
	}
	return t.unwritten(l, i)
}

// Place returns the cell at i, to be overwritten, or nil if only Set can write it. No value of t changes.
func Place[T any](t *Table[T], i int64) *T {
	if uint64(i) < uint64(len(t.writable)) {
		return &t.writable[i]
	}
	l := t.layer.Load()
	if l == nil || t.shared || !l.vast() {
		return nil
	}
	if size := l.settledSize(); size > 0 && l.account.paid.Add(1) > l.account.price(size) {
		return nil
	}
	var old T
	if leaf := l.indexed.leafAt(pathOf(i)); leaf == nil {
		var ok bool
		if old, ok = t.unwritten(l, i); !ok {
			return nil
		}
	} else if old = *leaf.content.(*T); !leaf.frozen {
		return leaf.content.(*T)
	}
	cell := new(old)
	claim(&l.indexed, pathOf(i)).content = l.recent.note(i, cell)
	return cell
}

// vast reports whether o lies over a rule that no amount of reading would tabulate.
func (o *overlay) vast() bool {
	return o.account.computed && uint64(o.hi-o.lo) >= maxTabulatedForReads && !o.account.lazy.Load()
}

// unwritten computes the cell at i by the rule of l, the layer of t, if it has a value.
func (t *Table[T]) unwritten(l *layer[T], i int64) (cell T, ok bool) {
	ok = l.base.has(i) && fault.Catch(func() { cell = t.computed(l.base.rule.at(i)) }) == nil
	return cell, ok
}
