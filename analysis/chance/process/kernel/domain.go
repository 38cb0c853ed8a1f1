package kernel

import (
	"iter"
	"math"
	"slices"
	"strings"

	"pvsgo/runtime/logic"
	"pvsgo/runtime/num"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// A domain is a set of integers or of tags, as runs that rise and do not touch.
type domain []value.Interval

func countable(t *types.Type) bool {
	return t.Integer || t.Kind == types.Bool || t.Kind == types.Enum
}

func member(t *types.Type, n num.Num) value.Value {
	if t.Kind == types.Number {
		return value.Number(n)
	}
	return value.Enum(t, int(n.Int64()))
}

// add appends a run that lies above all those of d, or is within its last.
func (d domain) add(run value.Interval) domain {
	if last := len(d) - 1; last >= 0 && num.LessEq(run.Lo, num.AddInt(d[last].Hi, 1)) {
		d[last].Hi, d[last].HasHi = run.Hi, run.HasHi
		return d
	}
	return append(d, run)
}

func domainFrom(numbers []num.Num) (d domain) {
	slices.SortFunc(numbers, num.Cmp)
	for _, n := range numbers {
		d = d.add(value.Between(n, n))
	}
	return d
}

// size is the greatest int64 for a domain that is larger.
func (d domain) size() int64 {
	var total num.Num
	for _, run := range d {
		if !run.HasLo || !run.HasHi {
			return math.MaxInt64
		}
		total = num.Add(total, run.Size())
	}
	if n, ok := total.Word(); ok {
		return n
	}
	return math.MaxInt64
}

// values yields the members in order. There must be a least.
func (d domain) values(t *types.Type) iter.Seq[value.Value] {
	return func(yield func(value.Value) bool) {
		for _, run := range d {
			for n := run.Lo; run.Contains(n); n = num.AddInt(n, 1) {
				if !yield(member(t, n)) {
					return
				}
			}
		}
	}
}

// holds returns whether the integer x is in d.
func (d domain) holds(x value.Value) value.Value {
	cond := value.False
	for _, run := range d {
		cond = value.Or(cond, within(x, run))
	}
	return cond
}

func within(x value.Value, run value.Interval) value.Value {
	if run.Single() {
		return value.Equal(x, value.Number(run.Lo))
	}
	cond := value.True
	if run.HasLo {
		cond = value.LessEq(value.Number(run.Lo), x)
	}
	if run.HasHi {
		cond = value.And(cond, value.LessEq(x, value.Number(run.Hi)))
	}
	return cond
}

// text says in PVS that x is in d, as an operand of OR if there are several runs.
func (d domain) text(x value.Value) string {
	var runs []string
	for _, run := range d {
		var bounds []string
		switch name := x.String(); {
		case x.Type().Kind != types.Number:
			for v := range (domain{run}).values(x.Type()) {
				runs = append(runs, name+" = "+v.String())
			}
			continue
		case run.Single():
			bounds = append(bounds, name+" = "+run.Lo.String())
		default:
			if run.HasLo {
				bounds = append(bounds, run.Lo.String()+" <= "+name)
			}
			if run.HasHi {
				bounds = append(bounds, name+" <= "+run.Hi.String())
			}
		}
		runs = append(runs, strings.Join(bounds, " AND "))
	}
	return strings.Join(runs, " OR ")
}

func typeDomain(x value.Value) domain {
	if t := x.Type(); t.Kind != types.Number && countable(t) {
		return domain{value.Between(num.Int(0), num.Int(int64(len(t.Constructors)-1)))}
	} else if t.Integer {
		return domain{value.Bounds(x)}
	}
	return domain{{}}
}

// domainOf returns the values of the symbol x that its type and its comparisons with numbers allow.
// It is exact if conds say nothing else.
func (m *machine) domainOf(x value.Value, conds []value.Value) (d domain, exact bool) {
	whole := typeDomain(x)[0]
	if !countable(x.Type()) {
		return domain{whole}, false
	}
	var starts []num.Num // of the stretches in which no comparison changes
	var own []value.Value
	for _, cond := range conds {
		if cond.IsFalse() {
			return nil, true
		} else if comparesOnly(cond, x, &starts) {
			own = append(own, cond)
		}
	}
	if x.Type().Kind != types.Number {
		for tag := range x.Type().Constructors {
			starts = append(starts, num.Int(int64(tag)))
		}
	}
	slices.SortFunc(starts, num.Cmp)
	cond, run := logic.All(own...), whole
	try := func(run value.Interval) {
		witness := run.Lo
		if !run.HasLo {
			witness = run.Hi
		}
		if m.substitute(cond, logic.Bindings{x.Term(): member(x.Type(), witness)}).IsTrue() {
			d = d.add(run)
		}
	}
	for _, start := range starts {
		if before := num.AddInt(start, -1); run.Contains(start) && run.Contains(before) {
			try(value.Interval{Lo: run.Lo, HasLo: run.HasLo, Hi: before, HasHi: true})
			run.Lo, run.HasLo = start, true
		}
	}
	try(run)
	return d, len(own) == len(conds)
}

// comparesOnly reports whether cond only compares x with constants, and adds where its truth may change.
func comparesOnly(cond, x value.Value, starts *[]num.Num) bool {
	if !cond.IsTerm() || cond == x {
		return true
	}
	switch args := cond.Term().Args(); cond.Op() {
	case value.OpNot, value.OpAnd, value.OpOr, value.OpIf:
		return !slices.ContainsFunc(args, func(part value.Value) bool { return !comparesOnly(part, x, starts) })
	case value.OpIs:
		return args[0] == x
	case value.OpEqual, value.OpLessEq, value.OpLess:
		if args[0] == x && args[1].Kind() == value.KindNumber {
			k := num.Floor(args[1].Num())
			*starts = append(*starts, k, num.AddInt(k, 1))
			return true
		}
	}
	return false
}
