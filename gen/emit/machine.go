package emit

import (
	"github.com/dave/jennifer/jen"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

const (
	machineName  = "Machine"
	snapshotName = "Snapshot"
)

// A stepper writes the Machine of a package. The runtime's package machine does its work.
type stepper struct {
	*emitter
	*ir.Machine
	step, run    *ir.Func
	state, words *types.Type // words is nil if there is no word form
	inputs       []*ir.Var
	inputsType   string
	inputFields  []string
	receiver     string
	methods      *scope
	inPlace      bool
	leaf         *quickStep // or nil
	threading    *threading // or nil
}

func (e *emitter) exportMachine(machine *ir.Machine) {
	step := e.program.Entries[machine.Step]
	m := &stepper{
		emitter: e, Machine: machine, step: step, run: e.program.Entries[machine.Run], state: step.Result, inputs: step.Body.Params[1:],
		inputsType: e.globals.fresh("stepInputs"), receiver: e.writer(step).newLocal("m").name, methods: newScope(), inPlace: e.program.Markable(step.Result),
	}
	if step.Words != nil {
		m.words = step.Words.Body.Params[0].Type
	}
	m.declareInputs()
	code := e.globals.fresh("machineCode")
	if m.leaf = m.newQuickStep(m.wordsBody(), true); m.leaf != nil {
		m.leaf.findPins(m.core().dot("Words"), m.words, "", "state", newScope())
		if m.Threads != nil {
			m.threading = &threading{at: map[int64]string{}}
		}
	}
	m.declareTypes(code)
	constants := m.declareStep()
	m.declareMethods()
	m.declareReaders()
	e.support.Line().Var().Id(code).Op("=").Op("&").Add(lines(m.generic("Code"), m.code(constants)))
}

func (m *stepper) effects() bool { return m.step.Body.Has((*ir.Stmt).Acts) }

// logs reports whether the machine must keep its inputs, to take its steps again after a fault.
func (m *stepper) logs() bool {
	return m.bindings.taped || m.inPlace && len(m.inputs) > 0 && !m.effects()
}

func (m *stepper) generic(name string) *jen.Statement {
	words := jen.Struct()
	if m.words != nil {
		words = m.goType(m.words)
	}
	return m.rt("machine", name).Types(m.goType(m.state), words, jen.Id(m.inputsType))
}

func (m *stepper) core() expr { return ident(m.receiver).dot("core") }

func (m *stepper) declareInputs() {
	names := newScope()
	names.fresh("bound")
	var fields []jen.Code
	for _, input := range m.inputs {
		name := names.fresh(camel(input.Name))
		m.inputFields, fields = append(m.inputFields, name), append(fields, jen.Id(name).Add(m.goType(input.Type)))
	}
	m.support.Line().Type().Id(m.inputsType).Struct(append(fields, m.boundParam(m.step)...)...)
}

// packed returns the inputs as one value.
func (m *stepper) packed(args []expr) expr {
	if m.binds(m.step) {
		args = append(args, ident(m.receiver).dot("bound"))
	}
	return atom(jen.Id(m.inputsType).Values(codes(args)...))
}

func (m *stepper) declareTypes(code string) {
	fields := append([]jen.Code{jen.Id("core").Add(m.generic("Core"))}, m.stepFields()...)
	m.documented(
		"A "+machineName+" runs "+m.Signature+", and updates its state in place.", "",
		"A step that fails leaves the machine in the state before that step.",
		"A machine is for one goroutine at a time, and must not be copied.",
	).Type().Id(machineName).Struct(append(fields, m.boundParam(m.step)...)...)
	m.documented("New"+machineName+" returns a machine in the given state, which it never changes.").
		Func().Id("New"+machineName).Params(jen.Id("state").Add(m.outerType(m.state))).Params(jen.Op("*").Id(machineName), jen.Error()).Block(
		jen.Id(m.receiver).Op(":=").New(jen.Id(machineName)),
		jen.If(jen.Err().Op(":=").Add(m.core().method("Start", ident(code), fromOuter(ident("state"), m.state)).code), jen.Err().Op("!=").Nil()).Block(jen.Return(jen.Nil(), jen.Err())),
		jen.Return(jen.Id(m.receiver), jen.Nil()))
	m.documented("A "+snapshotName+" is a machine's state at one time. It never changes, and any machine,", "in any goroutine, may restore it.").
		Type().Id(snapshotName).Struct(jen.Id("core").Add(m.generic("Snapshot")))
	snapshot := func(name, doc string, result jen.Code, x expr) {
		m.documented(name + " " + doc).Func().Params(jen.Id("s").Id(snapshotName)).Id(name).Params().Add(result).Block(returning(x)...)
	}
	core := ident("s").dot("core")
	snapshot("State", "returns the state.", m.outerType(m.state), toOuter(core.method("State"), m.state))
	snapshot("Steps", "returns how many steps led to the state.", jen.Int64(), core.method("Steps"))
}

func (m *stepper) declare(name string, doc ...string) *jen.Statement {
	name = m.methods.either(name, name+"Field")
	doc[0] = name + " " + doc[0]
	return m.documented(doc...).Func().Params(m.self()).Id(name)
}

// methodWriter returns a writer that has the inputs as its parameters.
func (m *stepper) methodWriter(inputs []*ir.Var) (w *function, params []jen.Code, passed []expr) {
	w = m.writer(m.step)
	w.names.fresh(m.receiver)
	params, passed = w.outerParams(inputs)
	return w, params, passed
}

func (m *stepper) declareMethods() {
	count := &ir.Var{Name: "n", Type: m.run.Body.Params[0].Type}
	w, params, _ := m.methodWriter(append([]*ir.Var{count}, m.inputs...))
	doc := "takes n steps, or as many as succeed."
	if len(m.inputs) > 0 {
		doc = "takes n steps with the same inputs, or as many as succeed."
	}
	core := m.core()
	m.declare("Run", doc).Params(params...).Error().Block(m.unthreaded(jen.Return(core.method("Run", w.use(count), m.packed(w.all(m.inputs))).code))...)
	m.declare("Steps", "returns how many steps have led to the state.").Params().Int64().Block(returning(core.dot("Steps"))...)
	m.declare("Snapshot", "records the state. It copies no array: the steps that follow keep their writes apart.").
		Params().Id(snapshotName).Block(m.unthreaded(jen.Return(jen.Id(snapshotName).Values(core.method("Snapshot").code)))...)
	m.declare("Restore", "returns to a snapshot, and to its count of steps.").
		Params(jen.Id("snapshot").Id(snapshotName)).Error().Block(m.unthreaded(jen.Return(core.method("Restore", ident("snapshot").dot("core")).code))...)
	m.declare("State", "returns the state, which later steps leave as it is. It costs what Snapshot does.").
		Params().Add(m.outerType(m.state)).Block(m.unthreaded(jen.Return(toOuter(core.method("Snapshot").method("State"), m.state).code))...)
	if m.binds(m.step) {
		m.declare("Bind", "gives the steps that follow the Go functions for what the spec leaves uninterpreted.").
			Params(m.bindingsReceiver()).Block(jen.Id(m.receiver).Dot("bound").Op("=").Add(m.throughTape(core.dot("Tape"))))
	}
}

// declareReaders declares a method for each field of the state that is a scalar or an array of scalars.
func (m *stepper) declareReaders() {
	if m.state.Kind != types.Record || m.state.Notation != types.Plain {
		return
	}
	for i, f := range m.state.Fields {
		inEither := func(read func(x expr, t *types.Type) []jen.Code) (body []jen.Code) {
			part := func(form string, t *types.Type) []jen.Code {
				return read(m.fieldOf(m.core().dot(form), t, i), t.Fields[i].Type)
			}
			if m.words != nil {
				body = append(body, jen.If(m.core().dot("InWords").code).Block(part("Words", m.words)...))
			}
			return append(body, part("Exact", m.state)...)
		}
		switch t := f.Type; {
		case t.Scalar():
			m.declare(Exported(f.Name), "returns the field "+f.Name+" of the state.").Params().Add(m.outerType(t)).
				Block(inEither(func(x expr, from *types.Type) []jen.Code { return returning(toOuter(m.converted(x, from, t), t)) })...)
		case m.program.Tables[t] && hasOneIndex(t) && !t.Result.Contains(m.program.Markable):
			index, indexType := ident("index"), jen.Int64()
			read := func(x expr, _ *types.Type) expr { return x.method("At", index) }
			if domain := t.Params[0]; domain.Kind != types.Number {
				index, indexType = m.ordinal(index, domain), m.goType(domain)
			} else if isVector(domain) {
				indexType = m.outerType(domain)
				read = func(x expr, from *types.Type) expr { return m.cellAtVector(x, from, index, domain) }
			}
			m.declare(Exported(f.Name), "returns a cell of the field "+f.Name+" of the state.").Params(jen.Id("index").Add(indexType)).Params(m.cellType(t.Result), jen.Error()).
				Block(inEither(func(x expr, from *types.Type) []jen.Code {
					cell := ident("cell")
					if m.converts(from) && from != t {
						cell = toCell(m.converted(fromCell(cell, from.Result), from.Result, t.Result), t.Result)
					}
					return []jen.Code{jen.List(jen.Id("cell"), jen.Err()).Op(":=").Add(read(x, from).code), jen.Return(cell.code, jen.Err())}
				})...)
		}
	}
}

// cellAtVector is At for the table x, of type t, and a bit vector from Go code. Such a table does not know its domain.
func (m *stepper) cellAtVector(x expr, t *types.Type, index expr, domain *types.Type) expr {
	index = fromOuter(index, domain)
	cell := x.method("Get", index, text(""))
	if !domain.Word() {
		cell = x.method("GetNum", m.represent(index, storageOf(domain), inNum), text(""))
	}
	return call(jen.Func().Params().Add(orError(m.cellType(t.Result))).Block(
		m.recovery(), m.validate(index, domain, text("")), jen.Return(cell.code, jen.Nil())))
}

// code returns the fields of the machine.Code.
func (m *stepper) code(constants []*ir.Func) []jen.Code {
	x, site := ident("x"), m.site(m.step.Pos)
	taking := func(t *types.Type) *jen.Statement { return jen.Func().Params(jen.Id("x").Add(m.goType(t))) }

	state, inputs := m.writer(m.step), m.writer(m.step)
	state.values[m.step.Body.Params[0]] = x
	state.admit(m.step.Body.Params[:1], m.State, site)
	for i, input := range m.inputs {
		inputs.values[input] = ident("inputs").dot(m.inputFields[i])
	}
	inputs.admit(m.inputs, ir.Guard{Check: ir.None, Extents: m.Inputs}, site)

	fields := []jen.Code{
		field("Source", jen.Id(m.sourceName())),
		field("AdmitState", taking(m.state).Block(state.out...)),
		field("AdmitInputs", jen.Func().Params(jen.Id("inputs").Id(m.inputsType)).Block(inputs.out...)),
		field("Deliver", taking(m.state).Add(m.goType(m.state)).Block(returning(m.delivered(x, m.state))...)),
		field("Exact", m.form(m.step, m.run, m.state)),
	}
	if m.words != nil {
		fields = append(fields,
			field("Words", m.form(m.step.Words, m.run.Words, m.words)),
			field("ToWords", taking(m.state).Add(m.goType(m.words)).Block(returning(m.converted(x, m.state, m.words))...)),
			field("FromWords", taking(m.words).Add(m.goType(m.state)).Block(returning(m.converted(x, m.words, m.state))...)))
	}
	if len(constants) > 0 {
		fields = append(fields, field("Constants", jen.Func().Params().BlockFunc(func(g *jen.Group) {
			for _, f := range constants {
				g.Id("_").Op("=").Add(m.global(f).code)
			}
		})))
	}
	return append(fields, field("InPlace", jen.Lit(m.inPlace)), field("Logs", jen.Lit(m.logs())), field("Effects", jen.Lit(m.effects())))
}

// form returns the machine.Form whose states have the type t.
func (m *stepper) form(step, run *ir.Func, t *types.Type) jen.Code {
	x, state := ident("x"), jen.Id("x").Add(m.goType(t))
	calling := func(f *ir.Func, args ...expr) (body []jen.Code) {
		for i, input := range m.inputs {
			args = append(args, m.converted(ident("inputs").dot(m.inputFields[i]), input.Type, f.Body.Params[len(args)].Type))
		}
		if m.binds(f) {
			body = append(body, jen.Add(bound.code).Op(":=").Id("inputs").Dot("bound"))
		}
		return append(body, jen.Return(m.converted(m.callGround(nil, f, args), f.Result, t).code))
	}
	var own []jen.Code
	m.eachArray(x, t, func(array expr, _ *types.Type) {
		own = append(own, jen.Id("cells").Op("+=").Add(m.rt("machine", "Own").Call(unary("&", array).code)))
	})
	inputs := jen.Id("inputs").Id(m.inputsType)
	return lines(m.rt("machine", "Form").Types(m.goType(t), jen.Id(m.inputsType)), []jen.Code{
		field("Step", jen.Func().Params(state, inputs).Add(m.goType(t)).Block(calling(step, x)...)),
		field("Run", jen.Func().Params(jen.Id("count").Int64(), state, inputs).Add(m.goType(t)).Block(calling(run, ident("count"), x)...)),
		field("Share", jen.Func().Params(state).Block(m.share(x, t))),
		field("Own", jen.Func().Params(state).Params(jen.Id("_").Add(m.goType(t)), jen.Id("cells").Int64()).Block(append(own, jen.Return(x.code, jen.Id("cells")))...)),
	})
}
