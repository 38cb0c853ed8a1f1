package symbolic

// A draft is a formula that is being simplified: for some values of its locals, its conditions
// hold and each cell has its value. Every rewrite here keeps that meaning exactly.
//
// Invariant: a cell's value is its own symbol, or else that symbol occurs nowhere in the draft.

import (
	"maps"
	"slices"

	"pvsgo/runtime/logic"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

type draft struct {
	*layout
	c      *sym.Context
	cells  []value.Value // nil if the draft is only a condition, in which cells are as constants
	conds  []value.Value
	locals map[value.Value]bool
	serial *int // of the latest local, among all the drafts that may meet
}

// maxRefinements bounds how often a draft gives a constructor to an unknown, as a cyclic equation never stops.
const maxRefinements = 1024

func (d *draft) clone() *draft {
	e := *d
	e.cells, e.conds, e.locals = slices.Clone(d.cells), slices.Clone(d.conds), maps.Clone(d.locals)
	return &e
}

// aside returns an empty condition whose locals are apart from those of d.
func (d *draft) aside() *draft {
	return &draft{layout: d.layout, c: d.c, locals: map[value.Value]bool{}, serial: d.serial}
}

func (d *draft) fresh(t *types.Type) value.Value {
	return assemble("", t, maxSymbolicCells, d.freshCell)
}

func (d *draft) freshCell(_ string, t *types.Type) value.Value {
	*d.serial++
	x := value.Symbol(within("#", *d.serial), t)
	d.locals[x] = true
	return x
}

// renaming maps symbols to fresh locals.
func (d *draft) renaming(symbols []value.Value) logic.Bindings {
	b := logic.Bindings{}
	for _, x := range symbols {
		b[x.Term()] = d.freshCell("", x.Type())
	}
	return b
}

// assume adds conditions. One with no value holds nowhere.
func (d *draft) assume(conds ...value.Value) {
	for _, cond := range conds {
		if cond.IsAbsent() {
			cond = value.False
		}
		d.conds = logic.Conjuncts(d.conds, cond)
	}
}

func (d *draft) dead() bool { return slices.Contains(d.conds, value.False) }

func (d *draft) apply(b logic.Bindings) {
	conds := logic.SubstituteAll(d.c, d.conds, b)
	d.conds = nil
	d.assume(conds...)
	if d.cells != nil {
		d.cells = logic.SubstituteAll(d.c, d.cells, b)
	}
}

// become gives the cells new values, which are in terms of the old ones.
func (d *draft) become(cells []value.Value) {
	var changed []value.Value
	for i, x := range d.symbols {
		if d.cells[i] == x && cells[i] != x {
			changed = append(changed, x)
		}
	}
	d.cells = slices.Clone(cells)
	d.apply(d.renaming(changed))
	for i, x := range d.symbols {
		if v := d.cells[i]; !v.Known() && v != x && isAtomic(x.Type()) {
			d.cells[i] = x
			d.assume(value.Equal(x, v))
		}
	}
}

func isAtomic(t *types.Type) bool { return t.Scalar() || t.Kind == types.Opaque }

func (d *draft) simplify() {
	for refinements := 0; !d.dead(); {
		switch {
		case d.fix(), d.solve(), d.adopt():
		case refinements < maxRefinements && d.refine():
			refinements++
		case d.tighten(), d.project():
		default:
			return
		}
	}
}

func (d *draft) isCell(x value.Value) bool {
	_, ok := d.cellOf[x]
	return ok && d.cells != nil
}

// define puts v for the local or cell x, if what x's type says can be said of v.
func (d *draft) define(x, v value.Value) bool {
	if logic.Mentions(v, x) {
		return false
	}
	typed, ok := logic.Member(d.c, v, x.Type())
	if ok {
		d.apply(logic.Bindings{x.Term(): v})
		d.assume(typed)
	}
	return ok
}

// fix puts in, all at once, the known scalars that conditions give to unknowns.
func (d *draft) fix() bool {
	b := logic.Bindings{}
	for _, cond := range d.conds {
		x, holds := logic.Literal(cond)
		v := value.Bool(holds)
		switch t := x.Term(); {
		case x.Op() == value.OpIs && t.Args()[0].Type().Kind == types.Enum && holds:
			x, v = t.Args()[0], value.Enum(t.Args()[0].Type(), t.Index())
		case logic.IsComparison(x) && cond.Op() == value.OpEqual:
			if x, v = t.Args()[0], t.Args()[1]; x.Op() != value.OpSymbol || !sym.InRange(v, x.Type()).IsTrue() {
				continue
			}
		}
		if d.locals[x] || d.isCell(x) {
			b[x.Term()] = v
		}
	}
	if len(b) > 0 {
		d.apply(b)
	}
	return len(b) > 0
}

// solve uses one equation to be rid of a local, or to give a cell a value.
func (d *draft) solve() bool {
	for i, cond := range d.conds {
		if cond.Op() != value.OpEqual {
			continue
		}
		a, b := cond.Term().Args()[0], cond.Term().Args()[1]
		if a.Type().Kind == types.Number {
			if x, v, ok := logic.Isolate(cond, func(x value.Value) bool { return d.locals[x] }); ok && d.define(x, v) {
				return true
			}
		}
		if d.locals[a] && d.define(a, b) || d.locals[b] && d.define(b, a) || d.defineCell(a, b) || d.defineCell(b, a) {
			return true
		}
		if parts := logic.Equate(d.c, a, b); parts != cond {
			d.conds = slices.Delete(d.conds, i, i+1)
			d.assume(parts)
			return true
		}
	}
	return false
}

func (d *draft) defineCell(x, v value.Value) bool {
	return d.isCell(x) && (v.Known() || !isAtomic(x.Type())) && d.define(x, v)
}

// refine gives an unknown the constructor that a condition says it has.
func (d *draft) refine() bool {
	for _, cond := range d.conds {
		x, holds := logic.Literal(cond)
		tag := 1
		if x.Op() == value.OpIs {
			x, tag = x.Term().Args()[0], x.Term().Index()
		}
		if !d.locals[x] && !d.isCell(x) {
			continue
		}
		if !holds {
			var left []int
			for other := range x.Type().Constructors {
				if !slices.Contains(d.conds, value.Not(value.Is(x, other))) {
					left = append(left, other)
				}
			}
			if len(left) != 1 {
				continue
			}
			tag = left[0]
		}
		d.apply(logic.Bindings{x.Term(): d.construct(x.Type(), tag)})
		return true
	}
	return false
}

// construct applies a constructor to fresh locals.
func (d *draft) construct(t *types.Type, tag int) value.Value {
	var args []value.Value
	for _, field := range t.Constructors[tag].Fields {
		args = append(args, d.fresh(t.Fields[field].Type))
	}
	if args == nil {
		return value.Enum(t, tag)
	}
	return value.Construct(t, tag, args...)
}

// adopt frees a cell whose value is a local, or a local function with some updates.
// The old function is the new one, but for fresh locals at the updated points.
func (d *draft) adopt() bool {
	for i, v := range d.cells {
		x, base := d.symbols[i], v
		var keys []value.Value
		for ; base.Op() == value.OpUpdate && base.Term().Index() == 0; base = base.Term().Args()[0] {
			args := base.Term().Args()
			keys = append(keys, value.Tuple(args[1:len(args)-1]))
		}
		if !d.locals[base] || slices.Contains(logic.SymbolsIn(keys...), base) || !x.Type().Subsumes(base.Type()) || !base.Type().Subsumes(x.Type()) {
			continue
		}
		old := x
		for _, key := range keys {
			old = value.Updated(old, value.Arguments(key), d.fresh(x.Type().Result), false)
			d.assume(value.Equal(value.Application(x, value.Arguments(key)...), logic.Normal(d.c, d.c.Apply(v, key, ""))))
		}
		d.cells[i] = x
		d.apply(logic.Bindings{base.Term(): old})
		return true
	}
	return false
}

// localsIn lists the locals of d in some values.
func (d *draft) localsIn(values ...value.Value) []value.Value {
	if len(d.locals) == 0 {
		return nil
	}
	return slices.DeleteFunc(logic.SymbolsIn(values...), func(x value.Value) bool { return !d.locals[x] })
}

// project eliminates a local that only the conditions mention.
func (d *draft) project() bool {
	needed := d.localsIn(d.cells...)
	for _, x := range d.localsIn(d.conds...) {
		if slices.Contains(needed, x) {
			continue
		}
		if cond, ok := logic.Eliminate(d.c, x, d.conds); ok {
			d.conds = nil
			d.assume(cond)
			return true
		}
	}
	return false
}

// closed returns the condition with no local free in it. It is FALSE where too many are left
// to bind, so it may only be used where it can be too strong.
func (d *draft) closed() value.Value {
	d.simplify()
	var free, bound []value.Value
	for _, cond := range d.conds {
		if len(d.localsIn(cond)) == 0 {
			free = append(free, cond)
		} else {
			bound = append(bound, cond)
		}
	}
	locals := d.localsIn(bound...)
	if len(locals) > logic.MaxBound {
		return value.False
	}
	return value.And(logic.All(free...), logic.Quantify(d.c, locals, logic.All(bound...)))
}
