package interp_test

import (
	"testing"

	"pvsgo/parser/source"
	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
	"pvsgo/translate/interp"
	"pvsgo/translate/ir"
)

var nowhere source.Pos

func ints(n int) (vars []*ir.Var) {
	for range n {
		vars = append(vars, &ir.Var{Type: types.Int})
	}
	return vars
}

// swapStatements is how many statements one round of swapLoop runs.
const swapStatements = 7

// swapLoop returns a function that does (a, b) := (b, a + 1) n times from (0, 0), and gives 10a + b.
// The Continue swaps its operands, and skips a statement after its If.
func swapLoop() *ir.Func {
	body, loop, again := &ir.Block{Params: ints(1)}, &ir.Block{Params: ints(3)}, &ir.Block{}
	n, a, b := loop.Params[0], loop.Params[1], loop.Params[2]
	more := loop.Emit(nowhere, ir.Less, types.Boolean, loop.Int(nowhere, types.Int, 0), n)
	one := again.Int(nowhere, types.Int, 1)
	next := []*ir.Var{again.Emit(nowhere, ir.Sub, types.Int, n, one), b, again.Emit(nowhere, ir.Add, types.Int, a, one)}
	again.Stmts = append(again.Stmts, &ir.Stmt{Op: ir.Continue, Args: next})
	loop.Stmts = append(loop.Stmts, &ir.Stmt{Op: ir.If, Args: []*ir.Var{more}, Blocks: []*ir.Block{again, {}}})
	loop.Results = []*ir.Var{loop.Emit(nowhere, ir.Mul, types.Int, a, loop.Int(nowhere, types.Int, 10)), b}

	zero, results := body.Int(nowhere, types.Int, 0), ints(2)
	body.Stmts = append(body.Stmts, &ir.Stmt{Op: ir.Loop, Dsts: results, Args: []*ir.Var{body.Params[0], zero, zero}, Blocks: []*ir.Block{loop}})
	body.Results = []*ir.Var{body.Emit(nowhere, ir.Add, types.Int, results...)}
	return &ir.Func{Name: "swaps", Body: body, Result: types.Int}
}

func newMachine() *interp.Machine { return interp.New(&ir.Program{}, sym.New(sym.Options{})) }

func TestLoop(t *testing.T) {
	if v, err := newMachine().Call(swapLoop(), 0, value.Int(5)); v != value.Int(23) || err != nil {
		t.Errorf("got %v, %v; want 23", v, err)
	}
	if v, err := newMachine().Call(swapLoop(), 0, value.Symbol("n", types.Int)); err == nil {
		t.Errorf("a ground loop on an unknown gives %v", v)
	}
}

func TestUpdateInPlaceSparesArgumentsAndSharedTables(t *testing.T) {
	array := &types.Type{Kind: types.Func, Params: []*types.Type{types.Int}, Result: types.Int}
	body := &ir.Block{Params: []*ir.Var{{Type: array}}}
	zero := body.Int(nowhere, types.Int, 0)
	set := func(f *ir.Var, v int64) *ir.Var {
		return body.Append(&ir.Stmt{Op: ir.Update, InPlace: true, Args: []*ir.Var{f, zero, body.Int(nowhere, types.Int, v)}}, array)
	}
	kept := set(set(body.Params[0], 1), 2)
	body.Stmts = append(body.Stmts, &ir.Stmt{Op: ir.Share, Args: []*ir.Var{kept}})
	body.Results = []*ir.Var{body.Emit(nowhere, ir.Record, &types.Type{Kind: types.Record, Notation: types.Tuple}, kept, set(kept, 3))}

	arg := value.Array(array, value.Int(0), value.Int(9))
	v, err := newMachine().Call(&ir.Func{Body: body}, 0, arg)
	if err != nil || v.String() != "([: 2, 9 :], [: 3, 9 :])" || arg.String() != "[: 0, 9 :]" {
		t.Errorf("got %v, %v, and the argument is %v", v, err, arg)
	}
}

func BenchmarkStatements(b *testing.B) {
	if _, err := newMachine().Call(swapLoop(), 0, value.Int(int64(b.N/swapStatements))); err != nil {
		b.Fatal(err)
	}
}
