package specialise

import (
	"slices"

	"pvsgo/runtime/types"
	"pvsgo/translate/ir"
)

// minDispatch is how many ways a fetched value must choose between, for it to be an instruction.
const minDispatch = 4

// A machine is a loop that fetches an instruction at a program counter and dispatches on it.
type machine struct {
	loop    *ir.Stmt
	pc      int        // which parameter
	fetches []*ir.Stmt // reads of the program at an address that depends on nothing else
	counts  []*ir.Stmt // loops and calls that give the same number in each round, such as the program's length
	// starts has the first value of each parameter of the loops around this one.
	starts map[*ir.Var]*ir.Var
	Guess
}

// pure reports whether s gives the same scalars and records whenever its operands are the same.
func pure(s *ir.Stmt) bool {
	switch s.Op {
	case ir.Apply, ir.Update, ir.Lambda, ir.Unknown, ir.Host, ir.Fail, ir.Continue, ir.Loop, ir.Settled, ir.Share:
		return false
	}
	return !s.Effect
}

// detect returns the machine that loop is, or nil.
func detect(loop *ir.Stmt, tables map[*types.Type]bool) *machine {
	body := loop.Blocks[0]
	if loop.Effect {
		return nil
	}
	for i, param := range body.Params {
		if !param.Type.Word() {
			continue
		}
		m := &machine{loop: loop, pc: i}
		d := &dependence{m: m, tables: tables, outside: body.Free(), jumps: jumps(body, i), on: map[*ir.Var]source{param: counter}}
		if d.block(body, true); d.ways >= minDispatch {
			return m
		}
	}
	return nil
}

// A source is the least that a variable's value is determined by.
type source uint8

const (
	anything source = iota
	constants
	counter
	instruction
)

type dependence struct {
	m       *machine
	tables  map[*types.Type]bool
	outside []*ir.Var
	on      map[*ir.Var]source
	jumps   bool // the next program counter is chosen, not just computed
	ways    int
}

func (d *dependence) of(vs []*ir.Var) source {
	all := constants
	for _, v := range vs {
		s := d.on[v]
		if v.Is(ir.Const) {
			s = constants
		}
		if s == anything {
			return anything
		}
		all = max(all, s)
	}
	return all
}

// block looks for fetches only on the spine: the blocks from which the loop
// continues, and those that a flag chooses, as in a step that tests for a halt itself.
func (d *dependence) block(b *ir.Block, spine bool) {
	for _, s := range b.Stmts {
		from := d.of(s.Args)
		switch {
		case spine && d.isFetch(s):
			d.m.fetches, from = append(d.m.fetches, s), instruction
		case s.Branches():
			onFlag := d.isFlag(s.Args[0]) && b.Continues()
			if from == instruction {
				d.ways += len(s.Blocks) - 1
			}
			for _, inner := range s.Blocks {
				d.block(inner, spine && (inner.Continues() || onFlag) && from != instruction)
				if from != anything && !inner.Diverges() {
					if yielded := d.of(inner.Results); yielded == anything {
						from = anything
					} else {
						from = max(from, yielded)
					}
				}
			}
		case d.isCount(s):
			d.m.counts, from = append(d.m.counts, s), anything
		case !pure(s):
			from = anything
		}
		for _, dst := range s.Dsts {
			d.on[dst] = from
		}
	}
}

// isFlag reports whether v tests a parameter that may stop the machine.
func (d *dependence) isFlag(v *ir.Var) bool {
	if v.Is(ir.Not) || v.Is(ir.Equal) {
		return slices.ContainsFunc(v.Def.Args, d.isFlag)
	}
	return mayBeFlag(v) && slices.Contains(d.m.loop.Blocks[0].Params, v)
}

// maxStatuses is the most values that an enumeration may have, to be tried as a flag.
const maxStatuses = 8

func mayBeFlag(v *ir.Var) bool {
	return v.Type.Kind == types.Bool || v.Type.Kind == types.Enum && len(v.Type.Constructors) <= maxStatuses
}

// isFetch reports whether s reads the program: from a table, by a call such as nth, or by cases on the address.
func (d *dependence) isFetch(s *ir.Stmt) bool {
	unwritable := func(t *types.Type) bool { return t.Kind == types.Func || t.Kind == types.Opaque }
	if s.Effect || len(s.Dsts) != 1 || s.Op != ir.Apply && s.Op != ir.Call && !s.Branches() || s.Dst().Type.Contains(unwritable) {
		return false
	}
	if s.Op == ir.Apply {
		code := s.Args[0]
		return len(s.Args) == 2 && d.of(s.Args[1:]) == counter && d.tables[code.Type] &&
			(d.fixed(code) || slices.Contains(d.m.loop.Blocks[0].Params, code))
	}
	if kind := s.Dst().Type.Kind; kind == types.Number || kind == types.Bool || !d.jumps {
		return false
	}
	if s.Branches() && (d.of(s.Args) != counter || s.Continues()) {
		return false
	}
	alone := &ir.Block{Stmts: []*ir.Stmt{s}}
	return d.of(slices.DeleteFunc(alone.Free(), d.fixed)) == counter
}

func (d *dependence) isCount(s *ir.Stmt) bool {
	if s.Op != ir.Loop && s.Op != ir.Call || s.Effect || len(s.Dsts) != 1 || s.Dst().Type.Kind != types.Number {
		return false
	}
	alone := &ir.Block{Stmts: []*ir.Stmt{s}}
	free := alone.Free()
	return slices.ContainsFunc(free, d.fixed) && d.of(slices.DeleteFunc(free, d.fixed)) == constants
}

// fixed reports whether v is plainly the same in every round.
func (d *dependence) fixed(v *ir.Var) bool {
	return slices.Contains(d.outside, v) || v.Is(ir.Global) && !v.Def.Effect || v.Is(ir.Field) && d.fixed(v.Def.Args[0])
}

// jumps reports whether a loop treats its parameter i as an address: it sometimes advances, and sometimes
// goes elsewhere. A counter only advances, and the seed of a random generator never does.
func jumps(body *ir.Block, i int) bool {
	var advances, leaps bool
	pc, seen := body.Params[i], map[*ir.Var]bool{}
	var trace func(v *ir.Var)
	trace = func(v *ir.Var) {
		if v = unchecked(v); v == pc || seen[v] {
			return
		}
		seen[v] = true
		switch {
		case v.Is(ir.Mod):
			trace(v.Def.Args[0])
		case v.Def != nil && v.Def.Branches():
			for _, way := range v.Def.Blocks {
				if !way.Diverges() {
					trace(way.Results[slices.Index(v.Def.Dsts, v)])
				}
			}
		case v.Is(ir.Add) && slices.Contains(v.Def.Args, pc) && (v.Def.Args[0].Is(ir.Const) || v.Def.Args[1].Is(ir.Const)):
			advances = true
		default:
			leaps = true
		}
	}
	for _, jump := range body.Jumps() {
		trace(jump.Args[i])
	}
	return advances && leaps
}
