// Package split keeps the Go compiler's time linear in the size of a spec. Go takes
// more than that over one function, so a long literal becomes text that is read at
// start-up, and a huge function is cut into parts that are functions of their own.
package split

import (
	"slices"
	"strconv"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/simplify"
)

const (
	maxWhole   = 1500 // statements in a function that is left whole; inlining stays below this
	partSize   = 128  // statements that make a part
	maxResults = 32   // values that a part may hand to what follows it
)

// Run rewrites f.
func Run(f *ir.Func) {
	if shortenLiterals(f.Body) {
		simplify.Sweep(f.Body)
	}
	if f.Body.Size() > maxWhole {
		c := &cutter{f: f, uses: f.Body.UseCounts()}
		c.block(f.Body)
		simplify.Sweep(f.Body)
	}
}

type cutter struct {
	f    *ir.Func
	uses map[*ir.Var]int // before any cut; 1 is still right after one
}

// A bulk describes some statements.
type bulk struct {
	size  int
	jumps bool // one restarts a loop that is not among them
	bound bool // one needs the frame of the function
}

func (k *bulk) add(other bulk) {
	k.size, k.jumps, k.bound = k.size+other.size, k.jumps || other.jumps, k.bound || other.bound
}

func (c *cutter) statement(s *ir.Stmt) (k bulk) {
	for _, inner := range s.Blocks {
		k.add(c.block(inner))
	}
	switch s.Op {
	case ir.Const:
		return k
	case ir.Continue:
		k.jumps = true
	case ir.Loop:
		k.jumps = false
	case ir.Settled, ir.Chain, ir.Hole, ir.Link, ir.Close:
		k.bound = true
	}
	k.size, k.bound = k.size+1, k.bound || s.Func == c.f
	return k
}

// block cuts the blocks in b, then b itself, and describes what is left.
func (c *cutter) block(b *ir.Block) (left bulk) {
	c.consLongLists(b)
	bulks := make([]bulk, len(b.Stmts))
	movable := func(i int) bool { return !bulks[i].jumps && !bulks[i].bound && b.Stmts[i].Op != ir.Fail }
	free := 0
	for i, s := range b.Stmts {
		bulks[i] = c.statement(s)
		if left.add(bulks[i]); movable(i) {
			free += bulks[i].size
		}
	}
	if free < partSize {
		return left
	}
	lastUse := lastUses(b)
	var out []*ir.Stmt
	var live []*ir.Var
	start, size := 0, 0
	for i, s := range b.Stmts {
		if !movable(i) {
			out, live, start, size = append(out, b.Stmts[start:i+1]...), nil, i+1, 0
			continue
		}
		if s.Op != ir.Const {
			live = append(live, s.Dsts...)
		}
		if size += bulks[i].size; size < partSize || len(live) > maxResults && i%maxResults != 0 && i+1 < len(b.Stmts) {
			continue
		}
		if live = slices.DeleteFunc(live, func(v *ir.Var) bool { return lastUse[v] <= i }); len(live) > 0 && len(live) <= maxResults {
			out = append(out, c.outline(b.Stmts[start:i+1], live)...)
			left.size += len(live) - size
			live, start, size = nil, i+1, 0
		}
	}
	b.Stmts = append(out, b.Stmts[start:]...)
	return left
}

// lastUses gives each variable the position of the last statement of b that uses it.
func lastUses(b *ir.Block) map[*ir.Var]int {
	last := map[*ir.Var]int{}
	for i := range b.Stmts {
		(&ir.Block{Stmts: b.Stmts[i : i+1]}).Uses(func(v *ir.Var) { last[v] = i })
	}
	for _, v := range b.Results {
		last[v] = len(b.Stmts)
	}
	return last
}

// outline moves stmts to a new function, and returns statements that define results by calling it.
func (c *cutter) outline(stmts []*ir.Stmt, results []*ir.Var) []*ir.Stmt {
	pos := results[0].Def.Pos
	caller, body := &ir.Block{}, &ir.Block{Stmts: slices.Clone(stmts), Results: results}
	for _, s := range stmts {
		if s.Op == ir.Const {
			caller.Stmts = append(caller.Stmts, s)
		}
	}
	var constants []*ir.Stmt
	for _, v := range body.Free() {
		if v.Is(ir.Const) {
			constants = append(constants, v.Def)
		} else {
			body.Params = append(body.Params, v)
		}
	}
	body.Stmts = append(constants, body.Stmts...)
	if len(results) > 1 {
		body.Results = []*ir.Var{body.Emit(pos, ir.Record, tupleOf(results), results...)}
	}
	part := &ir.Func{
		Name: c.f.Name + "_part", Pos: c.f.Pos, Library: c.f.Library, General: c.f.General, Part: true,
		Body: ir.Renaming{}.Clone(body), Result: body.Results[0].Type,
	}
	call := &ir.Stmt{Op: ir.Call, Func: part, Args: body.Params, Pos: pos, Effect: body.Has((*ir.Stmt).Acts)}
	whole := caller.Append(call, part.Result)
	for i, v := range results {
		if v.Def = call; len(results) > 1 {
			v.Def = &ir.Stmt{Op: ir.Field, Args: []*ir.Var{whole}, Index: i, Pos: pos}
			caller.Stmts = append(caller.Stmts, v.Def)
		}
		v.Def.Dsts = []*ir.Var{v}
	}
	return caller.Stmts
}

func tupleOf(vs []*ir.Var) *types.Type {
	t := &types.Type{Kind: types.Record, Notation: types.Tuple}
	separator := "["
	for i, v := range vs {
		t.Fields = append(t.Fields, types.Field{Name: strconv.Itoa(i + 1), Type: v.Type})
		t.Text, separator = t.Text+separator+v.Type.Text, ", "
	}
	t.Text += "]"
	return t
}
