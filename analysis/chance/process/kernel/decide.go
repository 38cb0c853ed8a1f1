package kernel

// Whether conditions have a solution, and which they have: by exact elimination,
// by trying the values of small domains, and last by the solver.

import (
	"slices"

	"pvsgo/runtime/logic"
	"pvsgo/runtime/num"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// maxTried is how many values one question may try before it goes to the solver.
const maxTried = 4096

// consistent tells whether conds have a solution. Unless the answer is final, it spends
// nothing on folded calls, which a later binding will often compute.
func (m *machine) consistent(conds []value.Value, final bool) sym.Verdict {
	verdict := sym.True
	for _, group := range components(conds) {
		whole := logic.All(group...)
		answer, known := m.verdicts[whole]
		if !known && (final || !contains(value.OpCall, whole)) {
			budget := maxTried
			flat, _ := m.flatten(group)
			if answer = m.search(flat, &budget); answer == sym.Undecided {
				answer = m.askSolver(whole)
			}
			remember(m.verdicts, whole, answer)
		}
		if answer == sym.False {
			return answer
		} else if answer == sym.Undecided {
			verdict = answer
		}
	}
	return verdict
}

func (m *machine) search(conds []value.Value, budget *int) sym.Verdict {
	switch conds = m.eliminate(conds, nil); {
	case refuted(conds):
		return sym.False
	case len(conds) == 0:
		return sym.True
	}
	x, values := m.smallest(logic.SymbolsIn(conds...), conds, int64(*budget))
	if x.IsAbsent() {
		return sym.Undecided
	}
	for _, v := range values {
		*budget--
		if verdict := m.search(m.substituteAll(conds, logic.Bindings{x.Term(): v}), budget); verdict != sym.False {
			return verdict
		}
	}
	return sym.False
}

func hasBinder(cond value.Value) bool {
	return contains(value.OpForall, cond) || contains(value.OpExists, cond)
}

// askSolver trusts a model only if the solver knows all that cond means. The axioms are taken to be consistent.
func (m *machine) askSolver(cond value.Value) sym.Verdict {
	switch {
	case m.solver == nil:
	case m.solver.Refutes(m.c, cond):
		return sym.False
	case contains(value.OpCall, cond), contains(value.OpPower, cond), m.toldBinders && hasBinder(cond):
	case m.solver.Satisfy(m.c, cond) != nil:
		return sym.True
	}
	return sym.Undecided
}

// eliminate rids conds of each symbol that is not kept, as far as that can be done exactly.
func (m *machine) eliminate(conds, kept []value.Value) []value.Value {
	for _, x := range slices.Backward(logic.SymbolsIn(conds...)) {
		if refuted(conds) {
			break
		} else if slices.Contains(kept, x) {
			continue
		}
		if cond, ok := logic.Eliminate(m.c, x, conds); ok {
			conds = logic.Conjuncts(nil, cond)
		}
	}
	return conds
}

// flatten makes a symbol of each part, such as r`x or f(1), of a constant that occurs only in such parts.
// It also returns the constant of each new symbol.
func (m *machine) flatten(conds []value.Value) (flat []value.Value, owners map[value.Value]value.Value) {
	parts, owners := logic.Bindings{}, map[value.Value]value.Value{}
	for _, part := range append(logic.TermsIn(value.OpApply, conds...), logic.TermsIn(value.OpField, conds...)...) {
		if owner, ok := ownerOf(part); ok && part.Type().Scalar() {
			x := value.Symbol(part.String(), part.Type())
			parts[part.Term()], owners[x] = x, owner
		}
	}
	if len(parts) == 0 {
		return conds, nil
	}
	whole := logic.SymbolsIn(m.substituteAll(conds, parts)...)
	for part, x := range parts {
		if slices.Contains(whole, owners[x]) {
			delete(parts, part)
		}
	}
	return m.substituteAll(conds, parts), owners
}

func ownerOf(part value.Value) (symbol value.Value, ok bool) {
	for part.Op() == value.OpApply || part.Op() == value.OpField {
		args := part.Term().Args()
		if slices.ContainsFunc(args[1:], func(v value.Value) bool { return !v.Known() }) {
			return part, false
		}
		part = args[0]
	}
	return part, part.Op() == value.OpSymbol
}

// smallest returns the symbol that the conditions on it alone leave the fewest values, and
// those values. The symbol is absent if each has more than most.
func (m *machine) smallest(symbols, conds []value.Value, most int64) (x value.Value, values []value.Value) {
	x = value.Absent
	var best domain
	for _, y := range symbols {
		if d, _ := m.domainOf(y, conds); d.size() <= most {
			x, best, most = y, d, d.size()-1
		}
	}
	if !x.IsAbsent() {
		values = slices.Collect(best.values(x.Type()))
	}
	return x, values
}

// solutions lists the values that the terms can have together under conds.
// It fails if that takes over most tries, or if the solver cannot tell.
func (m *machine) solutions(terms, conds []value.Value, most int64) (found [][]value.Value, ok bool) {
	seen := map[string]bool{}
	var visit func(terms, conds []value.Value) bool
	visit = func(terms, conds []value.Value) bool {
		open := logic.SymbolsIn(terms...)
		if refuted(conds) {
			return true
		} else if len(open) == 0 {
			verdict := m.consistent(conds, true)
			if key := m.keyOf(terms...); verdict == sym.True && !seen[key] {
				seen[key], found = true, append(found, terms)
			}
			return verdict != sym.Undecided && !slices.ContainsFunc(terms, value.Value.IsTerm)
		}
		conds = m.eliminate(conds, open)
		x, values := m.smallest(open, conds, most)
		for i := 0; x.IsAbsent() && i < len(open); i++ {
			x, values = m.smallest(open[i:i+1], m.eliminate(conds, open[i:i+1]), most)
		}
		if x.IsAbsent() {
			x, values = m.smallest(logic.SymbolsIn(conds...), conds, most)
		}
		if most -= int64(len(values)); x.IsAbsent() || m.late.Load() {
			return refuted(conds)
		}
		for _, v := range values {
			b, next := logic.Bindings{x.Term(): v}, slices.Clone(terms)
			for i := range next {
				next[i] = m.substitute(next[i], b)
			}
			if !visit(next, m.substituteAll(conds, b)) {
				return false
			}
		}
		return true
	}
	// The terms go in as equations, so that their parts are flattened with those of the conditions.
	conds, _ = related(conds, terms...)
	terms = slices.Clone(terms)
	for i, term := range terms {
		if contains(value.OpApply, term) || contains(value.OpField, term) {
			terms[i] = value.Symbol("#term"+num.Int(int64(i)).String(), types.Int)
			conds = append(conds, value.Equal(terms[i], term))
		}
	}
	conds, _ = m.flatten(conds)
	ok = visit(terms, conds)
	return found, ok
}
