package kernel

// This file keeps a changing value fit to show, in time that goes by the changes.
//
// A small function becomes a complete table, so that closures do not pile up from step to
// step. A large one stays writes over its closure, which is retranslated just once.

import (
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A view is one value in two forms, both shared.
type view struct {
	kept  value.Value // to run on
	shown value.Value // as a trace.Writer takes it: it holds no closure
}

// The most cells that are computed from closures for one value.
const (
	maxGroundCells   = 1 << 20
	maxSymbolicCells = 1 << 12
	maxUnknownCells  = 64 // in a function that has any unknown cell
)

type normaliser struct {
	context *sym.Context
	shower  *sym.Context // can apply a closure to a variable, which a ground context cannot
	budget  int64        // the cells that are left
	nests   map[*types.Type]bool
}

func newNormaliser(c *sym.Context) *normaliser {
	n := &normaliser{context: c, shower: c, nests: map[*types.Type]bool{}}
	if c.Options().Ground {
		n.shower = sym.New(sym.Options{})
	}
	return n
}

// next returns the view of v. That of an earlier version of it, or the zero view, is last.
func (n *normaliser) next(v value.Value, last view) view {
	if n.budget = maxSymbolicCells; n.context.Options().Ground {
		n.budget = maxGroundCells
	}
	value.Share(v)
	return n.view(v, last)
}

// writtenOut returns the normal form of a value that is shown.
func (n *normaliser) writtenOut(v value.Value) value.Value {
	if v.Known() {
		return v
	}
	return n.shower.Normal(v)
}

func (n *normaliser) view(v value.Value, last view) view {
	switch {
	case !v.HoldsFunction():
		return view{v, v}
	case v == last.kept:
		return last
	case v.IsTerm():
		return view{v, n.shower.Normal(v)}
	case v.Kind() == value.KindRecord || v.Kind() == value.KindData:
		return n.parts(v, last)
	}
	t, before := v.Table(), last.kept.Table()
	if t != nil && (t.Complete() || t.Base().IsTerm() || before != nil && before.Base() == t.Base()) {
		return n.table(t, last)
	}
	if before != nil && before.Base() == v && !hasWrites(before) {
		return last
	}
	if complete, ok := n.tabulate(v); ok {
		return n.table(complete.Table(), last)
	}
	if t == nil {
		t = value.Overlay(v, true)
	}
	return n.table(t, last)
}

func hasWrites(t *value.Table) bool {
	for range t.Entries() {
		return true
	}
	return false
}

func (n *normaliser) parts(v value.Value, last view) view {
	alike := last.kept.Kind() == v.Kind() && last.kept.Tag() == v.Tag() && len(last.kept.Parts()) == len(v.Parts())
	var room [2][8]value.Value
	kept, shown := room[0][:0], room[1][:0]
	changed, differ := false, false
	for i, part := range v.Parts() {
		before := last // a list grows by taking all that it was as a part
		if part != last.kept {
			if before = (view{}); alike {
				before = view{last.kept.Parts()[i], last.shown.Parts()[i]}
			}
		}
		p := n.view(part, before)
		kept, shown = append(kept, p.kept), append(shown, p.shown)
		changed, differ = changed || p.kept != part, differ || p.shown != p.kept
	}
	if changed {
		v = v.WithParts(kept)
	}
	if differ {
		return view{v, v.WithParts(shown)}
	}
	return view{v, v}
}

// tabulate returns f as a complete table, unless it is too large or some cell has no value.
func (n *normaliser) tabulate(f value.Value) (complete value.Value, ok bool) {
	lo, hi, ranged := f.Range()
	if !ranged || hi >= lo && uint64(hi-lo) >= uint64(n.budget) {
		return f, false
	}
	size := max(hi-lo+1, 0)
	n.budget -= size
	complete, err := n.context.Run(func(c *sym.Context) value.Value {
		cells := make([]value.Value, size)
		for i := range size {
			cells[i] = c.Apply(f, value.Key(f.Type().Params[0], lo+i), "")
			if size > maxUnknownCells && !cells[i].HoldsFunction() && !cells[i].Known() {
				return value.Absent
			}
		}
		return value.TableFrom(f.Type(), lo, cells...)
	})
	return complete, err == nil && !complete.IsAbsent()
}

func (n *normaliser) table(t *value.Table, last view) view {
	value.Share(t.Value())
	before, shown := last.kept.Table(), t
	related := before != nil && before.Base() == t.Base()
	if related && !t.Complete() {
		shown = t.Rebased(last.shown.Table().Base())
	} else if !t.Complete() {
		shown = t.Rebased(n.shower.Normal(t.Base()))
	}
	if !n.holdsFunctions(t.Value().Type().Result) {
		return view{t.Value(), shown.Value()}
	}
	keys, patched := changedKeys(t, before, related)
	if patched {
		shown = last.shown.Table()
	}
	for _, key := range keys {
		var earlier view
		if patched {
			earlier = view{before.At(key), last.shown.Table().At(key)}
		}
		cell := n.view(t.At(key), earlier)
		if cell.kept != t.At(key) {
			t = t.Set(key, cell.kept, 0)
		}
		if cell.shown != shown.At(key) {
			shown = shown.Set(key, cell.shown, 0)
		}
	}
	value.Share(t.Value())
	value.Share(shown.Value())
	return view{t.Value(), shown.Value()}
}

// changedKeys lists where t may differ from before, if it is that with some cells written. If not, it lists all its keys.
func changedKeys(t, before *value.Table, related bool) (keys []value.Value, patched bool) {
	if related {
		lo, hi, ranged := t.Value().Range()
		oldLo, oldHi, wasRanged := before.Value().Range()
		if patched = lo == oldLo && hi == oldHi && ranged == wasRanged && t.Extended() == before.Extended(); patched {
			keys = t.Differences(before)
		}
		for _, key := range keys {
			patched = patched && !t.At(key).IsAbsent()
		}
	}
	if !patched {
		keys = keys[:0]
		for key := range t.Entries() {
			keys = append(keys, key)
		}
	}
	return keys, patched
}

func (n *normaliser) holdsFunctions(t *types.Type) bool {
	if t.Scalar() {
		return false
	}
	holds, known := n.nests[t]
	if !known {
		holds = t.HoldsFunction()
		n.nests[t] = holds
	}
	return holds
}
