package control

// A tracer runs one step of a loop, through calls and closures, on flows instead of values.
//
// Vocabulary:
//
//   - A part is a parameter of the loop, or a field within one, that is no record and no function.
//   - A flow tells which parts a value is computed from.
//   - A value is fetched by a part if it is computed from a cell that the part indexes.

import (
	"slices"
	"strconv"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

const (
	maxParts      = 256     // any others count as data
	maxStatements = 200_000 // after so many, calls are no longer followed
)

type set [maxParts / 64]uint64

func (s set) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

func (s set) with(i int) set {
	s[i/64] |= 1 << (i % 64)
	return s
}

func (s set) union(other set) set {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

type part struct {
	path    []int
	typ     *types.Type
	indexes bool // some function is applied to it
	// The constants and tags that it, or a value that it fetches, is tested for.
	cases, fetchedCases map[string]bool
}

// A flow does not change once it is built.
type flow struct {
	direct, fetched set
	fields          []*flow // of a record, if they are known apart
	advanced        bool    // it is a sum or an accessor's value, whichever branches were taken
}

func (f *flow) field(i int) *flow {
	if f.fields == nil {
		return f
	}
	return f.fields[i]
}

// blend returns the flow of a value that is computed from all of these.
func blend(flows ...*flow) *flow {
	all := &flow{}
	for _, f := range flows {
		all.direct, all.fetched = all.direct.union(f.direct), all.fetched.union(f.fetched)
	}
	return all
}

func record(fields []*flow) *flow {
	f := blend(fields...)
	f.fields = fields
	return f
}

// either returns the flow of a value that is a or b. A nil a stands for no value.
func either(a, b *flow) *flow {
	if a == nil || a == b {
		return b
	}
	fields := make([]*flow, max(len(a.fields), len(b.fields)))
	if len(fields) == 0 {
		f := blend(a, b)
		f.advanced = a.advanced && b.advanced
		return f
	}
	for i := range fields {
		fields[i] = either(a.field(i), b.field(i))
	}
	return record(fields)
}

type tracer struct {
	lambdas    map[*types.Type][]*ir.Block // a closure may be any LAMBDA of its type
	parts      []*part
	flows      map[*ir.Var]*flow // in the latest run of each statement
	running    map[*ir.Block]bool
	statements int
}

func newTracer(lambdas map[*types.Type][]*ir.Block) *tracer {
	return &tracer{lambdas: lambdas, flows: map[*ir.Var]*flow{}, running: map[*ir.Block]bool{}}
}

// divide adds the parts of the value of type typ at path, and returns its flow.
func (t *tracer) divide(typ *types.Type, path []int) *flow {
	switch {
	case typ.Kind == types.Record:
		var fields []*flow
		for i, f := range typ.Fields {
			fields = append(fields, t.divide(f.Type, append(slices.Clone(path), i)))
		}
		return record(fields)
	case typ.Kind == types.Func || len(t.parts) == maxParts:
		return &flow{}
	}
	t.parts = append(t.parts, &part{path: path, typ: typ, cases: map[string]bool{}, fetchedCases: map[string]bool{}})
	return &flow{direct: set{}.with(len(t.parts) - 1)}
}

func (t *tracer) of(v *ir.Var) *flow {
	if f := t.flows[v]; f != nil {
		return f
	}
	return &flow{}
}

func (t *tracer) call(body *ir.Block, args []*flow) *flow {
	if t.running[body] || t.statements > maxStatements {
		return blend(args...)
	}
	t.running[body] = true
	defer delete(t.running, body)
	for i, param := range body.Params {
		t.flows[param] = args[i]
	}
	return t.block(body)
}

func (t *tracer) block(b *ir.Block) *flow {
	t.statements += len(b.Stmts)
	for _, s := range b.Stmts {
		args := make([]*flow, len(s.Args))
		for i, v := range s.Args {
			args[i] = t.of(v)
		}
		t.flows[s.Dst()] = t.statement(s, args)
	}
	return t.of(b.Results[0])
}

func (t *tracer) statement(s *ir.Stmt, args []*flow) *flow {
	switch s.Op {
	case ir.Check:
		return args[0]
	case ir.Record:
		return record(args)
	case ir.Field:
		return args[0].field(s.Index)
	case ir.SetField:
		fields := make([]*flow, len(s.Dst().Type.Fields))
		for i := range fields {
			fields[i] = args[0].field(i)
		}
		fields[s.Index] = args[1]
		return record(fields)
	case ir.Add, ir.Sub, ir.Access:
		f := blend(args...)
		f.advanced = true
		return f
	case ir.Update:
		return &flow{}
	case ir.Apply:
		return t.apply(s.Args[0].Type, args[1:])
	case ir.Call:
		if s.Func.General {
			return t.call(s.Func.Body, args)
		}
	case ir.Is:
		t.test(args[0], strconv.Itoa(s.Index), true)
	case ir.Equal, ir.Less, ir.LessEq:
		for i, v := range s.Args {
			if k := v.Constant(); k != nil {
				t.test(args[1-i], k.RatString(), s.Op == ir.Equal)
			}
		}
	case ir.If, ir.Switch:
		return t.branch(s, args[0])
	}
	return blend(args...)
}

func (t *tracer) branch(s *ir.Stmt, subject *flow) (result *flow) {
	for i := range s.Cases {
		t.test(subject, strconv.Itoa(i), s.Args[0].Type.Kind == types.Enum)
	}
	for _, b := range s.Blocks {
		result = either(result, t.block(b))
	}
	if s.Dst().Type.Kind == types.Bool { // as AND and OR are
		return blend(subject, result)
	}
	return result
}

// test notes that a value is told apart from a constant, by equality if exact.
func (t *tracer) test(subject *flow, constant string, exact bool) {
	for i, p := range t.parts {
		if subject.fetched.has(i) {
			p.fetchedCases[constant] = true
		}
		if exact && subject.direct == (set{}).with(i) {
			p.cases[constant] = true
		}
	}
}

// apply takes a function of scalars for a table, and any other for a piece of the step.
func (t *tracer) apply(function *types.Type, args []*flow) (result *flow) {
	all := blend(args...)
	if !slices.ContainsFunc(function.Params, func(param *types.Type) bool { return !param.Scalar() }) {
		for i, p := range t.parts {
			p.indexes = p.indexes || all.direct.has(i)
		}
		return &flow{fetched: all.direct}
	}
	for _, body := range t.lambdas[function] {
		if !t.running[body] {
			result = either(result, t.call(body, args))
		}
	}
	if result == nil {
		return all
	}
	return result
}
