package paths

import (
	"errors"
	"fmt"
	"slices"

	"pvsgo/parser/source"
	"pvsgo/runtime/fault"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
)

// A Function is a definition that is ready to be run, on unknowns or at points. It is for one goroutine at a time.
type Function struct {
	Name     string
	Spec     *translate.Spec
	Inputs   []Input
	Result   *types.Type
	Branches []*Branch // of every decision that its code may reach, in the order of the source
	// Domain is what the inputs' types and the axioms say beyond constant bounds: a conjunction of normal terms.
	Domain []value.Value
	// SpareCells is whether an input has cells outside its domain, so that several points are one input.
	SpareCells bool

	callable translate.Callable
	program  *ir.Program
	entry    *ir.Func
	admits   *ir.Func   // of the parameters; nil if their types say no more than their bounds
	axioms   []*ir.Func // that bear on the constants
	branches map[*ir.Decision][]*Branch
	runner
}

// Open prepares the function that text denotes: a name, or any expression of a function type.
func Open(spec *translate.Spec, text string) (*Function, error) {
	callable, err := spec.Callable(text)
	if err != nil {
		return nil, err
	}
	f := &Function{Name: callable.Name, Spec: spec, callable: callable}
	var lowerer *lower.Lowerer
	f.program, err = spec.Build(passes.Options{Mode: passes.General, AsWritten: true}, true, func(l *lower.Lowerer) {
		lowerer = l
		l.MarkDecisions()
		l.Enter(f.Lower(l))
		if params := callable.Params; len(params) > 0 {
			if admits := l.WrittenMembership(params); admits != nil {
				l.Enter(admits)
			}
		}
		f.Result = l.Written(callable.Body.Type())
		for _, p := range callable.Params {
			f.Inputs = append(f.Inputs, Input{Name: p.Name, Type: l.Written(p.Type)})
			f.SpareCells = f.SpareCells || l.HasSpareCells(p.Type)
		}
	})
	if err != nil {
		return nil, err
	}
	if pos, found := ir.FirstUse(f.program.Entries, (*ir.Stmt).Worldly); found {
		return nil, source.Errorf(pos, "this uses files, input, commands, the environment, time or random numbers, but a path may depend only on the function's inputs")
	}
	if f.entry = f.program.Entries[0]; len(f.program.Entries) > 1 {
		f.admits = f.program.Entries[1]
	}
	f.findConstants(lowerer)
	f.nameInputs()
	f.findBranches()
	return f, f.findDomain()
}

// Lower returns the function's code, with a parameter for each input that is no constant, for a caller that compiles it.
func (f *Function) Lower(l *lower.Lowerer) *ir.Func {
	return l.Routine("subject", f.callable.Params, f.callable.Body, nil)
}

// findConstants adds the inputs that the code reaches, and those that axioms tie to them.
func (f *Function) findConstants(l *lower.Lowerer) {
	free := l.Uninterpreted()
	mentioned := func(roots ...*ir.Func) []*ir.Symbol {
		return slices.DeleteFunc(ir.Unknowns(roots...), func(s *ir.Symbol) bool { return !free[s] })
	}
	constants := mentioned(f.program.Entries...)
	isInput := func(s *ir.Symbol) bool { return slices.Contains(constants, s) }
	for before := -1; before < len(constants); {
		before = len(constants)
		for _, axiom := range f.program.Axioms {
			if symbols := mentioned(axiom.Func); !slices.Contains(f.axioms, axiom.Func) && slices.ContainsFunc(symbols, isInput) {
				f.axioms, constants = append(f.axioms, axiom.Func), append(constants, slices.DeleteFunc(symbols, isInput)...)
			}
		}
	}
	for _, s := range constants {
		f.Inputs = append(f.Inputs, Input{Name: s.Text, Type: s.Type, Constant: true})
		f.SpareCells = f.SpareCells || l.SymbolHasSpareCells(s)
	}
}

// nameInputs gives each input its symbol. A parameter gives way to any other input of its name.
func (f *Function) nameInputs() {
	taken := map[string]bool{}
	for i := range slices.Backward(f.Inputs) {
		in := &f.Inputs[i]
		for name, n := in.Name, 1; taken[in.Name] && !in.Constant; n++ {
			in.Name = fmt.Sprintf("%s_%d", name, n)
		}
		taken[in.Name], in.Symbol = true, value.Symbol(in.Name, in.Type)
	}
}

func (f *Function) findBranches() {
	type place struct{ decision, way string }
	shared := map[place]*Branch{}
	f.branches = map[*ir.Decision][]*Branch{}
	called := map[*ir.Func]bool{}
	var visit func(g *ir.Func)
	visit = func(g *ir.Func) {
		called[g] = true
		g.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Call && !called[s.Func] {
				visit(s.Func)
			}
			if d := s.Decision; d != nil && f.branches[d] == nil {
				for _, way := range d.Ways {
					// The rows of a TABLE share their columns' guards, so the first way's place tells them apart.
					at := place{d.Pos.String() + d.Ways[0].Pos.String(), way.Label}
					if shared[at] == nil {
						shared[at] = &Branch{Pos: d.Pos, Label: way.Label, Implicit: way.Implicit}
						f.Branches = append(f.Branches, shared[at])
					}
					f.branches[d] = append(f.branches[d], shared[at])
				}
			}
		})
	}
	visit(f.entry)
	slices.SortStableFunc(f.Branches, func(a, b *Branch) int { return comparePlaces(a.Pos, b.Pos) })
}

func (f *Function) symbols() []value.Value {
	symbols := make([]value.Value, len(f.Inputs))
	for i, in := range f.Inputs {
		symbols[i] = in.Symbol
	}
	return symbols
}

func (f *Function) arguments(point []value.Value) []value.Value {
	return point[:len(f.callable.Params)]
}

// constraints returns the value of each thing that the domain asks of a point.
func (f *Function) constraints(m *interp.Machine, point []value.Value) (all []value.Value, err error) {
	for _, test := range append(slices.Clone(f.axioms), f.admits) {
		if test != nil {
			holds, err := m.Call(test, maxSteps, point[:len(test.Body.Params)]...)
			if err != nil {
				return nil, f.locate(err)
			}
			all = append(all, conjuncts(holds)...)
		}
	}
	return all, nil
}

func (f *Function) findDomain() (err error) {
	f.Domain, err = f.constraints(interp.New(f.program, sym.New(sym.Options{})), f.symbols())
	f.Domain = slices.DeleteFunc(f.Domain, func(cond value.Value) bool { // every point is rational
		return cond.Op() == value.OpApply && cond.Term().Args()[0].String() == "rational_pred"
	})
	return err
}

// locate gives a fault its line of source.
func (f *Function) locate(err error) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		return f.program.Source().Locate(failure)
	}
	return err
}

func conjuncts(cond value.Value) []value.Value {
	switch {
	case cond.IsTrue():
		return nil
	case cond.Op() == value.OpAnd:
		args := cond.Term().Args()
		return append(conjuncts(args[0]), conjuncts(args[1])...)
	}
	return []value.Value{cond}
}
