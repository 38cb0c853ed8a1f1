package specialise

// A program that is a guess has to be compared with the one that is run. If the loop cannot
// write it, that is done once, before the loop. Each head gets a reserve: the fuel that it must
// have more than, which is more than there can be if one of its instructions differs.

import (
	"math"
	"math/big"
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/precompute"
)

// An expectation is what a cell of a table must hold, for a compiled instruction to be right.
type expectation struct {
	fetch            *ir.Stmt
	table            *ir.Var
	address, content value.Value
}

// met adds to b the test of e on a table.
func (e expectation) met(b *ir.Block, table *ir.Var) *ir.Var {
	t := table.Type
	cell := b.Emit(e.fetch.Pos, ir.Apply, t.Result, table, precompute.Literal(b, e.address, t.Params[0]))
	return b.Emit(e.fetch.Pos, ir.Equal, types.Boolean, cell, precompute.Literal(b, e.content, t.Result))
}

// expectEarly notes that the fetch must give v at pc, and reports whether that will be tested before the loop.
func (u *unroller) expectEarly(fetch *ir.Stmt, pc int64, v value.Value) bool {
	body, fuel := u.loop.Blocks[0], u.fuel()
	if u.Likely == nil || !u.MayFault || fuel < 0 || fetch.Op != ir.Apply || !slices.Contains(body.Free(), fetch.Args[0]) {
		return false
	}
	if most := body.Params[fuel].Type.Hi; most == nil || !most.IsInt64() {
		return false
	}
	slice := newSlice(u.machine, fetch.Args[1])
	if slice.failed || slice.guessed {
		return false
	}
	address, known := u.program.evaluate(slice, pc)
	if known {
		u.expected[pc] = append(u.expected[pc], expectation{fetch, fetch.Args[0], address, v})
	}
	return known
}

// reserve adds to b what finds the reserve of a head whose longest run has this length.
func (u *unroller) reserve(b *ir.Block, length int, expected []expectation) *ir.Var {
	pos, least := u.loop.Pos, int64(length-1)
	result := []*ir.Var{{Name: "reserve", Type: types.Range(big.NewInt(least), big.NewInt(math.MaxInt64))}}
	yielding := func(n int64) *ir.Block {
		way := &ir.Block{}
		way.Results = []*ir.Var{precompute.Literal(way, value.Int(n), types.Int)}
		return way
	}
	choice := func(test *ir.Block, holds *ir.Var, then *ir.Block) *ir.Block {
		return test.End(&ir.Stmt{Op: ir.If, Args: []*ir.Var{holds}, Blocks: []*ir.Block{then, yielding(math.MaxInt64)}, Pos: pos}, result)
	}
	rest := yielding(least)
	for _, e := range slices.Backward(expected) {
		test := &ir.Block{}
		rest = choice(test, e.met(test, e.table), rest)
	}
	// A run that is shorter than the program would not repay the comparison.
	size := precompute.Literal(b, value.Int(int64(len(u.steps))), types.Int)
	return choice(b, b.Emit(pos, ir.Less, types.Boolean, size, u.loop.Args[u.fuel()]), rest).Results[0]
}

// insertBefore puts stmts in front of s, which is somewhere in b.
func insertBefore(b *ir.Block, s *ir.Stmt, stmts []*ir.Stmt) {
	if at := slices.Index(b.Stmts, s); at >= 0 {
		b.Stmts = slices.Insert(slices.Clip(b.Stmts), at, stmts...)
		return
	}
	for _, other := range b.Stmts {
		for _, inner := range other.Blocks {
			insertBefore(inner, s, stmts)
		}
	}
}
