package emit

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// maxNesting keeps an expression short enough to read.
const maxNesting = 5

// takesLiteral holds the operations that put their operands within brackets.
var takesLiteral = map[ir.Op]bool{
	ir.Call: true, ir.Apply: true, ir.Update: true, ir.Record: true, ir.SetField: true, ir.Construct: true,
	ir.Store: true, ir.Rebuild: true, ir.Close: true, ir.List: true, ir.Array: true, ir.Loop: true, ir.Continue: true,
}

// A plan says which statements of a function are written inside the expression
// that uses them. That delays them, so none is carried past a statement that may
// overwrite a table or have an effect.
type plan struct {
	general    bool
	tables     map[*types.Type]bool
	markable   func(*types.Type) bool
	uses       map[*ir.Var]int
	nested     map[*ir.Stmt]bool
	logical    map[*ir.Stmt]bool // Ifs that are written with && or ||
	overwrites map[*ir.Stmt]bool // SetFields that need no copy, as the one before made it
	height     map[*ir.Stmt]int
	writes     map[*ir.Stmt]bool // it or a statement nested in it
}

func newPlan(f *ir.Func, program *ir.Program) *plan {
	p := &plan{
		general: f.General, tables: program.Tables, markable: program.Markable, uses: f.Body.UseCounts(),
		overwrites: map[*ir.Stmt]bool{},
		nested:     map[*ir.Stmt]bool{}, logical: map[*ir.Stmt]bool{}, height: map[*ir.Stmt]int{}, writes: map[*ir.Stmt]bool{},
	}
	p.block(f.Body)
	return p
}

func (p *plan) block(b *ir.Block) {
	position := map[*ir.Stmt]int{}
	barrier, previous := -1, -1 // the latest statement that writes, and the latest of any kind
	nest := func(user *ir.Stmt, operands []*ir.Var) {
		for _, v := range operands {
			s := v.Def
			at, here := position[s]
			// A call may share the very cell that a Rebuild is about to ask for.
			if here && user != nil && user.Op == ir.Rebuild && p.writes[s] {
				continue
			}
			// Go cannot parse a composite literal in the head of an if or a switch.
			if here && (s.Op == ir.Record || s.Op == ir.Construct) && user != nil && !takesLiteral[user.Op] {
				continue
			}
			if !here || p.uses[v] != 1 || !p.isExpression(s) || at < barrier || p.writes[s] && at != previous || p.height[s] >= maxNesting {
				continue
			}
			p.nested[s] = true
			if user != nil {
				p.height[user] = max(p.height[user], p.height[s]+1)
				p.writes[user] = p.writes[user] || p.writes[s]
			}
		}
	}
	for i, s := range b.Stmts {
		if s.Op == ir.Const {
			p.nested[s] = true
			continue
		}
		for _, inner := range s.Blocks {
			p.block(inner)
		}
		if s.Op == ir.SetField && s.Args[0].Is(ir.SetField) && p.uses[s.Args[0]] == 1 {
			_, p.overwrites[s] = position[s.Args[0].Def]
		}
		p.logical[s] = p.isLogical(s)
		p.writes[s] = p.mayWrite(s)
		if !p.repeatsOperands(s) {
			nest(s, s.Args)
		}
		position[s], previous = i, i
		if p.writes[s] || !p.general && !completes(s) { // nothing after such a statement is written
			barrier = i
		}
	}
	nest(nil, b.Results)
}

func (p *plan) isExpression(s *ir.Stmt) bool {
	switch s.Op {
	case ir.If:
		return p.logical[s]
	case ir.Switch, ir.Loop, ir.Continue, ir.Fail, ir.Share, ir.Lambda, ir.Store, ir.Release, ir.Rebuild, ir.Chain, ir.Link, ir.Close:
		return false
	case ir.Construct:
		return !s.Proved
	case ir.Load:
		return inBounds(s)
	case ir.Check:
		return p.general || !checksWord(s)
	case ir.Access:
		return s.Proved || p.general
	case ir.SetField, ir.Unknown, ir.Forall, ir.Exists:
		return p.general
	}
	return true
}

func (p *plan) repeatsOperands(s *ir.Stmt) bool {
	return s.Op == ir.Lambda || s.Op == ir.Link || s.Op == ir.Release || s.Op == ir.Store && !inBounds(s) || s.Op == ir.Switch && s.Args[0].Type.Kind == types.Number ||
		(s.Op == ir.Access || s.Op == ir.Load || s.Op == ir.Check) && !p.isExpression(s)
}

// isLogical reports whether s is a ground If with a constant boolean on one side
// and one expression on the other.
func (p *plan) isLogical(s *ir.Stmt) bool {
	if s.Op != ir.If || p.general || len(s.Dsts) != 1 || s.Dst().Type.Kind != types.Bool {
		return false
	}
	for _, b := range s.Blocks {
		if slices.ContainsFunc(b.Stmts, func(s *ir.Stmt) bool { return !p.nested[s] }) {
			return false
		}
	}
	return s.Blocks[0].Results[0].Is(ir.Const) || s.Blocks[1].Results[0].Is(ir.Const)
}

func (p *plan) mayWrite(s *ir.Stmt) bool {
	switch s.Op {
	case ir.Update, ir.Share, ir.Rebuild, ir.Release:
		return true
	case ir.Lambda:
		return false
	case ir.Call, ir.Apply:
		reads := s.Op == ir.Apply && p.tables[s.Args[0].Type]
		return s.Effect || !reads && slices.ContainsFunc(s.Args, func(v *ir.Var) bool { return p.markable(v.Type) })
	}
	return s.Effect || len(s.Blocks) > 0 && (!p.logical[s] || slices.ContainsFunc(s.Blocks, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Stmts, func(s *ir.Stmt) bool { return p.writes[s] })
	}))
}
