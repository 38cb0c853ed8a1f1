package sym

import (
	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// The limits on showing an array with unknown cells cell by cell. Beyond them a LAMBDA reads better.
const (
	maxScanned = 1024 // cells in all
	maxShown   = 64   // cells that its LAMBDA gives, other than those of one unknown array
	maxListed  = 16   // of those, cells that are unknown
)

// showCells returns an array that a LAMBDA makes as an update of the unknown array
// that gives its other cells, or if it is short, as a complete table.
func (n normaliser) showCells(f value.Value) (value.Value, bool) {
	c, t, domain := n.c, f.Table(), f.Type().Params[0]
	lo, hi, ranged := f.Range()
	if !ranged || hi < lo || uint64(hi-lo) >= maxScanned || t != nil && (t.Name() != "" || t.Extended() || t.Base().Closure() == nil) {
		return f, false
	}
	var cells []value.Value
	var own []int64 // the indexes at which base does not give the cell
	base, shown, unknown := value.Absent, 0, 0
	for i := range hi - lo + 1 {
		key := value.Key(domain, lo+i)
		cell, err := c.aside(func() value.Value { return n.value(c.apply(f, key, "")) })
		if err != nil {
			return f, false
		}
		cells = append(cells, cell)
		if g, ok := arrayOf(cell, key, lo, hi); ok && (base.IsAbsent() || g == base) {
			base = g
			continue
		}
		if own = append(own, i); t == nil || t.At(key).IsAbsent() {
			if shown++; !cell.Known() {
				unknown++
			}
		}
		if shown > maxShown || unknown > maxListed {
			return f, false
		}
	}
	for _, i := range own {
		if base.IsAbsent() || !fits(cells[i], base.Type().Result, f.Type().Result) {
			base = value.Absent
			break
		}
		base = value.Updated(base, []value.Value{value.Key(domain, lo+i)}, cells[i], false)
	}
	if base.IsAbsent() {
		return value.TableFrom(f.Type(), lo, cells...), len(cells) <= maxListed
	}
	return base, true
}

// arrayOf returns g if cell is g(key), for a symbol g whose domain is lo..hi.
func arrayOf(cell, key value.Value, lo, hi int64) (g value.Value, ok bool) {
	if cell = cell.Whole(); cell.Op() != value.OpApply {
		return cell, false
	}
	args := cell.Term().Args()
	if len(args) != 2 || args[0].Op() != value.OpSymbol || args[1].Type().Kind != key.Type().Kind || !args[1].Same(key) {
		return cell, false
	}
	domain := args[0].Type().Params[0]
	return args[0], domain.Kind != types.Number && hi-lo+1 == int64(len(domain.Constructors)) || domain.Word() && domain.Lo.Int64() == lo && domain.Hi.Int64() == hi
}

// fits reports whether cell, which is of type declared, is sure to be of type t too.
func fits(cell value.Value, t, declared *types.Type) bool {
	if t.Text == declared.Text || t.Kind != types.Number {
		return t.Text == declared.Text
	}
	known := cell.Kind() == value.KindNumber
	return known && fault.Catch(func() { num.Within(cell.Num(), t, "") }) == nil
}
