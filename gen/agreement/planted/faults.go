package main

// A fault is a mistake that the author of a pass might make: one expression of its source, changed.
type fault struct {
	name  string
	file  string // under translate/passes; its folder is the pass
	right string // text that the file has once, with the expression between « and »
	wrong string // what stands for that; both are evaluated, so neither may have an effect
}

var faults = []fault{
	{"used-later", "ownership/ownership.go", "case «used»:\n		reason", "false"},
	{"borrowed", "ownership/ownership.go", "if «h.borrowed» || h.owner", "false"},
	{"closure", "ownership/ownership.go", "if _, ok := used[h]; «ok» {", "false"},
	{"next-round", "ownership/ownership.go", "a.read(«body.Free()», again)", "nil"},
	{"other-cell", "ownership/ownership.go", "|| «u.index» != h.read.Args[1]", "h.read.Args[len(h.read.Args)-1]"},
	{"read-twice", "ownership/ownership.go", "return !«aliased» &&", "false"},
	{"kept-part", "ownership/ownership.go", "a.protect(«h.children», later)\n	case", "nil"},
	{"in-datatype", "ownership/recycle.go", "case «h == nil»:\n			case h.data", "h == nil || !h.data"},
	{"live-cell", "ownership/recycle.go", "if _, used := later[h]; «used» {", "false"},

	{"difference", "ranges/interval.go", "between(minus(a.lo, «b.hi»), minus", "b.lo"},
	{"product", "ranges/interval.go", ".hull(corner(a.hi, «b.lo»))", "b.hi"},
	{"remainder", "ranges/interval.go", "r := between(zero, minus(b.hi, «one»))", "big.NewInt(2)"},
	{"quotient", "ranges/interval.go", "if «less(a.hi, zero)» {", "atMost(a.hi, zero)"},
	{"power", "ranges/interval.go", "if «a.positive()» {", "true"},
	{"less", "ranges/interval.go", "|| «atMost(b.hi, a.lo)»", "atMost(b.hi, plus(a.lo, one))"},
	{"not-less", "ranges/ranges.go", "case s.Op == ir.Less:\n		a.order(y, x, «zero»)", "one"},
	{"unequal", "ranges/ranges.go", "if «!atMost(other.hi, other.lo)» {", "other.lo == nil"},
	{"idle-mod", "ranges/ranges.go", "«less(operands[0].hi, operands[1].lo)»", "atMost(operands[0].hi, operands[1].lo)"},
	{"widening", "ranges/ranges.go", "stable, tried[i] = «false», widen", "true"},
	{"lost-check", "ranges/ranges.go", "«of(s.Types[0])».includes(operands[0])", "interval{s.Types[0].Integer, s.Types[0].Lo, plus(s.Types[0].Hi, one)}"},

	{"overwritten", "specialise/step.go", "if «!guessed» {", "true"},
	{"halted", "specialise/specialise.go", "case «u.running(last)»:", "last.Index != giveUp"},
	{"halted-at-start", "specialise/specialise.go", "ir.Equal, types.Boolean, «outer[i]», test", "test.Int(pos, outer[i].Type, u.flags[i])"},
	{"jump", "specialise/step.go", "return «c.Num().Int64()», true", "max(c.Num().Int64(), 1)"},
	{"next-instruction", "specialise/specialise.go", "instruction := u.program.at(«pc»)", "min(pc, 2)"},
}
