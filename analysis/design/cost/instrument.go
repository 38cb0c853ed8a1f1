// Each step is a probe at the start of a function, a closure or a loop's body, put there before any pass
// runs. A probe is an effect, so no pass drops, repeats or moves one, and no table remembers a closure's values.
// The input runs on its own copy of the functions, so even a cell of it that is computed late is not counted.

package cost

import (
	"math/big"
	"slices"

	"pvsgo/analysis/design/cost/kernel"
	"pvsgo/parser/source"
	"pvsgo/runtime/host"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/lower"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

// A definition is what steps are charged to. All its instances are one.
type definition struct {
	name    string
	pos     source.Pos
	library bool
}

// program returns a program whose entry takes the size, and the definitions that its probes refer to.
func (in *Input) program() (p *ir.Program, definitions []definition, err error) {
	// Ownership only spares copies. The other optional passes replace calls, or run them while compiling.
	skip := slices.DeleteFunc(passes.Optional(), func(name string) bool { return name == "ownership" })
	p, err = in.spec.Build(passes.Options{Mode: passes.Ground, Skip: skip}, false, func(l *lower.Lowerer) {
		f := in.function
		subject := l.Routine(f.Name, f.Params, f.Body, nil)
		var aids []*ir.Func
		for i, arg := range in.args {
			aids = append(aids, l.Routine("input", []*typed.Var{in.size}, arg, in.typeOf(i)))
		}
		aids = ir.CloneAll(append(aids, l.Reader(f.Params, f.Body.Type())))
		for _, aid := range ir.Reachable(aids...) {
			probeSteps(aid.Body, kernel.Uncounted)
		}
		definitions = instrument(subject)
		l.Enter(entry(subject, aids[:len(in.args)], aids[len(in.args)]))
	})
	return p, definitions, err
}

// entry returns the function of the size that makes each argument, calls subject, and reads its result.
func entry(subject *ir.Func, makers []*ir.Func, reader *ir.Func) *ir.Func {
	body := &ir.Block{Params: ir.Like(makers[0].Body.Params, nil)}
	call := func(f *ir.Func, args ...*ir.Var) *ir.Var {
		return body.Append(&ir.Stmt{Op: ir.Call, Func: f, Args: slices.Clone(args), Pos: subject.Pos}, f.Result)
	}
	var args []*ir.Var
	for _, maker := range makers {
		args = append(args, call(maker, body.Params...))
	}
	body.Results = []*ir.Var{call(reader, append(args, call(subject, args...))...)}
	return &ir.Func{Name: "measure", Pos: subject.Pos, Body: body, Result: types.Boolean}
}

// instrument counts the steps of all that subject reaches. Subject only stands for the call, and takes no step itself.
func instrument(subject *ir.Func) (definitions []definition) {
	spellOutEqualities(subject)
	indexes, constants := map[definition]int{}, map[*ir.Func]bool{}
	funcs := ir.Reachable(subject)
	for _, f := range funcs {
		d := definition{f.Name, f.Pos, f.Library}
		if _, known := indexes[d]; !known {
			indexes[d], definitions = len(definitions), append(definitions, d)
		}
		if f == subject {
			probeNested(f.Body, indexes[d])
		} else {
			probeSteps(f.Body, indexes[d])
		}
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Global {
				constants[s.Func] = true
			}
		})
	}
	// A constant is computed once, so only the first size to reach it would pay.
	for f := range constants {
		f.Body.Stmts = slices.Concat(probe(kernel.Pause), f.Body.Stmts, probe(kernel.Resume))
	}
	return definitions
}

func probeSteps(body *ir.Block, index int) {
	probeNested(body, index)
	body.Stmts = append(probe(index), body.Stmts...)
}

func probeNested(body *ir.Block, index int) {
	body.Walk(func(s *ir.Stmt) {
		if s.Op == ir.Lambda || s.Op == ir.Loop {
			s.Blocks[0].Stmts = append(probe(index), s.Blocks[0].Stmts...)
		}
	})
}

func probe(operand int) []*ir.Stmt {
	var b ir.Block
	n := big.NewInt(int64(operand))
	b.Append(&ir.Stmt{
		Op: ir.Host, Text: host.ProbeName, Effect: true, Symbol: &ir.Symbol{Text: host.ProbeName, Type: types.Boolean},
		Args: []*ir.Var{b.Int(source.Pos{}, types.Range(n, n), n.Int64())},
	}, types.Boolean)
	return b.Stmts
}
