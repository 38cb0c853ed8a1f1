// Package precompute turns functions over a few values into constant tables, as a
// person would for K(t) = nth(constants, t) or an S-box. A table of lists, or over several
// parameters, is filled when it is first read. A constant array that is too large or too
// costly for either keeps each of its cells as that is read.
package precompute

import (
	"math/big"
	"slices"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/represent"
)

// The budget for one function, and for the program. Past it, a function stays as it is.
const (
	maxCells        = 1024
	maxStepsPerCell = 20_000
	maxCellsInAll   = 16 * maxCells
)

// Run tabulates those of funcs, which belong to p, that loop to find a scalar from one of few values.
func Run(p *ir.Program, funcs []*ir.Func) {
	machine := interp.Pure(sym.Options{Ground: true})
	loops := map[*ir.Func]bool{}
	budget := maxCellsInAll
	for _, f := range funcs {
		loops[f] = f.Body.Has(func(s *ir.Stmt) bool { return s.Op == ir.Loop || s.Op == ir.Call && (s.Func == f || loops[s.Func]) })
		if f.General || len(f.Body.Params) == 0 || f.Body.Has((*ir.Stmt).Acts) || slices.Contains(p.Entries, f) {
			continue
		}
		if size := sizeOf(f.Body.Params[0].Type, maxCells); loops[f] && len(f.Body.Params) == 1 && f.Result.Scalar() && size > 0 && size <= budget {
			budget -= size
			if cells := evaluate(machine, f, size); cells != nil {
				lookUp(p, f, cells)
				loops[f] = false
				continue
			}
		}
		if sizes, cells := fillable(f); loops[f] && cells > 0 && cells <= budget {
			if budget -= cells; alwaysQuick(machine, f, sizes) {
				readFromCells(p, f, sizes, ir.Fills)
				loops[f] = false
				continue
			}
		}
		if f.Array && (loops[f] || f.Result.Contains(func(t *types.Type) bool { return p.Tables[t] })) {
			remember(p, f)
		}
	}
}

// sizeOf returns how many indexes from 0 cover t, or 0 if that is more than limit.
func sizeOf(t *types.Type, limit int) int {
	switch {
	case t.Kind == types.Enum && len(t.Constructors) <= limit:
		return len(t.Constructors)
	case t.Word() && t.Lo.Sign() >= 0 && t.Lo.Int64() <= 1 && t.Hi.Int64() < int64(limit) && t.Hi.Cmp(t.Lo) > 0:
		return int(t.Hi.Int64()) + 1
	}
	return 0
}

// argument returns the value of the domain for cell i. A cell below the domain is never read.
func argument(domain *types.Type, i int) value.Value {
	if domain.Kind == types.Enum {
		return value.Enum(domain, i)
	}
	return value.Int(max(int64(i), domain.Lo.Int64()))
}

func evaluate(machine *interp.Machine, f *ir.Func, size int) (cells []value.Value) {
	for i := range size {
		v, err := machine.Call(f, maxStepsPerCell, argument(f.Body.Params[0].Type, i))
		if err != nil {
			return nil
		}
		cells = append(cells, v)
	}
	return cells
}

// lookUp makes f read its result from a constant with these cells.
func lookUp(p *ir.Program, f *ir.Func, cells []value.Value) {
	param := f.Body.Params[0]
	index := param.Type
	if index.Kind == types.Number {
		index = types.Range(new(big.Int), index.Hi)
	}
	t := &types.Type{Kind: types.Func, Params: []*types.Type{index}, Text: "[" + index.Text + " -> " + f.Result.Text + "]"}
	constant := &ir.Func{Name: f.Name + "_table", Pos: f.Pos, Library: f.Library, Body: &ir.Block{}, Result: t}
	var items []*ir.Var
	for i, cell := range cells {
		items = append(items, Literal(constant.Body, cell, f.Result))
		if i == 0 || f.Result.Kind != types.Number {
			t.Result = items[i].Type
		} else {
			t.Result = represent.Hull(t.Result, items[i].Type)
		}
	}
	constant.Body.Results = []*ir.Var{constant.Body.Emit(f.Pos, ir.Array, t, items...)}
	p.Tables[t] = true

	f.Body = &ir.Block{Params: f.Body.Params}
	table := f.Body.Append(&ir.Stmt{Op: ir.Global, Func: constant, Pos: f.Pos}, t)
	f.Body.Results = []*ir.Var{f.Body.Emit(f.Pos, ir.Apply, t.Result, table, param)}
}

// Literal adds to b the statements that build v, a known value of type t.
func Literal(b *ir.Block, v value.Value, t *types.Type) *ir.Var {
	s := &ir.Stmt{}
	switch t.Kind {
	case types.Number:
		s.Op, s.Number = ir.Const, v.Num().Rat()
		t = represent.ConstType(s)
	case types.Record:
		s.Op = ir.Record
		for i, f := range t.Fields {
			s.Args = append(s.Args, Literal(b, v.Field(i), f.Type))
		}
	case types.Data:
		s.Op, s.Index = ir.Construct, v.Tag()
		for i, field := range t.Constructors[s.Index].Fields {
			s.Args = append(s.Args, Literal(b, v.Arg(i), t.Fields[field].Type))
		}
	default:
		return b.Int(s.Pos, t, int64(v.Tag()))
	}
	return b.Append(s, t)
}
