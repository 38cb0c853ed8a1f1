package kernel

import (
	"maps"
	"slices"

	"pvsgo/runtime/logic"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A store is in solved form: a symbol that is bound occurs in no fact, and in no binding's value.
type store struct {
	bound   logic.Bindings
	facts   []value.Value // never changed in place, as stores share them
	failed  bool
	grown   bool // since the waiting agents last looked
	checked bool // the facts have been tested for a contradiction
}

func (m *machine) substitute(v value.Value, b logic.Bindings) value.Value {
	if v.Known() || v.IsAbsent() {
		return v
	} else if v = m.extend(v); len(b) == 0 {
		return v
	}
	return m.c.Substitute(v, b)
}

// substituteAll returns the conjuncts that conds become. One with no value holds nowhere.
func (m *machine) substituteAll(conds []value.Value, b logic.Bindings) (result []value.Value) {
	for _, cond := range conds {
		if cond = m.substitute(cond, b); cond.IsFalse() || cond.IsAbsent() {
			return []value.Value{value.False}
		}
		result = logic.Conjuncts(result, cond)
	}
	return result
}

func refuted(conds []value.Value) bool { return slices.Contains(conds, value.False) }

func (m *machine) tell(s *store, cond value.Value) {
	if cond.IsTrue() {
		return
	}
	for pending := m.substituteAll([]value.Value{cond}, s.bound); len(pending) > 0 && !s.failed; {
		cond, pending = pending[0], pending[1:]
		if slices.Contains(s.facts, cond) || m.dropsCalls && contains(value.OpCall, cond) {
			continue
		}
		if s.grown, s.checked, s.failed = true, false, cond.IsFalse(); s.failed {
			return
		}
		x, v, typed := m.solve(cond)
		if x.IsAbsent() {
			s.facts = append(slices.Clip(s.facts), cond)
			continue
		}
		b := logic.Bindings{x.Term(): v}
		for y, w := range s.bound {
			s.bound[y] = m.substitute(w, b)
		}
		pending = append(slices.Clip(pending), typed)
		var kept []value.Value
		for _, fact := range s.facts {
			if slices.Contains(logic.SymbolsIn(fact), x) {
				pending = append(pending, fact)
			} else {
				kept = append(kept, fact)
			}
		}
		s.facts, pending = kept, m.substituteAll(pending, b)
		maps.Copy(b, s.bound)
		s.bound = b
	}
}

// solve finds a symbol x such that cond says x = v, and whether v is of x's type. If there is none, x is absent.
// It binds what is hidden before what is shown, so that a binding can be forgotten when no agent needs it.
func (m *machine) solve(cond value.Value) (x, v, typed value.Value) {
	x = value.Absent
	isSymbol := func(y value.Value) bool { return y.Op() == value.OpSymbol }
	switch args := cond.Term().Args(); {
	case isSymbol(cond):
		x, v = cond, value.True
	case cond.Op() == value.OpNot && isSymbol(args[0]):
		x, v = args[0], value.False
	case cond.Op() == value.OpIs && isSymbol(args[0]) && args[0].Type().Kind == types.Enum:
		x, v = args[0], value.Enum(args[0].Type(), cond.Term().Index())
	case cond.Op() != value.OpEqual:
	case isSymbol(args[0]) && args[1].Known():
		x, v = args[0], args[1]
	case isSymbol(args[1]) && args[0].Known():
		x, v = args[1], args[0]
	case args[0].Type().Kind == types.Number:
		hidden := func(y value.Value) bool { return isSymbol(y) && !slices.Contains(m.shown, y) }
		for _, wanted := range []func(value.Value) bool{hidden, isSymbol} {
			if y, w, ok := logic.Isolate(cond, wanted); ok {
				x, v = y, w
				break
			}
		}
	}
	if x.IsAbsent() || v.HoldsFunction() {
		return value.Absent, v, typed
	}
	typed, ok := logic.Member(m.c, v, x.Type())
	if !ok {
		x = value.Absent
	}
	return x, v, typed
}

// check fails a store that is found contradictory.
func (m *machine) check(s *store) {
	if !s.checked && !s.failed && len(s.facts) > 0 {
		s.failed = m.consistent(s.facts, false) == sym.False
	}
	s.checked = true
}

// entails tells whether a consistent store entails cond. False means that it does not.
func (m *machine) entails(s *store, cond value.Value, final bool) sym.Verdict {
	switch cond = m.substitute(cond, s.bound); {
	case cond.IsTrue():
		return sym.True
	case !cond.IsTerm():
		return sym.False
	}
	facts, _ := related(s.facts, cond)
	return m.consistent(logic.Conjuncts(facts, value.Not(cond)), final).Not()
}

// related splits conds into those that symbols link to the values, and the others.
func related(conds []value.Value, values ...value.Value) (near, far []value.Value) {
	linked := map[value.Value]bool{}
	symbols, taken := make([][]value.Value, len(conds)), make([]bool, len(conds))
	for i, cond := range conds {
		symbols[i] = logic.SymbolsIn(cond)
	}
	for added := logic.SymbolsIn(values...); len(added) > 0; {
		for _, x := range added {
			linked[x] = true
		}
		added = nil
		for i := range conds {
			if !taken[i] && slices.ContainsFunc(symbols[i], func(x value.Value) bool { return linked[x] }) {
				taken[i], added = true, append(added, symbols[i]...)
			}
		}
	}
	for i, cond := range conds {
		if taken[i] {
			near = append(near, cond)
		} else {
			far = append(far, cond)
		}
	}
	return near, far
}

// components splits conds into groups that have no symbol in common.
func components(conds []value.Value) (groups [][]value.Value) {
	for len(conds) > 0 {
		near, far := related(conds[1:], conds[0])
		groups, conds = append(groups, append([]value.Value{conds[0]}, near...)), far
	}
	return groups
}
