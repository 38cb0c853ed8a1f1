package sym

import "pvsgo/runtime/value"

// Update returns f WITH [(key) := v]; for several arguments, key is their value.Tuple.
// It may overwrite f, so a caller that still needs f calls value.Share first.
func (c *Context) Update(f, key, v value.Value, site string) value.Value {
	if f.Overwrite(key, v, c.epoch) {
		return f
	}
	return c.update(f, key, v, false, site)
}

// Extend is Update for |->, which may add key to the domain.
func (c *Context) Extend(f, key, v value.Value, site string) value.Value {
	return c.update(f, key, v, true, site)
}

func (c *Context) update(f, key, v value.Value, extends bool, site string) value.Value {
	if key = c.normal(c.Prune(key)); f.IsAbsent() || key.IsAbsent() || v.IsAbsent() {
		return value.Absent
	}
	if c.watchesRisks() && !extends {
		c.riskIndex(f, key, site)
	}
	known := key.Known()
	if !known && (extends || !value.HasKnownLeaves(key)) {
		return value.Updated(f, value.Arguments(key), v, extends)
	}
	t := f.Table()
	if t == nil {
		t = value.Overlay(f, true)
	}
	switch {
	case !known:
		return c.updateLeaves(t, key, v)
	case extends && !canExtend(t, key):
		t = value.Overlay(f, false)
	case !extends && !t.Takes(key):
		c.raiseOutOfRange(t.Value(), key, site)
		return value.Updated(f, value.Arguments(key), v, false)
	}
	return t.Set(key, v, c.epoch).Value()
}

func canExtend(t *value.Table, key value.Value) bool {
	_, hi, ranged := t.Value().Range()
	if !ranged {
		return t.Extended()
	}
	return t.Takes(key) || key == value.Add(value.Int(hi), value.Int(1))
}

// updateLeaves writes, under a condition, each cell that key may be.
func (c *Context) updateLeaves(t *value.Table, key, v value.Value) value.Value {
	old := t.Value()
	value.Share(old)
	value.Share(v)
	leaves := value.Leaves(key)
	cells := make([]value.Value, len(leaves))
	for i, leaf := range leaves {
		cells[i] = value.Absent
		if hit := value.Equal(key, leaf); t.Takes(leaf) && c.Recognise(hit) != False {
			cells[i] = value.Merge(hit, v, c.reader(old, leaf), c.reader)
		}
	}
	for i, cell := range cells {
		if !cell.IsAbsent() {
			t = t.Set(leaves[i], cell, c.epoch)
		}
	}
	return t.Value()
}
