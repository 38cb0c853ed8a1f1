package precompute

import (
	"math/big"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// The most cells that a constant array keeps. Those that are no scalars may each be large.
const (
	maxRememberedScalars = 1 << 20
	maxRememberedOthers  = 1 << 12
)

// remember makes f read its result from a constant that computes each cell once,
// when it is first read. That has a level of tables for each parameter.
func remember(p *ir.Program, f *ir.Func) {
	room := maxRememberedOthers
	if f.Result.Scalar() {
		room = maxRememberedScalars
	}
	params := f.Body.Params
	sizes := make([]int, len(params))
	for i, param := range params {
		if sizes[i] = sizeOf(param.Type, room); sizes[i] == 0 {
			return
		}
		room /= sizes[i]
	}
	if !f.Recursive() {
		readFromCells(p, f, sizes, ir.Remembers)
	}
}

// readFromCells moves the body of f into a constant, with these sizes and this kind of Lambda.
func readFromCells(p *ir.Program, f *ir.Func, sizes []int, kind int) {
	params := f.Body.Params
	body, result := f.Body, f.Result
	for i := len(params) - 1; i >= 0; i-- {
		index := params[i].Type
		t := &types.Type{Kind: types.Func, Params: []*types.Type{index}, Result: result, Text: "[" + index.Text + " -> " + result.Text + "]"}
		p.Tables[t] = true
		body.Params = params[i : i+1 : i+1]
		outer := &ir.Block{}
		end := func(n int64) *ir.Var { return outer.Int(f.Pos, types.Range(big.NewInt(n), big.NewInt(n)), n) }
		first := int64(0)
		if index.Kind == types.Number {
			first = index.Lo.Int64()
		}
		ends := []*ir.Var{end(first), end(int64(sizes[i] - 1))}
		lambda := &ir.Stmt{Op: ir.Lambda, Index: kind, Args: ends, Blocks: []*ir.Block{body}, Types: t.Params, Pos: f.Pos}
		outer.Results = []*ir.Var{outer.Append(lambda, t)}
		body, result = outer, t
	}
	constant := &ir.Func{Name: f.Name + "_cells", Pos: f.Pos, Body: body, Result: result}

	f.Body = &ir.Block{}
	cell := f.Body.Append(&ir.Stmt{Op: ir.Global, Func: constant, Pos: f.Pos}, result)
	for _, param := range params {
		index := &ir.Var{Name: param.Name, Type: param.Type}
		f.Body.Params = append(f.Body.Params, index)
		cell = f.Body.Emit(f.Pos, ir.Apply, cell.Type.Result, cell, index)
	}
	f.Body.Results = []*ir.Var{cell}
}
