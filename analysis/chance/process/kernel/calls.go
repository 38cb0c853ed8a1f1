package kernel

// Folded calls. The body of a recursive function may read constants that its arguments do not mention.
// So the store gives each such call those constants as extra, last arguments, where bindings reach them
// and where they link the call to the facts about them.

import (
	"slices"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/value"
)

// A callee is a function whose calls may stay folded.
type callee struct {
	entry int
	reads []value.Value // symbols
	arity int           // without the extra arguments, or -1 until a call is met
}

type calls struct {
	callees   map[string]*callee
	anyReads  bool
	extending bool // recall only adds the extra arguments
	stripping bool // recall only takes them away
	recalling bool // a call is being computed
}

func (m *machine) prepareCalls() {
	m.callees = map[string]*callee{}
	entry := 1 + len(m.Shown)
	for _, call := range m.Calls {
		f := &callee{entry: entry, arity: -1}
		for i := range call.Reads {
			f.reads, m.anyReads = append(f.reads, m.c.Normal(m.enter(entry+1+i, nil)).Whole()), true
		}
		m.callees[call.Text], entry = f, entry+1+call.Reads
	}
}

// extend gives the calls in v their extra arguments.
func (m *machine) extend(v value.Value) value.Value {
	if !m.anyReads || v.HoldsFunction() || !contains(value.OpCall, v) {
		return v
	}
	m.extending = true
	defer func() { m.extending = false }()
	return m.c.Substitute(v, nil)
}

// strip undoes extend, so that v prints as PVS.
func (m *machine) strip(v value.Value) value.Value {
	if !m.anyReads || v.HoldsFunction() {
		return v
	}
	m.stripping = true
	defer func() { m.stripping = false }()
	return m.c.Substitute(v, nil)
}

// split returns the function of a call, if the program has it, and the two kinds of argument.
func (m *machine) split(call value.Value) (f *callee, own, extra []value.Value) {
	args := slices.Clone(call.Term().Args())
	if f = m.callees[call.Term().Text()]; f == nil || f.reads == nil {
		return f, args, nil
	} else if f.arity < 0 {
		f.arity = len(args)
	}
	return f, args[:f.arity:f.arity], args[f.arity:]
}

// recall computes a folded call whose own arguments have become known.
func (m *machine) recall(call value.Value) value.Value {
	if call.Op() != value.OpCall {
		return call
	}
	f, own, extra := m.split(call)
	if m.stripping {
		return call.Term().Recall(own)
	} else if f != nil && len(extra) < len(f.reads) {
		extra = f.reads
		call = call.Term().Recall(append(own, extra...))
	}
	// Within a call, an unknown constant may be what ends the recursion.
	if f == nil || m.extending || !call.Term().Closed() || len(logic.SymbolsIn(own...)) > 0 || m.recalling && len(logic.SymbolsIn(extra...)) > 0 {
		return call
	}
	defer func(was bool) { m.recalling = was }(m.recalling)
	m.recalling = true
	b := logic.Bindings{}
	for i, x := range f.reads {
		b[x.Term()] = extra[i]
	}
	v, ok := fault.Attempt(func() value.Value { return m.unfold(call) })
	if !ok || v.HoldsFunction() {
		return call
	}
	return m.substitute(v, b)
}

// unfold runs the body of a folded call, if the program has it.
func (m *machine) unfold(call value.Value) value.Value {
	f, own, _ := m.split(call)
	if f == nil {
		return call
	}
	return m.enter(f.entry, own)
}
