package kernel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pvsgo/analysis/explore/kernel/plan"
	"pvsgo/analysis/explore/kernel/search"
	"pvsgo/analysis/explore/kernel/symbolic"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/value"
)

var errUndecided = errors.New("undecided")

// A replay is a run of the plain pre and post on concrete values.
type replay struct {
	*run
	context *sym.Context
	witness *symbolic.Witness // nil if nothing is symbolic
	view    *view
	trace   plan.Trace[plan.Pattern]
	state   value.Value
	unused  []value.Value // the actions of a witness that are past its path
}

// follow gives values to a path that ends in the condition, and runs it.
func (r *run) follow(path search.Trace, end symbolic.Condition) (*replay, error) {
	if r.Backward {
		slices.Reverse(path.States)
		slices.Reverse(path.Labels)
	}
	p := &replay{run: r, context: sym.New(sym.Options{Ground: true}), view: r.layout.newView()}
	p.state = p.view.unpack(path.States[0])
	var actions []value.Value
	for _, label := range path.Labels {
		actions = append(actions, r.actions[label])
	}
	if r.system != nil {
		var states []symbolic.State
		for _, state := range path.States {
			states = append(states, p.view.symbolicState(state))
		}
		w, err := r.system.Witness(states, actions, end)
		if err != nil {
			return nil, err
		}
		p.context, p.state, actions, p.unused = w.Context(), w.Initial, w.Actions[:len(actions)], w.Actions[len(actions):]
		p.witness = w
		for _, c := range w.Constants {
			if err := p.try(p.context, func(context *sym.Context) { c.Value = context.Normal(c.Value) }); err != nil {
				return nil, err
			}
			p.trace.Constants = append(p.trace.Constants, plan.Constant{Name: c.Symbol.String(), Value: c.Value.String()})
		}
		if p.trace.OpenAxioms, err = r.system.OpenAxioms(w); err != nil {
			return nil, err
		}
	}
	if err := p.start(); err != nil {
		return nil, err
	}
	for i, action := range actions {
		if err := p.step(action); err != nil {
			return nil, fmt.Errorf("at step %d, %w", i+1, err)
		}
	}
	return p, nil
}

// expect runs a test whose answer the search has foretold.
func (p *replay) expect(want bool, otherwise string, entry int, args ...value.Value) error {
	holds, err := p.holds(p.context, entry, args...)
	if p.witness != nil && errors.Is(err, errUndecided) { // it may quantify over an infinite type
		verdict, err := p.system.Holds(p.witness, p.entry(entry), args...)
		return p.agrees(verdict, err, want, otherwise)
	} else if err == nil && holds != want {
		return errors.New(otherwise)
	}
	return err
}

// agrees judges an answer about the witness. The trace names the members of any type that the answer took to be finite.
func (p *replay) agrees(verdict sym.Verdict, err error, want bool, otherwise string) error {
	switch {
	case err != nil:
		return err
	case verdict == sym.Undecided:
		return errors.New("the solver cannot rule out that " + otherwise)
	case (verdict == sym.True) != want:
		return errors.New(otherwise)
	}
	p.trace.Constants = p.trace.Constants[:len(p.witness.Constants)]
	for _, members := range p.witness.Universes {
		text := "{" + strings.Join(sample.Each(members, value.Value.String), ", ") + "}"
		p.trace.Constants = append(p.trace.Constants, plan.Constant{Name: members[0].Type().Name, Value: text})
	}
	return nil
}

func (p *replay) start() (err error) {
	if p.Plan.InitIsPredicate {
		err = p.expect(true, "the first state is not initial", plan.EntryInit, p.state)
	} else {
		err = p.try(p.context, func(c *sym.Context) { p.state = p.settle(c, p.entry(plan.EntryInit)(c, nil)) })
	}
	if err == nil {
		p.trace.Start, err = p.shown(p.state)
	}
	return err
}

// settle computes all of a state, so that no work piles up in closures from step to step.
func (p *replay) settle(c *sym.Context, state value.Value) value.Value {
	if p.system != nil {
		return c.Normal(state)
	}
	packed := make([]uint64, p.Plan.Words)
	p.layout.pack(c, packed, p.layout.allSlots(), p.layout.attributesOf(state))
	return p.view.unpack(packed)
}

func (p *replay) shown(v value.Value) (plan.Pattern, error) {
	if p.system == nil && !v.Known() { // a ground context cannot write out a function
		var err error
		if v, err = sym.New(sym.Options{}).Run(func(c *sym.Context) value.Value { return c.Normal(v) }); err != nil {
			return nil, err
		}
	}
	return plan.PatternOf(v), nil
}

func (p *replay) step(action value.Value) (err error) {
	args := []value.Value{action, p.state}
	if err := p.expect(true, "the action is not of its type", plan.EntryIsAction, action); err != nil {
		return err
	}
	if err := p.expect(true, "the action is not enabled", plan.EntryPre, args...); err != nil {
		return err
	}
	step := plan.Step[plan.Pattern]{Protocol: p.Plan.Protocols[action.Tag()], Action: plan.PatternOf(action)}
	if err := p.try(p.context, func(c *sym.Context) { p.state = p.settle(c, p.entry(plan.EntryPost)(c, slices.Clone(args))) }); err != nil {
		return err
	}
	step.Messages = p.messages(args)
	step.State, err = p.shown(p.state)
	p.trace.Steps = append(p.trace.Steps, step)
	return err
}

// messages turns a fault into a message, as it takes nothing from the finding.
func (p *replay) messages(args []value.Value) (messages []plan.Message) {
	if !p.Plan.HasMessages {
		return nil
	}
	err := p.try(p.context, func(c *sym.Context) {
		items, _ := c.Normal(p.entry(plan.EntryMessages)(c, args)).Items()
		for _, item := range items {
			text := func(i int) string {
				if text, ok := item.Field(i).Text(); ok {
					return text
				}
				return item.Field(i).String()
			}
			messages = append(messages, plan.Message{From: text(0), To: text(1), Text: text(2)})
		}
	})
	if err != nil {
		return []plan.Message{{From: "?", To: "?", Text: err.Error()}}
	}
	return messages
}

// hasLeftType reports whether the state is known not to be of its declared type.
func (p *replay) hasLeftType() (left bool) {
	err := p.try(p.context, func(c *sym.Context) {
		member, _ := logic.Member(c, p.state, p.layout.shape.Root.Type)
		left = c.Decide(member) == sym.False
	})
	return err == nil && (left || p.expect(false, "it is of its type", plan.EntryIsState, p.state) == nil)
}

// isStuck checks that no action is enabled.
func (p *replay) isStuck() error {
	const otherwise = "an action is enabled in the last state"
	if p.witness != nil {
		verdict, err := p.system.Deadlocked(p.witness, p.state, p.actions)
		return p.agrees(verdict, err, true, otherwise)
	}
	for _, action := range p.actions {
		if err := p.expect(false, otherwise, plan.EntryPre, action, p.state); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) confirm(result *search.Result, f search.Finding) (finding plan.Finding[plan.Pattern], err error) {
	finding.Kind = plan.Deadlock
	what := "a deadlock"
	if f.Property != search.Deadlock {
		property := r.Plan.Properties[f.Property]
		finding.Kind, finding.Property, what = plan.Violated, property.Text, "a state that breaks "+property.Text
		if property.Goal {
			finding.Kind, what = plan.Reached, "a state with "+property.Text
		}
	}
	var p *replay
	path, err := result.Trace(f.First)
	if err == nil {
		p, err = r.follow(path, r.condition(f.Property))
	}
	if err == nil && f.Property == search.Deadlock {
		err = p.isStuck()
	} else if err == nil {
		err = p.expect(finding.Kind == plan.Reached, "the last state is no such state", plan.EntryProperties+f.Property, p.state)
	}
	if err != nil {
		return finding, unconfirmed(what, len(path.Labels), err)
	}
	finding.Trace = p.trace
	return finding, nil
}

func unconfirmed(what string, steps int, err error) error {
	return fmt.Errorf("there may be %s at step %d, but no replay confirms it: %w", what, steps, err)
}

// blamesSpec reports whether err is a fault of the spec, and not something that the search could not do.
func blamesSpec(err error) bool {
	_, ok := errors.AsType[*fault.Error](err)
	return ok && !fault.IsTooLarge(err) && !errors.Is(err, errUndecided)
}

// confirmFault returns the finding for what ended the search, if that is a fault of the spec.
func (r *run) confirmFault(result *search.Result, at search.StateID, f failure) (finding plan.Finding[plan.Pattern], err error) {
	if !blamesSpec(f.err) || f.instance < 0 && f.property < 0 {
		return finding, errors.New(r.describe(f.err))
	}
	var end symbolic.Condition
	end.Faults, _ = errors.AsType[*symbolic.Fault](f.err)
	var p *replay
	path, err := result.Trace(at)
	if err == nil {
		p, err = r.follow(path, end)
	}
	if err == nil {
		finding = plan.Finding[plan.Pattern]{Kind: plan.Fault, Trace: p.trace}
		var doing string
		if f.instance >= 0 {
			action := append(p.unused, r.actions[f.instance])[0]
			doing, err = "the step "+action.String(), p.step(action)
			if err == nil && r.Backward && p.hasLeftType() {
				err = &fault.Error{Message: "the next state is not of the declared type of states"}
			}
		} else {
			finding.Property = r.Plan.Properties[f.property].Text
			doing = finding.Property
			_, err = r.holds(p.context, plan.EntryProperties+f.property, p.state)
		}
		if blamesSpec(err) {
			finding.Detail = r.describe(err) + "\n  while evaluating " + doing + ", in the last state of the trace"
			return finding, nil
		} else if err == nil {
			err = errors.New("it has a value")
		}
	}
	return finding, unconfirmed(fmt.Sprintf("a fault (%v)", f.err), len(path.Labels), err)
}

func (r *run) test(result *search.Result, firing search.Firing) (trace plan.Trace[plan.Pattern], err error) {
	path, err := result.TraceFiring(firing)
	if err != nil {
		return trace, err
	}
	p, err := r.follow(path, symbolic.Condition{})
	if err != nil {
		return trace, err
	}
	return p.trace, nil
}
