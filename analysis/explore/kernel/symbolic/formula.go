package symbolic

import (
	"cmp"
	"fmt"
	"slices"

	"pvsgo/runtime/decide"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A formula is a simplified draft, with its conditions in order and its locals numbered.
type formula struct {
	cells  []value.Value // absent where concrete
	conds  []value.Value
	locals []value.Value
}

func (s *System) formula(f Formula) *formula { return s.formulas[f>>1] }

// newDraft returns the draft of all states.
func (s *System) newDraft() *draft {
	return &draft{layout: &s.layout, c: s.plain, cells: slices.Clone(s.symbols), locals: map[value.Value]bool{}, serial: new(int)}
}

// thaw returns the draft of a formula.
func (s *System) thaw(f *formula) *draft {
	d := s.newDraft()
	d.cells, d.conds = append(d.cells[:0], f.cells...), slices.Clone(f.conds)
	for _, x := range f.locals {
		d.locals[x] = true
	}
	return d
}

// open returns the draft of a state.
func (s *System) open(at State) *draft {
	f := s.formula(at.Formula)
	d := s.thaw(f)
	d.cells = d.cells[:0]
	for i, a := range s.attributes {
		if !a.Symbolic {
			d.cells = takeApart(s.plain, d.cells, a.Type, a.room(), at.Concrete[i])
		}
		for len(d.cells) < len(s.owners) && s.owners[len(d.cells)] == i {
			d.cells = append(d.cells, f.cells[len(d.cells)])
		}
	}
	return d
}

// clash reports whether two lists of cells plainly differ.
func clash(a, b []value.Value) bool {
	for i, v := range a {
		if v.Known() && b[i].Known() && !v.IsAbsent() && !b[i].IsAbsent() && !v.Same(b[i]) {
			return true
		}
	}
	return false
}

// require assumes that some cells, in terms of d, are a member of f.
func (d *draft) require(f *formula, cells []value.Value) {
	b := d.renaming(f.locals)
	for i, x := range d.symbols {
		if f.cells[i] == x {
			b[x.Term()] = cells[i]
		}
	}
	for i, v := range f.cells {
		if v != d.symbols[i] && !v.IsAbsent() {
			d.assume(value.Equal(cells[i], logic.Substitute(d.c, v, b)))
		}
	}
	d.assume(logic.SubstituteAll(d.c, f.conds, b)...)
}

// frozen returns d as it stands, concrete cells included.
func (d *draft) frozen() *formula {
	return &formula{d.cells, d.conds, d.localsIn(slices.Concat(d.cells, d.conds)...)}
}

// maxPruned is the most conditions among which redundant ones are sought.
const maxPruned = 24

// prune drops the conditions that plainly follow from the others.
func (d *draft) prune() {
	for i := len(d.conds) - 1; i >= 0 && len(d.conds) > 1 && len(d.conds) <= maxPruned; i-- {
		others := slices.Concat(d.conds[:i], d.conds[i+1:])
		c := sym.New(sym.Options{Strategy: decide.Assert()})
		for _, cond := range others {
			c.Assume(cond)
		}
		if c.Decide(d.conds[i]) == sym.True {
			d.conds = others
		}
	}
}

func (d *draft) sort() {
	slices.SortStableFunc(d.conds, func(a, b value.Value) int { return cmp.Compare(a.Hash(), b.Hash()) })
}

// numbered returns a simplified draft as a formula.
func (s *System) numbered(d *draft) *formula {
	d.sort()
	d.prune()
	var locals []value.Value
	numbering := logic.Bindings{}
	for i, x := range d.frozen().locals {
		locals = append(locals, value.Symbol(within("!", i+1), x.Type()))
		numbering[x.Term()] = locals[i]
	}
	d.apply(numbering)
	d.sort()
	return &formula{d.cells, d.conds, locals}
}

// intern returns the state that a simplified draft with known concrete cells stands for.
func (s *System) intern(d *draft) State {
	f := s.numbered(d)
	at := State{Concrete: s.attributeValues(d.cells)}
	for i, a := range s.attributes {
		if a.Symbolic {
			at.Concrete[i] = value.Absent
		}
	}
	point, hash := len(f.conds) == 0, uint64(0)
	for i, v := range slices.Concat(f.cells, f.conds) {
		if i < len(f.cells) && s.isConcrete(i) {
			f.cells[i] = value.Absent
		} else {
			point, hash = point && v.Known(), hash*0x100000001b3+v.Hash()
		}
	}
	for _, at.Formula = range s.numbers[hash] {
		if g := s.formula(at.Formula); slices.EqualFunc(f.cells, g.cells, value.Value.Same) && slices.Equal(f.conds, g.conds) {
			return at
		}
	}
	if at.Formula = Formula(len(s.formulas) << 1); point {
		at.Formula++
	}
	s.formulas, s.numbers[hash] = append(s.formulas, f), append(s.numbers[hash], at.Formula)
	return at
}

// maxRecent is how many of its latest states a splitter compares a new one with.
const maxRecent = 64

// A splitter turns drafts into states, by trying each value of a concrete cell that has none.
type splitter struct {
	*System
	states []State
	tried  int
}

func (p *splitter) add(d *draft) {
	p.heed()
	if d.simplify(); d.dead() || p.refuted(logic.All(d.conds...)) {
		return
	}
	for i, v := range d.cells {
		if !p.isConcrete(i) || v.Known() {
			continue
		}
		if unknowns := logic.SymbolsIn(v); len(unknowns) > 0 {
			p.split(d, i, unknowns[0])
			return
		}
	}
	at := p.intern(d)
	// Only the few outcomes of different paths can be equal.
	recent := p.states[max(0, len(p.states)-maxRecent):]
	if !slices.ContainsFunc(recent, func(other State) bool {
		return other.Formula == at.Formula && slices.EqualFunc(other.Concrete, at.Concrete, value.Value.Same)
	}) {
		p.states = append(p.states, at)
	}
}

// maxSplitDepth is how many unknowns a concrete cell may hold before it is taken to have values without end.
const maxSplitDepth = 256

func (p *splitter) split(d *draft, cell int, x value.Value) {
	name, t := cmp.Or(p.attributes[p.owners[cell]].Name, "the state"), x.Type()
	refuse := func() {
		panic(refusal{fmt.Errorf("%w: %s has no one value here, and there are more than %d concrete parts to try; name fewer attributes with --concrete", ErrTooMany, name, MaxConcrete)})
	}
	try := func(choose func(e *draft) value.Value) {
		if p.tried++; p.tried > 2*MaxConcrete || len(p.states) >= MaxConcrete || t.Kind == types.Data && *d.serial > maxSplitDepth {
			refuse()
		}
		e := d.clone()
		e.apply(logic.Bindings{x.Term(): choose(e)})
		p.add(e)
	}
	if !d.locals[x] && !d.isCell(x) || t.Kind == types.Func || t.Kind == types.Opaque {
		panic(refusal{fmt.Errorf("%s cannot be concrete, as it has no one value here; leave it out of --concrete", name)})
	}
	if t.Kind != types.Number {
		for tag := range t.Constructors {
			try(func(e *draft) value.Value { return e.construct(t, tag) })
		}
		return
	}
	if r := rangeOf(x, d.conds); t.Integer && r.HasLo && r.HasHi && num.LessInt(num.Sub(r.Hi, r.Lo), MaxConcrete) {
		for n := r.Lo; !num.Less(r.Hi, n); n = num.AddInt(n, 1) {
			try(func(*draft) value.Value { return value.Number(n) })
		}
		return
	}
	var found []num.Num
	for left := logic.All(d.conds...); !p.refuted(left); {
		n, ok := p.someNumber(left, x)
		if !ok || len(found) == maxSolved {
			panic(refusal{fmt.Errorf("%s cannot be concrete, as its values here cannot be listed; leave it out of --concrete", name)})
		}
		found, left = append(found, n), value.And(left, value.Not(value.Equal(x, value.Number(n))))
	}
	slices.SortFunc(found, num.Cmp)
	for _, n := range found {
		try(func(*draft) value.Value { return value.Number(n) })
	}
}

// maxSolved is the most values of one number that are got from the solver.
const maxSolved = 128
