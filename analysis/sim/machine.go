package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pvsgo/analysis/observe"
	"pvsgo/parser/source"
	"pvsgo/runtime/lazy"
	"pvsgo/translate"
	"pvsgo/translate/typed"
)

// A machine is the checked texts of a job. Its expressions are over the variables state and inputs.
type machine struct {
	spec       *translate.Spec
	state      *typed.Var
	inputs     []*typed.Var
	init, step typed.Expr
	until      typed.Expr // may be nil
	invariants []typed.Expr
	columns    []observe.Column
	assumed    []typed.Expr
}

func newMachine(j *Job) (*machine, error) {
	m := &machine{spec: j.Spec}
	if err := m.findStep(j.Step, j.Init); err != nil {
		return nil, err
	}
	var problems source.ErrorList
	note := func(e typed.Expr, err error) typed.Expr {
		problems.Add(err)
		return e
	}
	boolean := typed.TypeOf(j.Spec.Loader.Builtin("booleans", "bool"), nil)
	if j.Until != "" {
		m.until = note(observe.Check(m.spec, m.state, "<--until>", j.Until, boolean))
	}
	for i, text := range j.Invariants {
		m.invariants = append(m.invariants, note(observe.Check(m.spec, m.state, observe.Origin("--invariant", i, j.Invariants), text, boolean)))
	}
	for _, text := range j.Assume {
		m.assumed = append(m.assumed, note(j.Spec.Loader.Formula(j.Spec.Theory, text)))
	}
	for i, text := range j.Observe {
		c, err := m.observation(observe.Origin("--observe", i, j.Observe), text)
		if err == nil && slices.ContainsFunc(m.columns, func(other observe.Column) bool { return other.Name == c.Name }) {
			err = source.Errorf(c.Value.Pos(), "%s is observed twice", c.Name)
		}
		problems.Add(err)
		m.columns = append(m.columns, c)
	}
	if len(j.Observe) == 0 {
		if m.columns = observe.Fields(m.state); m.columns == nil {
			m.columns = []observe.Column{{Name: "state", Value: m.state.At(m.state.Pos)}}
		}
	}
	return m, problems.Err()
}

// findStep takes the first meaning of step that is a step function for which init is a state.
func (m *machine) findStep(step, init string) error {
	meanings, problem := observe.Meanings(m.spec, "<--step>", step)
	var initProblem error
	for _, f := range meanings {
		params, call := apply(f)
		if params == nil {
			problem = cmp.Or(problem, error(source.Errorf(f.Pos(), "a step function takes a state and gives a state, but this has type %s", f.Type())))
			continue
		}
		m.state, m.step = stateAmong(params, call.Type()), call
		m.inputs = slices.DeleteFunc(params, func(v *typed.Var) bool { return v == m.state })
		dependsOnInput := func(t typed.Type) bool {
			return slices.ContainsFunc(m.inputs, func(v *typed.Var) bool { return typed.Mentions(t, v) })
		}
		if dependsOnInput(m.state.Type) {
			return source.Errorf(m.state.Pos, "the type of the state %s depends on an input", m.state.Name)
		}
		var err error
		if m.init, err = m.spec.Loader.Within(m.spec.Theory, nil, "<--init>", init, m.state.Type); err == nil {
			return nil
		}
		initProblem = cmp.Or(initProblem, err)
	}
	return cmp.Or(initProblem, problem)
}

// apply calls f on variables, one list after another, until the result is of the type of one of them.
// The variables have the names that f's definition gives them. They are nil if that never happens.
func apply(f typed.Expr) (params []*typed.Var, call typed.Expr) {
	definition := f
	if ref, ok := f.(*typed.Ref); ok {
		definition = ref.Decl.Body()
	}
	for call = f; ; {
		t, ok := typed.Base(call.Type()).(*typed.Func)
		if !ok {
			return nil, nil
		}
		var declared []*typed.Var
		if lambda, ok := definition.(*typed.Lambda); ok {
			declared, definition = lambda.Params, lambda.Body
		}
		fields := []typed.Field{{Type: t.Domain}}
		if tuple, ok := typed.Base(t.Domain).(*typed.TupleType); ok && len(declared) != 1 && !typed.Compatible(t.Domain, t.Range) {
			fields = tuple.Fields
		}
		var args []typed.Expr
		for i, field := range fields {
			v := &typed.Var{Name: field.Name, Pos: f.Pos(), Type: typed.FieldType(fields, i, func(j int) typed.Expr { return args[j] })}
			if len(declared) == len(fields) {
				v.Name = declared[i].Name
			}
			params, args = append(params, v), append(args, v.At(f.Pos()))
		}
		call = typed.Call(call, args...)
		if state := stateAmong(params, call.Type()); state != nil {
			nameTheRest(params, state)
			return params, call
		}
	}
}

// nameTheRest names the parameters of a function that is defined without them.
func nameTheRest(params []*typed.Var, state *typed.Var) {
	state.Name = cmp.Or(state.Name, observe.StateName)
	for i, v := range slices.DeleteFunc(slices.Clone(params), func(v *typed.Var) bool { return v == state }) {
		if v.Name == "" && len(params) == 2 {
			v.Name = "input"
		} else if v.Name == "" {
			v.Name = fmt.Sprint("input", i+1)
		}
	}
}

// stateAmong returns the parameter that is most like a state of type result, or nil if none can be one.
func stateAmong(params []*typed.Var, result typed.Type) (state *typed.Var) {
	best := 0
	for _, v := range params {
		if !typed.Compatible(v.Type, result) {
			continue
		}
		score := 1
		if slices.Contains([]string{observe.StateName, "st", "state"}, v.Name) {
			score += 4
		}
		if typed.Equal(v.Type, result) {
			score += 2
		}
		if v.Type.String() == result.String() {
			score++
		}
		if score > best {
			best, state = score, v
		}
	}
	return state
}

var labelled = lazy.Regexp(`(?s)^\s*(` + observe.Identifier + `)\s*(:?=)(.*)$`)

// observation checks EXPR or NAME:=EXPR. NAME=EXPR is a label too, unless it makes sense as an equation.
func (m *machine) observation(origin, text string) (observe.Column, error) {
	e, err := observe.Check(m.spec, m.state, origin, text, nil)
	parts := labelled().FindStringSubmatch(text)
	if err == nil || parts == nil || strings.HasPrefix(parts[3], ">") {
		return observe.Column{Name: strings.Join(strings.Fields(text), " "), Value: e}, err
	}
	e, err = observe.Check(m.spec, m.state, origin, parts[3], nil)
	return observe.Column{Name: parts[1], Value: e}, err
}
