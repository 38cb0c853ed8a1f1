package sym

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A Role is what a part of a loop's state means for merging.
type Role uint8

// The roles. States are split by those up to Stack, and merge only if they agree in those up to Clock.
const (
	Counter Role = iota // it selects what a step does, as a program counter
	Flag                // a boolean or an enumerator that guards the exit
	Stack               // it holds later values of a counter
	Clock               // the measure depends on it, and states must keep in step
	Tally               // a number that indexes nothing, such as fuel or a count
)

// A Component is a part of the arguments of a function that calls itself in tail position.
type Component struct {
	Role Role
	Path []int // a parameter, then fields of records
}

// Controlled gives fn the components that its states are merged by, in order of role, and returns it.
func (fn *Function) Controlled(control ...Component) *Function {
	fn.control = control
	return fn
}

// isMachine reports whether the states of fn may merge after different numbers of steps.
func (fn *Function) isMachine() bool {
	has := func(role Role) bool {
		return slices.ContainsFunc(fn.control, func(part Component) bool { return part.Role == role })
	}
	return has(Counter) && !has(Clock)
}

func (part Component) of(args []value.Value) value.Value {
	v := args[part.Path[0]]
	for _, i := range part.Path[1:] {
		v = v.Field(i)
	}
	return v
}

// with returns a copy of parts that has v at path.
func with(parts []value.Value, path []int, v value.Value) []value.Value {
	parts = slices.Clone(parts)
	if at := path[0]; len(path) == 1 {
		parts[at] = v
	} else {
		parts[at] = parts[at].WithParts(with(parts[at].Parts(), path[1:], v))
	}
	return parts
}

// Divides reports whether a state that has v as a control component must be split by it.
func Divides(v value.Value) bool {
	return v.IsTerm() && (v.Op() == value.OpIf || v.Type().Kind == types.Bool)
}

// An alternative is one value that a control component may have.
type alternative struct{ cond, v value.Value }

// maxAlternatives is the most ways that one component splits a state.
const maxAlternatives = 1024

// alternatives lists the values that v, which Divides, may have on this path.
func (c *Context) alternatives(v value.Value) (feasible []alternative) {
	all := []alternative{{value.True, v}}
	if v.Type().Kind == types.Bool {
		all = []alternative{{v, value.True}, {value.Not(v), value.False}}
	} else if leaves := value.Leaves(v); len(leaves) <= maxAlternatives {
		all = nil
		for _, leaf := range leaves {
			all = append(all, alternative{value.MapLeaves(v, func(other value.Value) value.Value { return value.Bool(other == leaf) }), leaf})
		}
	}
	for i, a := range all {
		if len(all) == 2 && len(feasible) == 1 {
			return all // the second is the opposite of the first
		}
		switch c.Decide(a.cond) {
		case True:
			return all[i : i+1]
		case Undecided:
			feasible = append(feasible, a)
		}
	}
	return feasible
}

// key returns the control state of args. States that differ may share one, as any two can be merged.
func (fn *Function) key(args []value.Value) (key []int64) {
	for _, part := range fn.control {
		switch v := part.of(args); {
		case part.Role <= Stack:
			key = appendShape(key, v)
		case part.Role == Clock:
			key = append(key, int64(v.Hash()))
		}
	}
	return key
}

// maxKey keeps the key of a deep stack short: a hash stands for the rest.
const maxKey = 128

// appendShape adds the known scalars and constructors of v to key.
func appendShape(key []int64, v value.Value) []int64 {
	const unknown = -1
	switch v.Kind() {
	case value.KindData, value.KindRecord:
		if len(key) >= maxKey {
			return append(key, int64(v.Hash()))
		}
		key = append(key, int64(v.Tag()))
		for _, part := range v.Parts() {
			key = appendShape(key, part)
		}
		return key
	}
	if i, ok := v.Index(); ok {
		return append(key, i)
	}
	return append(key, unknown)
}

// mergeStates returns the arguments that are a if cond holds, and otherwise b. A tally
// becomes a sum with an IF for each merge: an IF tree would be copied by every step.
func (c *Context) mergeStates(fn *Function, cond value.Value, a, b []value.Value) []value.Value {
	for _, part := range fn.control {
		if part.Role != Tally {
			continue
		}
		if lead := value.Sub(part.of(a), part.of(b)); !lead.IsTerm() {
			sum := value.Add(part.of(b), value.If(cond, lead, value.Int(0)))
			a, b = with(a, part.Path, sum), with(b, part.Path, sum)
		}
	}
	return c.mergeAll(cond, a, b)
}

func (c *Context) mergeAll(cond value.Value, a, b []value.Value) []value.Value {
	merged := make([]value.Value, len(a))
	for i := range a {
		merged[i] = value.Merge(cond, a[i], b[i], c.reader)
	}
	return merged
}

// pruned applies Prune to v and to the fields of its records.
func (c *Context) pruned(v value.Value) value.Value {
	if v.Kind() != value.KindRecord {
		return c.Prune(v)
	}
	if parts := mapValues(v.Parts(), c.pruned); !slices.Equal(parts, v.Parts()) {
		return v.WithParts(parts)
	}
	return v
}
