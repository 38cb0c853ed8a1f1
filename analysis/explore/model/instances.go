package model

import (
	"fmt"
	"slices"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/model/depend"
	"pvsgo/parser/source"
	"pvsgo/runtime/finite"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/typed"
)

// The limits on enumeration.
const (
	// MaxValues is the most values of a parameter that is enumerated. One with more stays unknown,
	// unless the split that the user asks for needs it.
	MaxValues = 1 << 10
	// MaxInstances is the most instances of one protocol. Its widest parameters stay unknown if it would have more.
	MaxInstances = 1 << 16
)

// An instance is a plan.Instance before the split.
type instance struct {
	action        value.Value
	open          bool // it has an unknown parameter, or its type holds only of some uninterpreted constants
	guards, reads depend.Set
	writes        []depend.Write
}

// listInstances enumerates each parameter that has at most limit values.
func (b *builder) listInstances(limit int64) error {
	b.instances = nil
	for tag, protocol := range b.Action.Constructors {
		var actions []value.Value
		for each := limit; ; each /= 2 {
			e := enumeration{builder: b, limit: each}
			if e.constructor(b.Action, tag, e.add); e.err != nil {
				return e.err
			} else if actions = e.actions; e.tried <= MaxInstances {
				break
			} else if each == 0 {
				return source.Errorf(typed.DatatypeOf(b.texts.action.Type).Decl.Pos, "the protocol %s has more than %d forms", protocol.Name, MaxInstances)
			}
		}
		for _, action := range actions {
			guards, never := b.analysis.Test(b.lowered[plan.EntryPre], action)
			if never {
				continue
			}
			admitted, _ := b.evaluate(plan.EntryIsAction, action) // add has run it
			in := instance{action: action, guards: guards, open: !action.Known() || !admitted.IsTrue()}
			in.reads, in.writes = b.analysis.Step(b.lowered[plan.EntryPost], action)
			b.instances = append(b.instances, in)
		}
	}
	return nil
}

// An enumeration lists the actions of one protocol.
type enumeration struct {
	*builder
	limit    int64
	unknowns []value.Value // in the action that is being built
	actions  []value.Value
	tried    int
	err      error
}

// values yields each form that a parameter takes: constructors are told apart even if their arguments stay unknown.
func (e *enumeration) values(name string, t *types.Type, yield func(value.Value)) {
	switch {
	case t.Kind == types.Record && !finite.IsSequence(t):
		e.sequence(t.Fields, name+"_", nil, func(fields []value.Value) { yield(value.Record(t, fields...)) })
	case t.Kind == types.Data && t.Notation == types.Plain && int64(len(t.Constructors)) <= e.limit && !t.Recursive():
		for tag := range t.Constructors {
			e.constructor(t, tag, yield)
		}
	case finite.Count(t) <= e.limit:
		for _, v := range finite.Values(t) {
			yield(v)
		}
	default:
		unknown := name
		for n := 2; slices.ContainsFunc(e.unknowns, func(v value.Value) bool { return v.String() == unknown }); n++ {
			unknown = fmt.Sprint(name, n)
		}
		e.unknowns = append(e.unknowns, value.Symbol(unknown, t))
		yield(e.unknowns[len(e.unknowns)-1])
		e.unknowns = e.unknowns[:len(e.unknowns)-1]
	}
}

func (e *enumeration) constructor(t *types.Type, tag int, yield func(value.Value)) {
	var fields []types.Field
	for _, i := range t.Constructors[tag].Fields {
		fields = append(fields, t.Fields[i])
	}
	e.sequence(fields, "", nil, func(args []value.Value) { yield(value.Construct(t, tag, args...)) })
}

func (e *enumeration) sequence(fields []types.Field, prefix string, done []value.Value, yield func([]value.Value)) {
	if e.tried > MaxInstances || e.err != nil {
		return
	}
	if len(fields) == 0 {
		yield(done)
		return
	}
	e.values(prefix+fields[0].Name, fields[0].Type, func(v value.Value) {
		e.sequence(fields[1:], prefix, append(done, v), yield)
	})
}

func (e *enumeration) add(action value.Value) { e.narrow(action, e.unknowns) }

// narrow adds the action if its type admits it. It first enumerates each
// unknown that a predicate or another parameter leaves with few values.
func (e *enumeration) narrow(action value.Value, unknowns []value.Value) {
	if e.tried++; e.tried > MaxInstances || e.err != nil {
		return
	}
	var admitted value.Value
	if admitted, e.err = e.evaluate(plan.EntryIsAction, action); e.err != nil || admitted.IsFalse() {
		return
	}
	for i, x := range unknowns {
		if values, finite := allowed(admitted, x, e.limit); finite && x.IsTerm() {
			for _, v := range values {
				e.narrow(e.substitute(action, map[*value.Term]value.Value{x.Term(): v}), slices.Delete(slices.Clone(unknowns), i, i+1))
			}
			return
		}
	}
	e.actions = append(e.actions, action)
}
