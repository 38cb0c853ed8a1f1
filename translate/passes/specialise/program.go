package specialise

import (
	"slices"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/precompute"
)

// maxSteps is what the interpreter may spend on one instruction; the first also computes the program.
const maxSteps = 2_000_000

// A slice is the part of a function that computes one variable, as it is when a
// machine's loop starts, made into a function of the program counter.
type slice struct {
	f       *ir.Func
	guessed bool // it depends on something that is not known, or that the loop changes
	failed  bool
}

func newSlice(m *machine, v *ir.Var) *slice {
	params := m.loop.Blocks[0].Params
	names := ir.Renaming{}
	body := &ir.Block{Params: names.Fresh(params[m.pc:m.pc+1], nil)}
	s := &slice{f: &ir.Func{Name: "fetch", Body: body, Result: v.Type}}
	var need func(v *ir.Var)
	need = func(v *ir.Var) {
		switch i := slices.Index(params, v); {
		case names[v] != nil || s.failed:
		case i >= 0:
			s.guessed = true
			need(m.loop.Args[i])
			names[v] = names[m.loop.Args[i]]
		case m.starts[v] != nil && (m.starts[v].Def == nil || !m.starts[v].Def.Effect):
			s.guessed = true
			need(m.starts[v])
			names[v] = names[m.starts[v]]
		case v.Def == nil && m.Likely != nil && v.Type == m.Likely.Result:
			s.guessed = true
			names[v] = body.Append(&ir.Stmt{Op: ir.Global, Func: m.Likely}, v.Type)
		case v.Def == nil && v.Type.Scalar():
			s.guessed = true
			names[v] = precompute.Literal(body, sample(v.Type), v.Type)
		case v.Def == nil || v.Def.Effect || slices.ContainsFunc(v.Def.Blocks, (*ir.Block).Continues) && v.Def.Op != ir.Loop:
			s.failed = true
		default:
			alone := &ir.Block{Stmts: []*ir.Stmt{v.Def}}
			for _, free := range alone.Free() {
				need(free)
			}
			body.Stmts = append(body.Stmts, names.Clone(alone).Stmts...)
		}
	}
	need(v)
	body.Results = []*ir.Var{names[v]}
	return s
}

// sample returns some value of the scalar type t.
func sample(t *types.Type) value.Value {
	switch {
	case t.Kind != types.Number:
		return value.Enum(t, 0)
	case t.Word():
		return value.Int(min(max(0, t.Lo.Int64()), t.Hi.Int64()))
	}
	return value.Int(1)
}

// A program is what a machine's fetches give at the start of its loop.
type program struct {
	fetches []*slice
	start   int64
	run     *interp.Machine
	tired   bool // a fetch ran out of steps, as the rest would
}

// readProgram returns the program of m, or nil if it cannot be found at compile time.
func readProgram(m *machine) *program {
	p := &program{run: interp.Pure(sym.Options{Ground: true})}
	for _, fetch := range m.fetches {
		s := newSlice(m, fetch.Dst())
		if s.failed {
			return nil
		}
		p.fetches = append(p.fetches, s)
	}
	p.start = m.loop.Blocks[0].Params[m.pc].Type.Lo.Int64()
	if first := newSlice(m, m.loop.Args[m.pc]); !first.failed {
		if v, ok := p.evaluate(first, p.start); ok {
			p.start, _ = v.Int64()
		}
	}
	return p
}

// foldCounts makes a constant of each of m's counts that is known at compile time.
func (p *program) foldCounts(m *machine) {
	for _, count := range m.counts {
		if s := newSlice(m, count.Dst()); !s.failed && !s.guessed {
			if v, err := p.run.Call(s.f, maxSteps, value.Int(p.start)); err == nil && v.Known() {
				*count = ir.Stmt{Op: ir.Const, Number: v.Num().Rat(), Dsts: count.Dsts, Pos: count.Pos}
			}
		}
	}
}

func (p *program) evaluate(s *slice, pc int64) (value.Value, bool) {
	if p.tired {
		return value.Value{}, false
	}
	v, err := p.run.Call(s.f, maxSteps, value.Int(pc))
	p.tired = err == interp.ErrSteps
	return v, err == nil && v.Known()
}

// at returns what each fetch gives at pc, or nil.
func (p *program) at(pc int64) (instruction []value.Value) {
	for _, s := range p.fetches {
		v, ok := p.evaluate(s, pc)
		if !ok {
			return nil
		}
		instruction = append(instruction, v)
	}
	return instruction
}
