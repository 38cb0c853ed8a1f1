package sim

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pvsgo/parser/source"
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
	columns    []column
	assumed    []typed.Expr
}

type column struct {
	name  string
	value typed.Expr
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
		m.until = note(m.overState("<--until>", j.Until, boolean))
	}
	for i, text := range j.Invariants {
		m.invariants = append(m.invariants, note(m.overState(origin("--invariant", i, j.Invariants), text, boolean)))
	}
	for _, text := range j.Assume {
		m.assumed = append(m.assumed, note(j.Spec.Loader.Formula(j.Spec.Theory, text)))
	}
	for i, text := range j.Observe {
		c, err := m.observation(origin("--observe", i, j.Observe), text)
		if err == nil && slices.ContainsFunc(m.columns, func(other column) bool { return other.name == c.name }) {
			err = source.Errorf(c.value.Pos(), "%s is observed twice", c.name)
		}
		problems.Add(err)
		m.columns = append(m.columns, c)
	}
	if len(j.Observe) == 0 {
		if m.columns = m.fields(); m.columns == nil {
			m.columns = []column{{"state", m.state.At(m.state.Pos)}}
		}
	}
	return m, problems.Err()
}

// origin names the text of a flag in errors.
func origin(flag string, i int, texts []string) string {
	if len(texts) == 1 {
		return "<" + flag + ">"
	}
	return fmt.Sprintf("<%s %d>", flag, i+1)
}

func (m *machine) check(vars []*typed.Var, origin, text string, expected typed.Type) (typed.Expr, error) {
	return m.spec.Loader.Within(m.spec.Theory, vars, origin, text, expected)
}

// findStep takes the first meaning of step that is a step function for which init is a state.
func (m *machine) findStep(step, init string) error {
	var meanings []typed.Expr
	e, problem := m.check(nil, "<--step>", step, nil)
	if problem == nil {
		meanings = append(meanings, e)
	}
	for _, use := range m.spec.Loader.Lookup(m.spec.Theory, step) {
		if d := use.Decl; !use.Generic && !d.IsType() && d.Kind != typed.Formula && !d.Theory.Builtin {
			meanings = append(meanings, &typed.Ref{At: typed.At(d.Pos), Decl: d, Actuals: use.Actuals})
		}
	}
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
		if m.init, err = m.check(nil, "<--init>", init, m.state.Type); err == nil {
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
	state.Name = cmp.Or(state.Name, stateName)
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
		if slices.Contains([]string{stateName, "st", "state"}, v.Name) {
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

// fields returns the fields of the state, if it is a record other than a sequence.
func (m *machine) fields() (fields []column) {
	record, ok := typed.Base(m.state.Type).(*typed.RecordType)
	if !ok || len(record.Fields) == 2 && record.Index("length") >= 0 && record.Index("seq") >= 0 {
		return nil
	}
	for _, f := range record.Fields {
		fields = append(fields, column{f.Name, &typed.Select{At: typed.At(m.state.Pos), X: m.state.At(m.state.Pos), Name: f.Name}})
	}
	return fields
}

// stateName always denotes the state, as does the name that the step function gives it.
const stateName = "s"

const identifier = `[\pL][\pL\pN_?]*`

var (
	plainName = regexp.MustCompile(`^\s*(` + identifier + `\.)?` + identifier + `\s*$`)
	labelled  = regexp.MustCompile(`(?s)^\s*(` + identifier + `)\s*(:?=)(.*)$`)
)

// overState checks an expression in which the state and its fields have names, or a function of the state.
func (m *machine) overState(origin, text string, expected typed.Type) (typed.Expr, error) {
	var vars []*typed.Var
	meanings := new(typed.Subst)
	name := func(name string, e typed.Expr) {
		if !slices.ContainsFunc(vars, func(v *typed.Var) bool { return v.Name == name }) {
			vars = append(vars, &typed.Var{Name: name, Pos: m.state.Pos, Type: e.Type()})
			meanings.Set(vars[len(vars)-1], e)
		}
	}
	state := m.state.At(m.state.Pos)
	name(stateName, state)
	for _, f := range m.fields() {
		selects := regexp.MustCompile(`(^|[^\pL\pN_?])` + regexp.QuoteMeta(f.name) + `\s*\(\s*(` + stateName + `|` + regexp.QuoteMeta(m.state.Name) + `)\s*\)`)
		if !selects.MatchString(text) { // in pc(s), pc is not the field's value
			name(f.name, f.value)
		}
	}
	name(m.state.Name, state)

	// To apply a name first lets the state choose among its meanings.
	if plainName.MatchString(text) && !slices.ContainsFunc(vars, func(v *typed.Var) bool { return v.Name == strings.TrimSpace(text) }) {
		if e, err := m.check(vars, origin, text+"("+stateName+")", expected); err == nil {
			return meanings.Expr(e), nil
		}
	}
	if e, err := m.check(vars, origin, text, nil); err == nil && !mentionsAny(e, vars) {
		if f, ok := typed.Base(e.Type()).(*typed.Func); ok && typed.Compatible(f.Domain, m.state.Type) && (expected == nil || typed.Compatible(f.Range, expected)) {
			return typed.Call(e, state), nil
		}
	}
	e, err := m.check(vars, origin, text, expected)
	if err != nil {
		return nil, err
	}
	return meanings.Expr(e), nil
}

func mentionsAny(e typed.Expr, vars []*typed.Var) bool {
	free, _ := typed.Free(typed.Actual{Expr: e})
	return slices.ContainsFunc(free, func(v *typed.Var) bool { return slices.Contains(vars, v) })
}

// observation checks EXPR or NAME:=EXPR. NAME=EXPR is a label too, unless it makes sense as an equation.
func (m *machine) observation(origin, text string) (column, error) {
	e, err := m.overState(origin, text, nil)
	parts := labelled.FindStringSubmatch(text)
	if err == nil || parts == nil || strings.HasPrefix(parts[3], ">") {
		return column{strings.Join(strings.Fields(text), " "), e}, err
	}
	e, err = m.overState(origin, parts[3], nil)
	return column{parts[1], e}, err
}
