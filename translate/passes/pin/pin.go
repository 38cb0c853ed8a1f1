// Package pin lets an inner loop use the cells of its tables directly.
//
// A read or a write of a table has a slow path, whose call costs a loop its registers
// even when it is never taken. A table that is flat, and unshared if it is written,
// stays so through a loop that only reads and overwrites its cells. Such a loop gets a
// second copy with plain loads and stores, which runs once a test finds its tables in
// that state. The pass follows ownership, since it must see every Share.
package pin

import (
	"slices"

	"pvsgo/runtime/table"
	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
	"pvsgo/translate/passes/simplify"
)

// maxCopied is the size of the largest loop that is written twice.
const maxCopied = 500

// Run pins the tables of the innermost loops of funcs, which belong to p.
func Run(p *ir.Program, funcs []*ir.Func) {
	dense := denseTables(p)
	for _, f := range funcs {
		var loops []*ir.Stmt
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op == ir.Loop && !f.General && !s.Blocks[0].Has(func(s *ir.Stmt) bool { return s.Op == ir.Loop }) {
				loops = append(loops, s)
			}
		})
		pinned := false
		for _, loop := range loops {
			hoistLiterals(f.Body, loop.Blocks[0], dense)
		}
		for _, loop := range loops {
			pinned = pinLoop(loop, dense) || pinned
		}
		if pinned {
			markStores(f.Body)
			simplify.Sweep(f.Body)
		}
	}
}

// hoistLiterals moves the constant tables that b names to the start of body, where a test can see them.
func hoistLiterals(body, b *ir.Block, dense map[*types.Type]bool) {
	b.Stmts = slices.DeleteFunc(b.Stmts, func(s *ir.Stmt) bool {
		for _, inner := range s.Blocks {
			hoistLiterals(body, inner, dense)
		}
		literal := s.Op == ir.Global && dense[s.Dst().Type] && s.Func.Literal()
		if literal {
			body.Stmts = slices.Insert(slices.Clip(body.Stmts), 0, s)
		}
		return literal
	})
}

// denseTables finds the tables whose indexes run from 0, as far as their makers show.
func denseTables(p *ir.Program) map[*types.Type]bool {
	dense := map[*types.Type]bool{}
	for t, is := range p.Tables {
		dense[t] = is && len(t.Params) == 1 && t.Params[0].Scalar()
	}
	for _, f := range p.Funcs() {
		f.Body.Walk(func(s *ir.Stmt) {
			if s.Op != ir.Lambda {
				return
			}
			if len(s.Args) == 0 || s.Args[0].Constant() == nil || s.Args[0].Constant().Sign() != 0 {
				dense[s.Dst().Type] = false
			} else if hi := s.Args[1].Constant(); hi != nil && (!hi.Num().IsInt64() || hi.Num().Int64() >= table.MaxTabulated) {
				dense[s.Dst().Type] = false
			}
		})
	}
	return dense
}

func pinLoop(loop *ir.Stmt, dense map[*types.Type]bool) bool {
	body := loop.Blocks[0]
	if !loop.Proved && body.Size() > maxCopied {
		return false
	}
	outer := body.Params
	fast := ir.Renaming{}.Clone(body)
	test := &ir.Stmt{Op: ir.Flat, Cases: [][]int{nil}, Pos: loop.Pos}
	tables := ir.Renaming{} // each version of a pinned table, to the table
	for i, param := range fast.Params {
		if !dense[param.Type] {
			continue
		}
		if versions := lineage(fast, i); versions != nil {
			for v := range versions {
				tables[v] = outer[i]
			}
			test.Cases[0] = append(test.Cases[0], len(test.Args))
			test.Args = append(test.Args, outer[i])
		}
	}
	for _, v := range fast.Free() {
		if dense[v.Type] && alwaysReads(fast, v) {
			tables[v], test.Args = v, append(test.Args, v)
		}
	}
	if len(test.Args) == 0 {
		return false
	}
	access(fast, tables)
	tables.Apply(fast)
	inner := &ir.Stmt{Op: ir.Loop, Args: slices.Clone(outer), Blocks: []*ir.Block{fast}, Pos: loop.Pos, Effect: loop.Effect}
	for _, jump := range fast.Jumps() { // the sweep then drops these parameters
		for i, param := range fast.Params {
			if tables[param] != nil {
				jump.Args[i] = param
			}
		}
	}
	otherwise := &ir.Block{Stmts: body.Stmts, Results: body.Results}
	if idle := idleCase(loop); idle != nil {
		otherwise = idle
	}
	versioned := &ir.Block{Params: outer}
	flat := versioned.Append(test, types.Boolean)
	ways := []*ir.Block{new(ir.Block).End(inner, loop.Dsts), otherwise}
	loop.Blocks[0] = versioned.End(&ir.Stmt{Op: ir.If, Args: []*ir.Var{flat}, Blocks: ways, Pos: loop.Pos, Effect: loop.Effect}, loop.Dsts)
	return true
}

// idleCase returns the block in which a compiled program takes no step, or nil. It
// yields more than the loop's parameters, since those that never change have been removed.
func idleCase(loop *ir.Stmt) *ir.Block {
	body := loop.Blocks[0]
	dispatch := body.Tail()
	if !loop.Proved || dispatch == nil || dispatch.Op != ir.Switch {
		return nil
	}
	idle := dispatch.Blocks[len(dispatch.Blocks)-1]
	if idle.Continues() || slices.ContainsFunc(idle.Free(), func(v *ir.Var) bool { return slices.Contains(body.Stmts, v.Def) }) {
		return nil
	}
	return idle
}

// inLoop visits the statements after which the loop whose body is b may continue.
func inLoop(b *ir.Block, spine bool, visit func(*ir.Stmt)) {
	for i, s := range b.Stmts {
		goesOn := !spine || slices.ContainsFunc(b.Stmts[i+1:], (*ir.Stmt).Continues)
		if !goesOn && !s.Continues() {
			return
		}
		if s.Branches() {
			for _, inner := range s.Blocks {
				inLoop(inner, !goesOn, visit)
			}
		}
		visit(s)
	}
}

// alwaysReads reports whether the loop reads cells of v, which it cannot then overwrite.
func alwaysReads(body *ir.Block, v *ir.Var) (reads bool) {
	inLoop(body, true, func(s *ir.Stmt) { reads = reads || s.Op == ir.Apply && s.Args[0] == v })
	return reads
}

// lineage returns the versions of the table that is parameter i, if the loop does nothing
// but read and overwrite their cells and pass the latest on. Otherwise it returns nil.
func lineage(body *ir.Block, i int) map[*ir.Var]bool {
	versions, sound, writes := map[*ir.Var]bool{body.Params[i]: true}, true, false
	inLoop(body, true, func(s *ir.Stmt) {
		for j, arg := range s.Args {
			allowed := j == 0 && (s.Op == ir.Apply || s.Op == ir.Update && s.Index == 0) || s.Op == ir.Continue && j == i
			sound = sound && (allowed || !versions[arg])
		}
		switch {
		case s.Op == ir.Continue:
			sound = sound && versions[s.Args[i]]
		case s.Op == ir.Update && versions[s.Args[0]]:
			versions[s.Dst()], writes = true, true
		case s.Op == ir.Lambda:
			s.Blocks[0].Uses(func(v *ir.Var) { sound = sound && !versions[v] })
		case s.Branches() && !s.Continues():
			for j, dst := range s.Dsts {
				ways := slices.DeleteFunc(slices.Clone(s.Blocks), (*ir.Block).Diverges)
				versions[dst] = slices.ContainsFunc(ways, func(b *ir.Block) bool { return versions[b.Results[j]] })
				sound = sound && !(versions[dst] && slices.ContainsFunc(ways, func(b *ir.Block) bool { return !versions[b.Results[j]] }))
			}
		case s.Branches(): // what it yields must leave the loop
			sound = sound && !slices.ContainsFunc(s.Dsts, func(dst *ir.Var) bool { return usedInLoop(body, dst) })
		}
	})
	if !sound || !writes {
		return nil
	}
	for v, is := range versions {
		if !is {
			delete(versions, v)
		}
	}
	return versions
}

func usedInLoop(body *ir.Block, v *ir.Var) (used bool) {
	inLoop(body, true, func(s *ir.Stmt) { used = used || slices.Contains(s.Args, v) })
	return used
}

// access turns the reads and updates of pinned tables into loads and stores.
func access(body *ir.Block, tables ir.Renaming) {
	inLoop(body, true, func(s *ir.Stmt) {
		switch {
		case s.Op == ir.Apply && tables[s.Args[0]] != nil:
			s.Op = ir.Load
		case s.Op == ir.Update && tables[s.Args[0]] != nil && tables[s.Args[0]] != s.Args[0]: // not one that is pinned for reading
			s.Op, s.Dsts, s.Effect = ir.Store, nil, true
		}
	})
}

// markStores keeps the sweep from dropping a branch whose only result was a table.
func markStores(b *ir.Block) (stores bool) {
	for _, s := range b.Stmts {
		for _, inner := range s.Blocks {
			if markStores(inner) && s.Op != ir.Lambda {
				s.Effect, stores = true, true
			}
		}
		stores = stores || s.Op == ir.Store
	}
	return stores
}
