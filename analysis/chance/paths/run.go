package paths

import (
	"cmp"
	"errors"

	"pvsgo/parser/source"
	"pvsgo/runtime/decide"
	"pvsgo/runtime/logic"
	"pvsgo/runtime/sample"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
)

// maxSteps bounds one run, on unknowns or at a point.
const maxSteps = 50_000_000

// A runner is what running a function at points keeps between them.
type runner struct {
	machine   *interp.Machine
	constants map[*value.Term]value.Value
}

// at returns a machine in which the constants have their values in point.
func (f *Function) at(point []value.Value) *interp.Machine {
	var elements []value.Value // each symbol in these is its own member of an uninterpreted type
	for i, in := range f.Inputs {
		if in.Constant {
			f.machine = nil // it remembers the definitions that depend on this
		}
		if !in.Type.Scalar() {
			value.Share(point[i])
			if in.Type.Contains(func(t *types.Type) bool { return t.Kind == types.Opaque }) {
				f.machine, elements = nil, append(elements, sym.New(sym.Options{}).Normal(point[i]))
			}
		}
	}
	if f.machine != nil {
		return f.machine
	}
	f.constants = map[*value.Term]value.Value{}
	for i, in := range f.Inputs {
		if in.Constant {
			f.constants[in.Symbol.Whole().Term()] = point[i]
		}
	}
	c := sym.New(sym.Options{Strategy: decide.Assert(), Interpret: f.interpret})
	sample.AssumeDistinct(c, logic.SymbolsIn(elements...))
	f.machine = interp.New(f.program, c)
	return f.machine
}

func (r *runner) interpret(symbol value.Value) value.Value {
	if v, ok := r.constants[symbol.Whole().Term()]; ok {
		return v
	}
	return sample.Interpret(symbol)
}

// Run returns the normal value of f at a point, or the fault that it ends in.
func (f *Function) Run(point []value.Value) (value.Value, error) {
	v, err := f.at(point).Call(f.entry, maxSteps, f.arguments(point)...)
	return v, f.locate(err)
}

// Admits reports whether a point, whose values are within the bounds of their types, is known to be in the domain.
func (f *Function) Admits(point []value.Value) bool {
	unmet, err := f.constraints(f.at(point), point)
	return err == nil && len(unmet) == 0
}

// Trace is Run, and also tells which branches the run took.
func (f *Function) Trace(point []value.Value) (taken []*Branch, result value.Value, err error) {
	t := tracer{Function: f}
	result, err = t.run(point, maxSteps)
	return t.taken, result, err
}

// A tracer is the interp.Guide of a run at a point.
type tracer struct {
	*Function
	taken  []*Branch
	enough func(taken []*Branch) bool // if set, tells when to stop with errEnough
}

var errEnough = errors.New("the run was stopped")

func (t *tracer) run(point []value.Value, steps int) (result value.Value, err error) {
	defer func() {
		if raised := recover(); raised == errEnough {
			err = errEnough
		} else if raised != nil {
			panic(raised)
		}
	}()
	result, err = t.at(point).Follow(t, t.entry, steps, t.arguments(point)...)
	return result, t.locate(err)
}

func (*tracer) Begin(c *sym.Context)                             { c.BeginTrunk() }
func (*tracer) Enter(*sym.Context, *ir.Func, func() value.Value) {}
func (*tracer) Leave(*ir.Func)                                   {}

func (t *tracer) Choose(c *sym.Context, s *ir.Stmt, x value.Value) (block int, chosen bool) {
	if guard, exact := c.Guard(); exact && guard.IsTrue() {
		for block := range s.Blocks {
			if c.Decide(leadsTo(s, x, block)) == sym.True {
				if t.taken = append(t.taken, t.branches[s.Decision][block]); t.enough != nil && t.enough(t.taken) {
					panic(errEnough)
				}
				return block, true
			}
		}
	}
	return 0, false
}

// leadsTo returns whether the If or Switch s runs this block when its operand is x.
func leadsTo(s *ir.Stmt, x value.Value, block int) value.Value {
	if s.Op == ir.If && block == 0 {
		return x
	} else if s.Op == ir.If {
		return value.Not(x)
	}
	cond := value.False
	for _, tag := range s.Cases[block] {
		cond = value.Or(cond, value.Is(x, tag))
	}
	return cond
}

func comparePlaces(a, b source.Pos) int {
	return cmp.Or(cmp.Compare(a.Filename(), b.Filename()), cmp.Compare(a.Offset, b.Offset))
}
