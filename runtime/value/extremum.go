package value

import "pvsgo/runtime/num"

// An IF that picks the lesser or the greater of its branches is ordered against both,
// whichever way it goes. To find that by cases takes time exponential in a chain of them.

// An extremum tells which branch an IF picks.
type extremum int8

const (
	lesser  extremum = -1
	neither extremum = 0
	greater extremum = 1
)

func extremumOf(cond, a, b Value) extremum {
	if cond.p.op != OpLess && cond.p.op != OpLessEq {
		return neither
	}
	// The excess is at most 0 if cond holds, and otherwise at least gap.
	excess, gap := combine(cond.p.parts[0], Int(-1), cond.p.parts[1]), num.Int(0)
	if whole(cond.p.parts[0]) {
		gap = num.Int(1)
	}
	difference := combine(a, Int(-1), b)
	for _, picks := range []extremum{lesser, greater} {
		if slack := combine(excess, Int(int64(picks)), difference); !slack.IsTerm() && (Interval{num.Int(0), gap, true, true}).Contains(slack.Num()) {
			return picks
		}
	}
	return neither
}

func picksOf(v Value) extremum {
	if v.Op() != OpIf {
		return neither
	}
	return v.Term().picks
}

// orderedBounds is Bounds, with the sign of a difference of two atoms if extrema fix it.
func orderedBounds(p Value) Interval {
	r := Bounds(p)
	if p.Op() != OpSum || len(p.p.parts) != 5 {
		return r
	}
	parts := p.p.parts
	x, y := parts[2], parts[4]
	if parts[0] != Int(0) || parts[1] != Int(1) || parts[3] != Int(-1) || picksOf(x) == neither && picksOf(y) == neither {
		return r
	}
	if (!r.HasHi || r.Hi.Sign() > 0) && (ordering{}).atMost(x, y) {
		r.Hi, r.HasHi = num.Int(0), true
	}
	if !r.NonNegative() && (ordering{}).atMost(y, x) {
		r.Lo, r.HasLo = num.Int(0), true
	}
	return r
}

// An ordering remembers the pairs that one search has compared.
type ordering map[[2]Value]bool

const maxOrdered = 2048

// atMost reports whether x <= y follows from the extrema in them alone.
func (o ordering) atMost(x, y Value) bool {
	left, right := picksOf(x), picksOf(y)
	if x == y || left == neither && right == neither {
		return x == y
	}
	holds, seen := o[[2]Value{x, y}]
	if seen || len(o) >= maxOrdered {
		return holds
	}
	o[[2]Value{x, y}] = false
	switch {
	case left == greater:
		holds = o.atMost(x.p.parts[1], y) && o.atMost(x.p.parts[2], y)
	case right == lesser:
		holds = o.atMost(x, y.p.parts[1]) && o.atMost(x, y.p.parts[2])
	default:
		holds = left == lesser && (o.atMost(x.p.parts[1], y) || o.atMost(x.p.parts[2], y)) ||
			right == greater && (o.atMost(x, y.p.parts[1]) || o.atMost(x, y.p.parts[2]))
	}
	o[[2]Value{x, y}] = holds
	return holds
}
